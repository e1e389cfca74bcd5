"""Makes the item explorer's files for one version: an index of all items, and what is loaded when a reader opens one.

records.py turns a task's blocks into JSON, chunks.py packs and caches that, and images.py draws the cited pages.
"""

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
from proofboard.gates.record import Record as GateRecord
from proofboard.language import current_catalog, tr, translation, using_language
from proofboard.pages.explorer.chunks import Chunks, DocumentPage, compact, name_of
from proofboard.pages.explorer.images import page_images
from proofboard.pages.explorer.recall import probe_blocks
from proofboard.pages.explorer.records import Record, record_of
from proofboard.score.entries import Entry, EntrySource, entry_sources
from proofboard.score.item_details import described_answers, item_outcomes, item_statistics, outcomes
from proofboard.source_code import scorer_digest
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.abilities import Explains
from proofboard.tasks.blocks import Text
from proofboard.tasks.outcomes import item_share, item_shares, unanswered_outcome
from proofboard.text.display import figure
from proofboard.workers import in_order

NamedFile = tuple[str, str | bytes]

_RESERVED = {"item", "entry", "outcome", "split", "search", "page", "q", "h"}
"""The explorer's own parameters, and the theme's. A tag of such a name is `tag.NAME` in an address."""


def tag_key(tag: str) -> str:
    """The name of the parameter that filters by a tag in the explorer's address."""
    return f"tag.{tag}" if tag in _RESERVED else tag


def filter_tags(benchmark: Benchmark) -> list[str]:
    """The tags that readers can filter items by: geometry, and then those that the site slices by."""
    tags = dict.fromkeys([geometry.TAG, *itertools.chain.from_iterable(benchmark.slices)])
    return [tag for tag in tags if tag in benchmark.tag_values]


class Bundle:
    """The item explorer's files for one version."""

    def __init__(self, board: Board, leaderboard: Leaderboard, entries: Sequence[Entry]) -> None:
        """`entries` must all be scored, and come in the order in which to list them."""
        self._board, self._splits, self._entries = board, leaderboard.splits, entries
        self._definition = leaderboard.definition
        # Each run is shown, so pass@K is listed only if it ranks.
        listed = {self._definition.rank_by, *(metric.name for metric in self._definition.task.metrics)}
        self._shares = item_shares(metric for name, metric in self._definition.metrics.items() if name in listed)

    def files(self) -> Iterator[NamedFile]:
        """Yields each file's name and content, an entry at a time, so that memory does not grow with their number."""
        benchmark, definition = self._benchmark, self._definition
        probes = {model: file_digest(path) for model, path in probe_files(benchmark).items()}
        splits = None
        if self._splits:
            splits = [repr(self._splits.tests), [each.tolist() for each in self._splits.probes.values()]]
        gold = self._cached_chunks(
            "", [definition.digest, probes, splits, self._gate_outcomes], lambda: Chunks.of(self._gold())
        )
        gold_files = yield from _chunk_files(gold)

        listed, cited = [], Counter[DocumentPage]()
        packed = in_order(partial(self._chunks_at, dict(current_catalog())), range(len(self._entries)))
        for entry, chunks in zip(self._entries, packed, strict=True):
            cited.update(chunks.pages)
            files = yield from _chunk_files(chunks)
            listed.append({"id": entry.id, "name": entry.name, "fared": chunks.outcomes, "chunks": files})

        images = yield from self._images([*gold.pages, *(p for p, _ in cited.most_common() if p not in gold.pages)])
        yield "index.json", compact(self._index() | {"entries": listed, "gold": gold_files, "images": images})

    def _chunks_at(self, catalog: dict[str, str], position: int) -> Chunks:
        """The chunks of the entry at that position. A worker needs the `catalog` to know the site's language."""
        entry, most = self._entries[position], self._benchmark.settings.explored_entries
        is_explored = most is None or position < most
        with using_language(catalog):
            make = partial(self._entry_chunks, entry, is_explored)
            return self._cached_chunks(entry.id, [self._entry_inputs(entry), is_explored], make)

    @property
    def _benchmark(self) -> Benchmark:
        return self._definition.benchmark

    def _cached_chunks(self, slot: str, inputs: object, make: Callable[[], Chunks]) -> Chunks:
        shared = [scorer_digest(type(self._definition.task)), self._benchmark.shows_documents]
        return Chunks.cached(str(self._benchmark.folder / slot), [shared, inputs], make)

    def _entry_inputs(self, entry: Entry) -> object:
        """What an entry's cached chunks depend on.

        That includes the grades themselves, since new observations, or the other entries of a pool, can change them.
        """
        assert entry.scores
        assert entry.submission
        sent = [entry.sha256, entry.fingerprint, entry.submission.model_dump(mode="json")]
        scores = [
            (run.values.tobytes(), run.answered.tobytes(), run.details_json.encode()) for run in entry.scores.runs
        ]
        graded = [hashlib.sha256(each).hexdigest() for run in scores for each in run]
        return [self._definition.digest, sent, graded, [share.name for share in self._shares]]

    @cached_property
    def _gate_outcomes(self) -> dict[str, list[tuple[str, str, str]]]:
        """For each item that was tried, each reader with the outcome and its reason."""
        by_item: dict[str, list[tuple[str, str, str]]] = {}
        for record in GateRecord.all_of(self._definition):
            for key, tried in record.current(self._definition).items():
                by_item.setdefault(key, []).append((record.reader, tried.outcome, tried.reason))
        return by_item

    def _gold(self) -> Iterator[Record]:
        task, may_quote = self._definition.task, self._benchmark.shows_documents
        probes = probe_blocks(self._board, self._definition, self._splits) if self._splits else itertools.repeat([])
        for (key, item), blocks in zip(self._benchmark.items.items(), probes, strict=False):
            gates = (
                Text(
                    tr("Gates, with {reader} as the reader", reader=reader),
                    " · ".join(filter(None, [tr(outcome), tr(reason)])),
                )
                for reader, outcome, reason in self._gate_outcomes.get(key, ())
            )
            record = record_of([*Explains.of(task).describe_gold(item, task.gold[key]), *gates], may_quote)
            if blocks:
                record["probes"] = record_of(blocks, may_quote)["blocks"]
            yield record

    def _entry_chunks(self, entry: Entry, is_explored: bool) -> Chunks:
        """The entry's outcome on each item and, if it is among the `explored_entries`, its answers."""
        assert entry.scores
        kinds = {outcome.name: position for position, outcome in enumerate(outcomes(self._definition))}
        positions = [kinds[outcome.name] for outcome in item_outcomes(self._definition, entry.scores)]
        return Chunks.of(self._answers(entry) if is_explored else [], positions)

    @cached_property
    def _sources(self) -> dict[str, EntrySource]:
        return {source.folder.name: source for source in entry_sources(self._board, self._definition)}

    def _answers(self, entry: Entry) -> Iterator[Record]:
        assert entry.scores
        described = described_answers(self._board, self._definition, self._sources[entry.id], entry)
        explains, fared = Explains.of(self._definition.task), item_outcomes(self._definition, entry.scores)
        by_item = zip(described, item_statistics(self._definition, entry.scores), fared, strict=True)
        for blocks, statistics, outcome in by_item:
            scores = [figure(item_share(share, statistics), share) for share in self._shares]
            if outcome == unanswered_outcome():
                rule = tr("It gives no answer, which scores 0.")
            elif self._definition.repeats:
                rule = tr("Each run is graded on its own, and the item gets their mean.")
            else:
                rule = explains.rule(statistics)
            yield record_of(blocks, self._benchmark.shows_documents) | {"scores": scores, "rule": rule}

    def _images(self, wanted: Sequence[DocumentPage]) -> Generator[NamedFile, None, str]:
        """Yields the images of pages and then a file that lists them, and returns the name of that file."""
        from PIL import Image

        listed = []
        for image in page_images(self._benchmark, wanted):
            listed.append([image.document, image.page, image.file, *Image.open(io.BytesIO(image.data)).size])
            yield image.file, image.data
        text = compact(listed)
        yield name_of(text), text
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


def _chunk_files(chunks: Chunks) -> Generator[NamedFile, None, list[tuple[int, str]]]:
    """Yields the chunks' files, and returns for each the position of its first item, and its name."""
    listed = []
    for start, name, data in chunks.files():
        listed.append((start, name))
        yield name, data
    return listed
