"""Scores the default branch and stores the outcome on the results branch, for the workflow Publish.

`publication/current.py` makes each version's publication.
"""

import math
from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents.availability import gather, listed_documents
from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import ORIGINS, Board
from proofboard.files.git import Branch, git_answer
from proofboard.github.client import GitHub
from proofboard.github.owners import History
from proofboard.github.pull_scores import ROUNDS, OpenRunner
from proofboard.problems import ServiceError, quoted
from proofboard.publication.schema import Publication
from proofboard.score import results_branch
from proofboard.versions.faulty_drafts import publish_board

MOST_SHARDS = 8
"""The most jobs that score at once. Each one multiplies the load on the judge."""


def shards(calls: int, each: int) -> list[str]:
    """Shares `calls` among jobs of about `each` calls, named I/N as `--shard` takes them. Empty if one job will do."""
    count = min(math.ceil(calls / each), MOST_SHARDS)
    return [f"{number}/{count}" for number in range(1, count + 1)] if count > 1 else []


def score_and_push(github: GitHub, board: Board, open_runner: OpenRunner | None) -> tuple[list[Publication], bool]:
    """Records the entries' origins, scores every version if given `open_runner`, and pushes to the results branch.

    Returns the publications, and whether the checkout is still the default branch's latest commit.
    """
    results_branch.pull(board)
    for _ in range(ROUNDS):
        publications: list[Publication] = []
        try:
            History.read(github, board).record(board)
            if open_runner:
                with open_runner() as runner:
                    _, publications = publish_board(board, runner)
            # Standings of an older commit would take a newer entry off the board. That one has a run of its own.
            tip = Branch(board.root, github.about["default_branch"]).fetch()
            latest = tip == git_answer(board.root, "rev-parse", "HEAD")
        except BaseException:
            results_branch.push(board)
            raise
        made = _origins_and_standings(board)
        # A push first takes in what others have pushed, which may be an older run's standings.
        pushed = results_branch.push(board, standings=latest)
        if not pushed.overruled and (not latest or _origins_and_standings(board) == made):
            return publications, latest
    raise ServiceError("other runs kept storing other results first")


def fetch_shown_documents(board: Board) -> Iterator[str]:
    """Downloads the documents that the site shows, and yields a message for each that cannot be had.

    A build never downloads, and a workflow starts with an empty cache.
    """
    for benchmark in map(Benchmark.read, board.versions()):
        if not benchmark.shows_documents or benchmark.seal:
            continue
        for download in gather(listed_documents(benchmark.documents)):
            if not download.available:
                yield f"the site cannot show {quoted(download.document.listing.name)}: {download.trouble}"


def is_complete(publications: Sequence[Publication]) -> bool:
    """Whether nothing is left for a later run to score. An invalid entry does not count, as it waits for its team."""
    entries = (entry for each in publications if not each.is_final for entry in each.listed)
    failures = (each.failure or any(probe.failure for probe in each.advisory) for each in publications)
    return not any(entry.status in ("incomplete", "blocked") for entry in entries) and not any(failures)


def _origins_and_standings(board: Board) -> list[bytes]:
    versions = [*board.versions(), *board.suite_versions()]
    paths = (board.results_of(version) / name for version in versions for name in (ORIGINS, STANDINGS))
    return [path.read_bytes() if path.exists() else b"" for path in paths]
