"""Works through every version of a board's benchmarks or suites, so that a fault in a draft stops no other."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from proofboard.board.benchmark import SETTINGS
from proofboard.board.frozen import FROZEN, STANDINGS
from proofboard.board.layout import Board
from proofboard.observers.runner import Runner
from proofboard.problems import InputError
from proofboard.publication.current import PublishedVersion, publish
from proofboard.publication.schema import Publication
from proofboard.suites.current import PublishedSuite, publish_suite
from proofboard.suites.suite import Suite

_Result = TypeVar("_Result")
_NO_DRAFT = re.compile(rb"(?m)^\W*status\W+(open|closed)")


def each_version(board: Board, work: Callable[[Board, Path], _Result]) -> tuple[Board, list[_Result]]:
    """Calls `work` on each version, and returns the board with its faulty drafts `left_out`, and the other results.

    A fault in a version that has been published is raised, so that the site keeps it as it was. So is one that leaves
    no version.
    """
    done: dict[Path, _Result] = {}
    while True:
        version = None
        try:
            versions = board.versions()
            for version in versions:
                if version not in done:
                    done[version] = work(board, version)
            break
        except InputError as error:
            faulty = _version_at(board, error.problems[0].path) or version
            if faulty is None or faulty in board.left_out or _was_published(board, faulty):
                raise
            board = replace(board, left_out={**board.left_out, faulty: error.problems})
            # Which of a benchmark's versions is the latest may have changed.
            done = {folder: result for folder, result in done.items() if folder.parent != faulty.parent}
    if board.left_out and not versions:
        raise InputError(*(problem for problems in board.left_out.values() for problem in problems))
    return board, [done[version] for version in versions]


def publish_suites(
    board: Board, versions: Sequence[PublishedVersion], runner: Runner
) -> tuple[Board, list[PublishedSuite]]:
    """Publishes each suite from the board's `versions`, and returns the board with its faulty drafts `left_out` too.

    A fault in a suite that has opened is raised, so that the site keeps it as it was.
    """
    by_folder, suites = {each.definition.benchmark.folder: each for each in versions}, []
    for folder in board.suite_versions():
        try:
            suite = Suite.read(board, folder)
            suites.append(publish_suite(board, suite, [by_folder[member] for member in suite.members], runner))
        except InputError as error:
            if (folder / FROZEN).exists():
                raise
            board = replace(board, left_out={**board.left_out, folder: error.problems})
    return board, suites


def publish_board(board: Board, runner: Runner) -> tuple[Board, list[Publication]]:
    """Publishes every benchmark and then every suite, and returns the board with its faulty drafts `left_out`."""
    board, versions = each_version(board, partial(publish, runner=runner))
    board, suites = publish_suites(board, versions, runner)
    return board, [*(each.publication for each in versions), *(each.publication for each in suites)]


def _version_at(board: Board, path: Path | None) -> Path | None:
    if path is None or not path.is_relative_to(board.benchmarks):
        return None
    place = board.benchmarks.joinpath(*path.relative_to(board.benchmarks).parts[:2])
    return place if place.name == SETTINGS or (place / SETTINGS).exists() else None


def _was_published(board: Board, version: Path) -> bool:
    """Whether a version has been opened, or has had standings with an entry.

    Its settings are searched and not parsed, as they may be what cannot be read.
    """
    settings, standings = version / SETTINGS, board.results_of(version) / STANDINGS
    if (version / FROZEN).exists() or (settings.is_file() and _NO_DRAFT.search(settings.read_bytes())):
        return True
    with suppress(InputError):
        return standings.exists() and bool(Publication.read(standings).listed)
    return True
