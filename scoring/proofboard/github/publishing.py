"""Scoring the default branch, and storing the outcome on the results branch."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents.availability import gather, listed
from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import ORIGINS, Board
from proofboard.files.git import Branch, git_answer
from proofboard.github.client import GitHub
from proofboard.github.judging import ROUNDS, Desks
from proofboard.github.owners import History
from proofboard.problems import ServiceError, quoted
from proofboard.publication.current import publish
from proofboard.publication.schema import Publication
from proofboard.score import results_branch
from proofboard.versions.faulty_drafts import each_version

MOST_SHARDS = 8
"""Each one multiplies the load on the judge."""


def shards(calls: int, each: int) -> list[str]:
    count = min(math.ceil(calls / each), MOST_SHARDS)
    return [f"{number}/{count}" for number in range(1, count + 1)] if count > 1 else []


def scored(github: GitHub, board: Board, desks: Desks | None) -> tuple[list[Publication], bool]:
    """Records origins, scores if given desks, and pushes. Also returns whether the checkout is still the latest."""
    results_branch.pull(board)
    for _ in range(ROUNDS):
        publications: list[Publication] = []
        try:
            History.read(github, board).record(board)
            if desks:
                with desks() as runner:
                    _, publications = each_version(board, partial(publish, runner=runner))
            # Standings of an older commit would take a newer entry off the board. That one has a run of its own.
            tip = Branch(board.root, github.about["default_branch"]).fetch()
            latest = tip == git_answer(board.root, "rev-parse", "HEAD")
        except BaseException:
            results_branch.push(board)
            raise
        made = _shown(board)
        # A push first takes in what others have pushed, which may be an older run's standings.
        if not results_branch.push(board, standings=latest).overruled and (not latest or _shown(board) == made):
            return publications, latest
    raise ServiceError("other runs kept storing other results first")


def fetch_shown_documents(board: Board) -> Iterator[str]:
    """A build never downloads, and a runner starts with an empty cache. Tells of those that cannot be had."""
    for benchmark in map(Benchmark.read, board.versions()):
        for found in gather(listed(benchmark.documents)) if benchmark.shows_documents and not benchmark.seal else ():
            if not found.available:
                yield f"the site cannot show {quoted(found.document.listing.name)}: {found.trouble}"


def is_complete(publications: Sequence[Publication]) -> bool:
    """An invalid entry waits for its team, and not for us."""
    entries = (entry for each in publications if not each.is_final for entry in each.listed)
    failures = (each.failure or any(probe.failure for probe in each.advisory) for each in publications)
    return not any(entry.status in ("incomplete", "blocked") for entry in entries) and not any(failures)


def _shown(board: Board) -> list[bytes]:
    paths = (board.results_of(version) / name for version in board.versions() for name in (ORIGINS, STANDINGS))
    return [path.read_bytes() if path.exists() else b"" for path in paths]
