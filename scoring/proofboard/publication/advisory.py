"""Tests advisory probes: those that came after a version opened. They say what they would flag, and move no rank."""

from collections.abc import Iterator

from proofboard.board.benchmark import ADVISORY
from proofboard.board.layout import Board
from proofboard.contamination.probe_tests import compute_splits
from proofboard.contamination.probes import probe_files
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError
from proofboard.publication.schema import Advisory
from proofboard.publication.sealed import published_means
from proofboard.standings.leaderboard import Leaderboard


def advisories(board: Board, leaderboard: Leaderboard, runner: Runner) -> Iterator[Advisory]:
    """For each advisory probe, how many items it flags and, unless the gold is sealed, the scores on those left."""
    definition = leaderboard.definition
    for model, file in probe_files(definition.benchmark, ADVISORY).items():
        try:
            splits = compute_splits(board, definition, runner, {model: file})
        except ServiceError as error:
            yield Advisory(model=model, failure=str(error))
            continue
        assert splits is not None
        clean = leaderboard.mask("clean" if leaderboard.splits else "all")
        still_clean = leaderboard.among(clean & splits.mask("clean"))
        # The split less a few items is too near to the split itself for sealed gold.
        scores = (
            {} if definition.benchmark.seal else {entry.id: still_clean.score(entry.id) for entry in leaderboard.scored}
        )
        yield Advisory(
            model=model,
            flagged=splits.counts()["flagged"],
            flagged_among_clean=int((clean & splits.mask("flagged")).sum()),
            still_clean=still_clean.items,
            scores={entry: (score.value, score.low, score.high) for entry, score in scores.items() if score},
            means=published_means(splits, leaderboard, definition.benchmark.seal is not None),
        )
