"""Checks a pull request at one commit, and scores its entry if that is valid.

Nothing of the pull request is checked out or run. The steps are in `changes.py` (what would change), `refusals.py` (its
shape), `permissions.py` (who may), `namesakes.py` (its name in suites), `proposed_entry.py` (its files) and
`pull_scores.py` (its scores). `comments.py` posts the outcome.
"""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from proofboard.analyses.oracle_files import read_oracle
from proofboard.board.layout import Board
from proofboard.board.submission import Submission, oracle_path, predictions_path, read_submission
from proofboard.github.changes import TreeDiff, merge_diff
from proofboard.github.client import GitHub
from proofboard.github.namesakes import namesake_problems
from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.github.owners import require_history
from proofboard.github.permissions import account_problems, folder_problems, maintainers_only_problems, quota_notice
from proofboard.github.proposed_entry import ProposedEntry
from proofboard.github.pulls import Pull, is_by_maintainer
from proofboard.github.refusals import is_mixed, shape_problems
from proofboard.observers.usage import dollars, rough_tokens
from proofboard.problems import InputError, Problem
from proofboard.score import results_branch
from proofboard.score.definition import Definition
from proofboard.score.entries import displaced_entry
from proofboard.score.predictions import Predictions
from proofboard.teams.preview import Preview
from proofboard.text.report import Report, problems_report

PreviewFile = Callable[[Predictions, str | None], Preview]
"""Scores a file, given its predictions and the entry whose place it would take."""


def check_pull(github: GitHub, board: Board, pull: Pull, score: PreviewFile) -> CheckOutcome:
    """Checks a pull request, scores its file with `score` if it needs a score, and returns the outcome.

    The team's faults are an outcome. Whatever is raised is the board's own fault, or a service's.
    """
    require_history(board.root)
    diff = merge_diff(github, board.root, pull.commit)
    if not (diff.changes or diff.doubt):
        return CheckOutcome(Ending.NO_ENTRY)
    trusted = is_by_maintainer(github, pull.described)
    if trusted and diff.base and (not diff.changes or is_mixed(diff.changes)):
        return CheckOutcome(Ending.MIXED if diff.changes else Ending.NO_ENTRY)
    if problems := _diff_problems(board, diff):
        return _refusal(problems, board.root)

    proposal = ProposedEntry.of(board.root, diff.base, diff.changes)
    version = board.benchmarks.joinpath(*proposal.folder.parts[1:3])
    if version not in board.versions():
        return _refusal([Problem("is an entry to no benchmark", "Leave it to a maintainer.", proposal.folder)], version)
    results_branch.pull(board)
    definition = Definition.read(version)
    if not trusted and (problems := list(maintainers_only_problems(definition, proposal))):
        return _refusal(problems, board.root)
    problems = list(folder_problems(board, definition.benchmark, proposal))
    own = board.root / proposal.folder
    replaced = own if proposal.before else displaced_entry(board, definition, own.name)
    if not trusted:
        problems += account_problems(github, board, definition.benchmark, proposal, replaced, pull.author)
    namesakes, takes_name = namesake_problems(github, board, version, proposal, pull.author)
    if takes_name and not (trusted or replaced):
        problems += namesakes
    if problems:
        return _refusal(problems, board.root)
    notes = Report([f"Note: {problem.describe(board.root)}" for problem in namesakes])

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            predictions = _read_entry(board, definition, proposal, proposal.stage(github, board.root, scratch), trusted)
        except InputError as error:
            if not all(problem.path and problem.path.is_relative_to(scratch) for problem in error.problems):
                raise
            return _refusal(error.problems, scratch)
        if isinstance(predictions, Ending):
            return CheckOutcome(predictions) if predictions is Ending.WITHDRAWN else CheckOutcome(predictions, notes)
        outcome = _outcome(score(predictions, replaced.name if replaced else None))
    is_paid = any(each.metered for each in (*definition.judges, *definition.similarities.values()))
    if outcome.ending is Ending.WAITING and is_paid:
        outcome = replace(outcome, report=outcome.report + Report([_cap_notice(board, predictions)]))
    if definition.benchmark.quota and proposal.brings_predictions and pull.author and not trusted:
        notice = quota_notice(github, board, definition.benchmark, pull.author)
        outcome = replace(outcome, report=outcome.report + Report([notice]))
    return replace(outcome, report=outcome.report + notes)


def _cap_notice(board: Board, predictions: Predictions) -> str:
    """Tells the approver the most that judging can cost.

    Under a seal the calls cannot be counted without the key, so it gives the length of the answers too.
    """
    cap = f"Approving spends at most about {dollars(board.settings.entry_cap_usd)}, the cap on one entry."
    if not predictions.definition.locked:
        return cap
    tokens = sum(rough_tokens(row.model_dump_json()) for row in predictions.rows.by_id.values())
    return f"{cap} The answers hold about {tokens:,} tokens; how often a judge reads each depends on the sealed gold."


def _diff_problems(board: Board, diff: TreeDiff) -> list[Problem]:
    return [diff.doubt] if diff.doubt else list(shape_problems(board, diff.changes))


def _refusal(problems: Sequence[Problem], root: Path) -> CheckOutcome:
    return CheckOutcome(Ending.REFUSED, problems_report(problems, root))


def _read_entry(
    board: Board, definition: Definition, proposal: ProposedEntry, folder: Path, trusted: bool
) -> Predictions | Ending:
    """Validates the entry that is staged in `folder`.

    Returns its predictions if they are to be scored, and else the check's ending.
    """
    problems: list[Problem] = []
    try:
        submission = read_submission(folder)
    except InputError as error:
        # Its predictions are read all the same, so that one push can mend everything.
        submission, problems = Submission(name="?", team="?"), list(error.problems)
    only_details = not problems and not proposal.brings_predictions
    reorders_boxes = only_details and _changes_box_order(board, proposal, submission)
    if reorders_boxes and definition.benchmark.quota and not trusted:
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
        if oracle := oracle_path(folder):
            read_oracle([oracle], board, definition, submission)
    except InputError as error:
        raise InputError(*problems, *error.problems) from None
    if problems:
        raise InputError(*problems)
    if proposal.brings_predictions or _gets_new_score(board, proposal, submission):
        return predictions
    return Ending.DETAILS


def _changes_box_order(board: Board, proposal: ProposedEntry, submission: Submission) -> bool:
    with suppress(InputError):
        return read_submission(board.root / proposal.folder).box_order != submission.box_order
    return False


def _gets_new_score(board: Board, proposal: ProposedEntry, submission: Submission) -> bool:
    """Whether the changed submission.yaml would give the entry's unchanged predictions a score that they lack."""
    with suppress(InputError):
        return read_submission(board.root / proposal.folder).withdrawn or _changes_box_order(
            board, proposal, submission
        )
    return True


def _outcome(preview: Preview) -> CheckOutcome:
    if preview.failure:
        ending = Ending.COSTLY if preview.costly else Ending.FAILED
        return CheckOutcome(ending, Report([f"The cause: {preview.failure}."]) + preview.report)
    if preview.unranked:
        return CheckOutcome(Ending.UNRANKED, preview.report)
    return CheckOutcome(Ending.WAITING if preview.waits else Ending.SCORED, preview.report)
