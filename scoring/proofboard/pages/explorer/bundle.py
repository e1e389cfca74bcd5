"""The explorer's files for one version: an index of all items, and what is loaded when a reader opens one."""

import hashlib
import io
import itertools
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property, partial

from proofboard import geometry
from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.contamination.probes import probe_files
from proofboard.files.canonical import file_digest
from proofboard.language import translation
from proofboard.pages.explorer.chunks import Chunks, PageOf, compact, name_of
from proofboard.pages.explorer.images import page_images
from proofboard.pages.explorer.recall import recalled
from proofboard.pages.explorer.records import Record, record_of
from proofboard.score.entries import Entry, EntrySource, entry_sources
from proofboard.score.item_details import described_answers, item_outcomes, item_statistics, outcomes
from proofboard.source_code import scorer_digest
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.abilities import Explains
from proofboard.tasks.outcomes import item_share, item_shares
from proofboard.text.display import figure

Named = tuple[str, str | bytes]

_RESERVED = {"item", "entry", "outcome", "split", "search", "page", "q", "h"}
"""The explorer's own parameters, and the theme's. A tag of such a name is `tag.NAME` in an address."""


def tag_key(tag: str) -> str:
    return "tag." * (tag in _RESERVED) + tag


def filter_tags(benchmark: Benchmark) -> list[str]:
    """Geometry, and then those that the site slices by."""
    tags = dict.fromkeys([geometry.TAG, *itertools.chain.from_iterable(benchmark.slices)])
    return [tag for tag in tags if tag in benchmark.tag_values]


class Bundle:
    def __init__(self, board: Board, leaderboard: Leaderboard, entries: Sequence[Entry]) -> None:
        """`entries` are scored ones, in the order in which to list them."""
        self._board, self._splits, self._entries = board, leaderboard.splits, entries
        self._definition, self._benchmark = leaderboard.definition, leaderboard.benchmark
        self._shares = item_shares(self._definition.metrics.values())

    def files(self) -> Iterator[Named]:
        """One entry's at a time, so that memory does not grow with their number."""
        benchmark, definition = self._benchmark, self._definition
        probes = {model: file_digest(path) for model, path in probe_files(benchmark).items()}
        splits = self._splits and [repr(self._splits.tests), [each.tolist() for each in self._splits.probes.values()]]
        gold = self._chunks("", [definition.digest, probes, splits], lambda: Chunks.of(self._gold()))
        gold_files = yield from _listed(gold)

        listed, cited = [], Counter[PageOf]()
        explored = set(self._entries[: benchmark.settings.explored_entries])
        for entry in self._entries:
            shown = entry in explored
            chunks = self._chunks(entry.id, [self._inputs(entry), shown], partial(self._of_entry, entry, shown))
            cited.update(chunks.pages)
            files = yield from _listed(chunks)
            listed.append({"id": entry.id, "name": entry.name, "fared": chunks.fared, "chunks": files})

        images = yield from self._images([*gold.pages, *(p for p, _ in cited.most_common() if p not in gold.pages)])
        yield "index.json", compact(self._index() | {"entries": listed, "gold": gold_files, "images": images})

    def _chunks(self, slot: str, inputs: object, make: Callable[[], Chunks]) -> Chunks:
        shared = [scorer_digest(type(self._definition.task)), self._benchmark.shows_documents]
        return Chunks.cached(str(self._benchmark.folder / slot), [shared, inputs], make)

    def _inputs(self, entry: Entry) -> object:
        """With the grades themselves, since new observations, or the other entries of a pool, can change them."""
        assert entry.scores
        assert entry.submission
        sent = [entry.sha256, entry.fingerprint, entry.submission.model_dump(mode="json")]
        scores = entry.scores.values.tobytes(), entry.scores.answered.tobytes(), entry.scores.details_json.encode()
        graded = [hashlib.sha256(each).hexdigest() for each in scores]
        return [self._definition.digest, sent, graded, [share.name for share in self._shares]]

    def _gold(self) -> Iterator[Record]:
        task, may_quote = self._definition.task, self._benchmark.shows_documents
        probes = recalled(self._board, self._definition, self._splits) if self._splits else itertools.repeat([])
        for (key, item), blocks in zip(self._benchmark.items.items(), probes, strict=False):
            record = record_of(Explains.of(task).describe_gold(item, task.gold[key]), may_quote)
            yield record | ({"probes": record_of(blocks, may_quote)["blocks"]} if blocks else {})

    def _of_entry(self, entry: Entry, shown: bool) -> Chunks:
        assert entry.scores
        kinds = {outcome.name: position for position, outcome in enumerate(outcomes(self._definition))}
        fared = [kinds[outcome.name] for outcome in item_outcomes(self._definition, entry.scores)]
        return Chunks.of(self._answers(entry) if shown else [], fared)

    @cached_property
    def _seats(self) -> dict[str, EntrySource]:
        return {seat.folder.name: seat for seat in entry_sources(self._board, self._definition)}

    def _answers(self, entry: Entry) -> Iterator[Record]:
        assert entry.scores
        described = described_answers(self._board, self._definition, self._seats[entry.id], entry)
        for blocks, statistics in zip(described, item_statistics(self._definition, entry.scores), strict=True):
            scores = [figure(item_share(share, statistics), share) for share in self._shares]
            yield record_of(blocks, self._benchmark.shows_documents) | {"scores": scores}

    def _images(self, wanted: Sequence[PageOf]) -> Generator[Named, None, str]:
        """Returns the name of the file that lists them."""
        from PIL import Image

        listed = []
        for image in page_images(self._benchmark, wanted):
            listed.append([image.document, image.page, image.file, *Image.open(io.BytesIO(image.data)).size])
            yield image.file, image.data
        yield name_of(text := compact(listed)), text
        return name_of(text)

    def _index(self) -> Record:
        benchmark, tags = self._benchmark, filter_tags(self._benchmark)
        values = {tag: {value: n for n, value in enumerate(benchmark.tag_values[tag])} for tag in tags}
        states = self._splits.states.tolist() if self._splits else itertools.repeat(None)
        return {
            "items": [
                [
                    key,
                    item.question or key,
                    state,
                    [[values[tag][value] for value in item.tags.get(tag, ())] for tag in tags],
                ]
                for (key, item), state in zip(benchmark.items.items(), states, strict=False)
            ],
            "tags": [
                {
                    "key": tag_key(tag),
                    "title": translation(tag.replace("_", " ")),
                    "values": [*values[tag]],
                }
                for tag in tags
            ],
            "outcomes": [asdict(outcome) for outcome in outcomes(self._definition)],
            "metrics": [[translation(share.title), translation(share.meaning)] for share in self._shares],
            "showsDocuments": benchmark.shows_documents,
        }


def _listed(chunks: Chunks) -> Generator[Named, None, list[tuple[int, str]]]:
    """Returns each file's first item and name."""
    listed = []
    for start, name, data in chunks.files():
        listed.append((start, name))
        yield name, data
    return listed
