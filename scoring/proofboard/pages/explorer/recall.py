"""Shows in the item explorer why an item is flagged: what each probe gave from memory, beside the gold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from proofboard.board.layout import Board
from proofboard.contamination.probes import Probe, probe_files, read_probe
from proofboard.contamination.splits import ANSWER, ProbeTest, Splits
from proofboard.language import tr
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Explains, Probes
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text, Texts
from proofboard.text.display import percent


def probe_blocks(board: Board, definition: Definition, splits: Splits) -> Iterator[list[Block]]:
    """Yields for each item the blocks of every contamination test that fires on it. Scores are the stored ones."""
    benchmark, task = definition.benchmark, definition.task

    @cache
    def probe(model: str) -> Probe:
        return read_probe(probe_files(benchmark)[model], board, benchmark)

    for position, (key, item) in enumerate(benchmark.items.items()):
        blocks: list[Block] = []
        for model, scores in splits.probes.items():
            for test, score in zip(splits.tests, scores[:, position], strict=True):
                if not test.fires(score):
                    continue
                row, gold = probe(model)[key], task.gold[key]
                blocks.append(Text(tr("The probe {model}", model=model), _finding(test, score)))
                if test.name == ANSWER:
                    gold_text = _gold_text(Explains.of(task).describe_gold(item, gold), benchmark.shows_documents)
                    side_by_side = Decision(gold_text, _as_ruling(row.answer))
                    blocks.append(Decisions(tr("Left, the gold. Right, its answer from memory"), [side_by_side]))
                else:
                    blocks += _evidence_blocks(
                        Probes.of(task).gold_evidence(gold), row.evidence, benchmark.shows_documents
                    )
        yield blocks


def _gold_text(gold: Iterable[Block], may_quote: bool) -> str:
    """The first text among the gold's blocks that may be shown."""
    for block in gold:
        if isinstance(block, Text | Texts) and (may_quote or not block.quotes):
            return block.text if isinstance(block, Text) else "\n".join(block.texts)
    return ""


def _as_ruling(text: str) -> list[Ruling]:
    """A text as a ruling with no judge and no verdict, which the explorer prints to the right of the gold."""
    return [Ruling("", "", None, text)]


def _finding(test: ProbeTest, score: float) -> str:
    if test.name == ANSWER:
        return tr(
            "With no documents, its answer scores {score}. The test fires from {threshold}.",
            score=percent(score),
            threshold=percent(test.threshold),
        )
    return tr(
        "What it wrote from memory matches the gold evidence at {score} by {test}. The test fires above {threshold}.",
        score=f"{score:.3f}",
        test=test.name,
        threshold=f"{test.threshold:g}",
    )


def _evidence_blocks(gold: Sequence[str], pieces: Sequence[str], may_quote: bool) -> Iterator[Block]:
    """Sets each piece of gold evidence beside the probe's closest text, and then lists the probe's other texts."""
    title = tr("Left, the gold evidence. Right, its closest text by shared words")
    if not may_quote:
        yield Text(title, "", quotes=True)
        return
    partners = _match_evidence(gold, pieces)
    rulings = {n: _as_ruling(pieces[piece]) for n, piece in partners.items()}
    yield Decisions(title, [Decision(text, rulings.get(n, [])) for n, text in enumerate(gold)])
    if rest := [piece for position, piece in enumerate(pieces) if position not in partners.values()]:
        yield Texts(tr("Its other texts"), rest)


def _match_evidence(gold: Sequence[str], pieces: Sequence[str]) -> dict[int, int]:
    """Pairs the positions of gold evidence with those of the probe's pieces, one to one.

    It goes by METEOR on stems whatever the test uses, as that needs no service, model or WordNet.
    """
    from scipy.optimize import linear_sum_assignment

    from proofboard.observers.similarity.meteor import meteor_table, no_synonyms, wordpunct_words

    references, candidates = ([wordpunct_words(text) for text in texts] for texts in (gold, pieces))
    table = np.array(meteor_table(references, candidates, no_synonyms)).T
    pairs = zip(*linear_sum_assignment(table, maximize=True), strict=True)
    return {int(n): int(piece) for n, piece in pairs if table[n, piece]}
