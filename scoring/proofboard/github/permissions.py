"""Decides whether a pull request's author may make its change to an entry: by version, folder, owner and quota.

`owners.py` finds the owners and the quotas used, and `refusals.py` checks which files may change at all.
"""

from collections.abc import Iterator
from pathlib import Path

from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.github.client import GitHub
from proofboard.github.owners import History
from proofboard.github.proposed_entry import ProposedEntry
from proofboard.github.pulls import Account
from proofboard.problems import Problem, quoted
from proofboard.score.definition import Definition


def folder_problems(board: Board, benchmark: Benchmark, proposal: ProposedEntry) -> Iterator[Problem]:
    """Yields what forbids this change to the entry's folder, whoever makes it. Maintainers are held to it too."""
    folder = proposal.folder
    if proposal.is_behind:
        fix = "Bring the branch up to date. If that entry is somebody else's, give yours another folder."
        yield Problem("has changed on the board since this branch began", fix, folder)
    if not proposal.after:
        fix = "Restore it. To take it off the leaderboard, add `withdrawn: true` to its submission.yaml."
        yield Problem("is deleted, and an entry is only ever withdrawn", fix, folder)
    for other in board.entries(benchmark.folder):
        if not proposal.before and other.name != folder.name and other.name.lower() == folder.name.lower():
            message = f"differs only in case from {quoted(other.name)}, and would be one folder with it on Windows"
            yield Problem(message, "Choose another name.", folder)


def maintainers_only_problems(definition: Definition, proposal: ProposedEntry) -> Iterator[Problem]:
    """Yields the reason, if the version takes entries only from maintainers, for refusing anybody else's change."""
    graded_elsewhere = any(metric.graded_elsewhere for metric in definition.metrics.values())
    if definition.benchmark.settings.is_for_maintainers(graded_elsewhere):
        message = f"only maintainers add or change entries of {definition.benchmark.reference}"
        if graded_elsewhere:
            message += ", as its scores are graded elsewhere and cannot be recomputed here"
        fix = "Ask a maintainer to make this change, or to set `entries_from: anyone` in its benchmark.yaml."
        yield Problem(message, fix, proposal.folder)


def account_problems(
    github: GitHub,
    board: Board,
    benchmark: Benchmark,
    proposal: ProposedEntry,
    replaced: Path | None,
    author: Account | None,
) -> Iterator[Problem]:
    """Yields what forbids this account the change: another owns the entry, or its quota is used up.

    Both are read from git's history, as what was merged a moment ago is not yet published. `replaced` is the entry that
    the pull request changes, or the carried one whose place it takes.
    """
    if author is None:
        yield Problem("the account that opened this is deleted", "Open it from another.")
        return
    quota = benchmark.quota if proposal.brings_predictions else None
    if replaced:
        history, key = History.read(github, board, replaced.parent), replaced.parts[-3:]
        owner = history.owners.get(key)
        if not owner or owner.id != author.id:
            login = history.login(key)
            whose = f"the account {quoted(login)}" if login else "the board's maintainers"
            carried = "" if proposal.before else f"has the name of an entry that is carried from {key[1]}, and "
            fix = "Give your own entry another folder, or ask a maintainer to make this change."
            yield Problem(f"{carried}belongs to {whose}", fix, proposal.folder)
            return
    if quota and _quota_used(github, board, benchmark, author) >= quota:
        message = f"your account has used its quota for {benchmark.reference}: {quota:,} of {quota:,} prediction files"
        yield Problem(message, "Replaced and withdrawn ones count. Close this, or ask for a higher quota.")


def quota_notice(github: GitHub, board: Board, benchmark: Benchmark, author: Account) -> str:
    """Words how much of its quota an account has used.

    The approver needs it too, as several pull requests of one account can each be within the quota.
    """
    used = _quota_used(github, board, benchmark, author)
    return (
        f"This account has had {used:,} of its {benchmark.quota:,} prediction files for {benchmark.reference} merged. "
        "One that is merged past the quota gets no score."
    )


def _quota_used(github: GitHub, board: Board, benchmark: Benchmark, author: Account) -> int:
    return History.read(github, board, benchmark.folder).turns[benchmark.folder.parts[-2:], author.id]
