"""Finds the entries that have a proposed entry's name and another owner, in the fellow members of its suites.

A suite joins entries by name and owner (suites/joining.py), and a member has one folder of each name. So whoever takes
a team's name in one member keeps that team out of the suite's ranking.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from proofboard.board.layout import Board, reference_of
from proofboard.board.submission import read_submission
from proofboard.github.client import GitHub
from proofboard.github.owners import History
from proofboard.github.proposed_entry import ProposedEntry
from proofboard.github.pulls import Account
from proofboard.problems import InputError, Problem, quoted
from proofboard.score.definition import Definition
from proofboard.score.entries import entry_sources
from proofboard.suites.suite import Suite


def namesake_problems(
    github: GitHub, board: Board, version: Path, proposal: ProposedEntry, author: Account | None
) -> tuple[list[Problem], bool]:
    """A problem for each entry with which the proposed one will not be joined, and whether it would take their name.

    It takes the name unless its owner has that name already, in this member or in another.
    """
    fellows = dict(_fellow_entries(board, version, proposal.folder.name))
    owner = author
    if fellows and proposal.before:
        owner = History.read(github, board, version).owners.get(proposal.folder.parts[-3:])
    problems = []
    for folder, (suite, member) in fellows.items():
        history, key = History.read(github, board, folder.parent), folder.parts[-3:]
        if _id(history.owners.get(key)) != _id(owner):
            login = history.login(key)
            whose = f"the account {quoted(login)}" if login else "the board's maintainers"
            message = f"has the name of an entry in {member} that belongs to {whose}"
            fix = "Give yours another folder, the same in every member. If both are yours, send all from one account."
            problems.append(Problem(f"{message}, so the suite {suite} will not join the two", fix, proposal.folder))
    return problems, len(problems) == len(fellows) and not proposal.before


def _id(account: Account | None) -> int | None:
    return account.id if account else None


def _fellow_entries(board: Board, version: Path, name: str) -> Iterator[tuple[Path, tuple[str, str]]]:
    """Yields each folder of that name in a fellow member of a suite that is not closed, with those two."""
    for folder in board.suite_versions():
        # A fault in a suite is none of the team's, and `check` tells the maintainers of it.
        with suppress(InputError):
            suite = Suite.read(board, folder)
            if suite.status != "closed" and version in suite.members:
                for member in suite.members:
                    if member != version and (entry := _entry_in(board, member, name)):
                        yield entry, (suite.reference, reference_of(member))


def _entry_in(board: Board, member: Path, name: str) -> Path | None:
    """The folder of a member's entry of that name, unless it is withdrawn.

    Case is ignored, as a member takes no two names that differ only in that.
    """
    with suppress(InputError):
        for source in entry_sources(board, Definition.read(member)):
            if source.folder.name.lower() == name.lower() and not read_submission(source.folder).withdrawn:
                return source.folder
    return None
