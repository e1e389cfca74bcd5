"""From a pinned pull request to what it is told. Nothing of it is checked out or run."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.submission import Submission, predictions_path, read_submission
from proofboard.github.changes import TreeDiff, compare
from proofboard.github.client import GitHub
from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.github.owners import require_history
from proofboard.github.permissions import account_problems, folder_problems, quota_notice
from proofboard.github.pulls import Pull, is_maintainers
from proofboard.github.refusals import is_mixed, refusals
from proofboard.github.staging import Proposal
from proofboard.observers.usage import dollars, rough_tokens
from proofboard.problems import InputError, Problem
from proofboard.score import results_branch
from proofboard.score.definition import Definition
from proofboard.score.entries import displaced
from proofboard.score.predictions import Predictions
from proofboard.teams.preview import Preview
from proofboard.text.report import Report, problems_report

Scorer = Callable[[Predictions, str | None], Preview]
"""Given the file, and the entry whose place it would take."""


def review(github: GitHub, board: Board, pull: Pull, score: Scorer) -> CheckOutcome:
    """The team's faults are an outcome. Whatever is raised is the board's own fault, or a service's."""
    require_history(board.root)
    compared = compare(github, board.root, pull.commit)
    if not (compared.changes or compared.doubt):
        return CheckOutcome(Ending.NO_ENTRY)
    trusted = is_maintainers(github, pull.described)
    if trusted and compared.base and (not compared.changes or is_mixed(compared.changes)):
        return CheckOutcome(Ending.MIXED if compared.changes else Ending.NO_ENTRY)
    if problems := _misshapen(board, compared):
        return _refused(problems, board.root)

    proposal = Proposal.of(board.root, compared.base, compared.changes)
    version = board.benchmarks.joinpath(*proposal.folder.parts[1:3])
    if version not in board.versions():
        return _refused([Problem("is an entry to no benchmark", "Leave it to a maintainer.", proposal.folder)], version)
    results_branch.pull(board)
    definition = Definition.read(version)
    problems = list(folder_problems(board, definition.benchmark, proposal))
    own = board.root / proposal.folder
    replaced = own if proposal.before else displaced(board, definition, own.name)
    if not trusted:
        problems += account_problems(github, board, definition.benchmark, proposal, replaced, pull.author)
    if problems:
        return _refused(problems, board.root)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            found = _read(board, definition, proposal, proposal.stage(github, board.root, scratch), trusted)
        except InputError as error:
            if not all(problem.path and problem.path.is_relative_to(scratch) for problem in error.problems):
                raise
            return _refused(error.problems, scratch)
        if isinstance(found, Ending):
            return CheckOutcome(found)
        outcome = _outcome(score(found, replaced.name if replaced else None))
    is_paid = any(each.metered for each in (*definition.judges, *definition.similarities.values()))
    if outcome.ending is Ending.WAITING and is_paid:
        outcome = replace(outcome, report=outcome.report + Report([_cap_notice(board, found)]))
    if definition.benchmark.quota and proposal.brings_predictions and pull.author and not trusted:
        return replace(
            outcome, report=outcome.report + Report([quota_notice(github, board, definition.benchmark, pull.author)])
        )
    return outcome


def _cap_notice(board: Board, predictions: Predictions) -> str:
    """For the approver. Under a seal the calls cannot be counted without the key, but the answers can be measured."""
    cap = f"Approving spends at most about {dollars(board.settings.entry_cap_usd)}, the cap on one entry."
    if not predictions.definition.locked:
        return cap
    tokens = sum(rough_tokens(row.model_dump_json()) for row in predictions.rows.by_id.values())
    return f"{cap} The answers hold about {tokens:,} tokens; how often a judge reads each depends on the sealed gold."


def _misshapen(board: Board, compared: TreeDiff) -> list[Problem]:
    return [compared.doubt] if compared.doubt else list(refusals(board, compared.changes))


def _refused(problems: Sequence[Problem], root: Path) -> CheckOutcome:
    return CheckOutcome(Ending.REFUSED, problems_report(problems, root))


def _read(
    board: Board, definition: Definition, proposal: Proposal, folder: Path, trusted: bool
) -> Predictions | Ending:
    """The predictions, if they are to be scored."""
    problems: list[Problem] = []
    try:
        submission = read_submission(folder)
    except InputError as error:
        # Its predictions are read all the same, so that one push can mend everything.
        submission, problems = Submission(name="?", team="?"), list(error.problems)
    is_turned = not (problems or proposal.brings_predictions) and _is_turned(board, proposal, submission)
    if is_turned and definition.benchmark.quota and not trusted:
        message = "changes its box_order, which would give a new score outside the quota"
        problems.append(Problem(message, "Send new predictions with it, or ask a maintainer to change it.", folder))
    elif submission.withdrawn and not proposal.brings_predictions and proposal.before:
        return Ending.WITHDRAWN
    if submission.withdrawn:
        fix = "Remove `withdrawn`, or leave the predictions as they are on the board."
        problems.append(Problem("is withdrawn, yet its predictions change", fix, folder))
    if definition.benchmark.settings.status == "closed":
        fix = "Submit to a version that is open. An entry to this one can only be withdrawn."
        raise InputError(Problem(f"{definition.benchmark.reference} is closed", fix, folder), *problems)
    try:
        if proposal.brings_predictions:
            predictions = Predictions.read(predictions_path(folder), board, definition, submission)
        else:
            predictions = Predictions.of_entry(folder, board, definition, submission)
    except InputError as error:
        raise InputError(*problems, *error.problems) from None
    if problems:
        raise InputError(*problems)
    return predictions if proposal.brings_predictions or _reads_anew(board, proposal, submission) else Ending.DETAILS


def _is_turned(board: Board, proposal: Proposal, submission: Submission) -> bool:
    with suppress(InputError):
        return read_submission(board.root / proposal.folder).box_order != submission.box_order
    return False


def _reads_anew(board: Board, proposal: Proposal, submission: Submission) -> bool:
    """Whether the same file would get a score that it does not have now."""
    with suppress(InputError):
        return read_submission(board.root / proposal.folder).withdrawn or _is_turned(board, proposal, submission)
    return True


def _outcome(found: Preview) -> CheckOutcome:
    if found.failure:
        ending = Ending.COSTLY if found.costly else Ending.FAILED
        return CheckOutcome(ending, Report([f"The cause: {found.failure}."]) + found.report)
    if found.unranked:
        return CheckOutcome(Ending.UNRANKED, found.report)
    return CheckOutcome(Ending.WAITING if found.waits else Ending.SCORED, found.report)
