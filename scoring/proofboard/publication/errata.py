"""Compares a closed version with what a later scorer makes of it. Its figures stay, and a difference is an erratum.

Nothing is paid for that, so an entry of which today's scorer would ask a judge something new has no figure in the
erratum. `forgeries` finds edits to a closed version that must not pass for one.
"""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from proofboard.board.frozen import FROZEN, STANDINGS, Frozen
from proofboard.board.seal import SEAL
from proofboard.files.age import SEALED
from proofboard.files.git import git_answer
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem
from proofboard.publication.diff import TOLERANCE, Mismatch, mismatches
from proofboard.publication.observation_hashes import ObservationHashes
from proofboard.publication.schema import Publication
from proofboard.score.definition import Definition

_OWN_FIGURES = ("value", "low", "high")


def is_fully_rescored(recomputed: Publication, published: Publication) -> bool:
    """Whether all that was scored in `published` is scored in `recomputed`. If not, ranks cannot be compared."""
    both = recomputed, published
    scored_now, scored_then = ({entry.id for entry in each.listed if entry.scored} for each in both)
    moved_now, moved_then = (len(each.changes.movements) if each.changes else 0 for each in both)
    return not recomputed.failure and scored_now >= scored_then and moved_now >= moved_then


def lacks_only_a_scorer(definition: Definition, runner: Runner) -> bool:
    """Whether the scorer is all that has gone since the close: no verdict is lost, and no observer has failed here."""
    compared = definition.lineage[:2]
    if not definition.benchmark.closing or any(each.locked for each in compared):
        return False
    if runner.unanswered or not definition.scorer_changes:
        return False
    versions = [each.benchmark for each in compared if each.benchmark.closing]
    try:
        return not any(
            any(ObservationHashes.read(each).problems(runner.stores(each.seal), named=False)) for each in versions
        )
    except InputError:
        return False


def erratum(closed: Publication, now: Publication, definition: Definition, runner: Runner) -> Publication | None:
    """The figures to show as an erratum beside `closed`, given `now`, which was recomputed with `runner`.

    None if nothing differs, or if scores are missing for any other reason than a change of scorer.
    """
    if is_fully_rescored(now, closed):
        return now if mismatches(closed, now) else None
    if not lacks_only_a_scorer(definition, runner):
        return None
    # Today's scorer may be unable to test the probes, and then has no such splits.
    empty: dict[str, object] = {
        "scores": {m.name: {} for m in now.metrics},
        "differs": {},
        "leader": None,
        "behind": {},
    }
    lacking = [table.model_copy(update=empty) for table in closed.tables if table.split not in now.splits]
    return now.model_copy(update={"tables": [*now.tables, *lacking]})


def is_comparable(mismatch: Mismatch) -> bool:
    """Whether a mismatch counts when some entries have no score: only a recomputed value or interval does."""
    return mismatch.recomputed is not None and mismatch.place[-1] in _OWN_FIGURES


def forgeries(definition: Definition, closed: Publication, now: Publication) -> Iterator[Problem]:
    """Problems that show that a closed version's files were edited.

    Whoever edits a frozen file can edit its hash too, and another scorer must not pass that off as an erratum.
    """
    folder, fix = definition.benchmark.folder, "Restore the version's folder from git, or from its release."
    frozen = definition.benchmark.frozen
    first = first_closed(folder) if frozen else None
    if frozen and first:
        # Sealing writes these anew.
        kept = [name for name in first.files if name != SEAL and not name.endswith(SEALED)]
        kept = [name for name in kept if name + SEALED not in frozen.files]
        committed, present = (
            [each.settings, each.documents, each.closing, *map(each.files.get, kept)] for each in (first, frozen)
        )
        if committed != present:
            yield Problem("is not what was committed when the version closed", fix, folder / FROZEN)
    if place := next(_impossible_figures(closed, now), None):
        yield Problem(f"has figures that no scorer gives ({place})", fix, folder / STANDINGS)


def first_closed(folder: Path) -> Frozen | None:
    """The frozen record in the earliest commit since which the version has stayed closed. None outside git."""
    first = None
    for commit in (git_answer(folder, "log", "--first-parent", "--format=%H", "--", FROZEN) or "").split():
        try:
            frozen = Frozen.model_validate_json(git_answer(folder, "show", f"{commit}:./{FROZEN}") or "")
        except ValueError:
            break
        if not frozen.closing:
            break
        first = frozen
    return first


def _impossible_figures(closed: Publication, now: Publication) -> Iterator[str]:
    """The places of figures that no scorer gives.

    Those are ranks against the order of the values, a value outside its interval or at odds with its distance from the
    leader, and an exact value that has moved without the interval around it.
    """
    today = {(table.split, table.slice, table.variant): table.scores for table in now.tables}
    signs = {metric.name: 1 if metric.higher_is_better else -1 for metric in closed.metrics}
    for table in closed.tables:
        for metric, scores in table.scores.items():
            recomputed = today.get((table.split, table.slice, table.variant), {}).get(metric, {})
            for entry, was in scores.items():
                score = recomputed.get(entry, was)
                moved = [abs(a - b) > TOLERANCE for a, b in zip(was.figures[:3], score.figures[:3], strict=True)]
                is_outside = not was.low - TOLERANCE <= was.value <= was.high + TOLERANCE
                behind = table.behind.get(entry) if metric == closed.metrics[0].name else None
                lead = scores.get(str(table.leader), was).value - was.value
                is_at_odds = behind and abs(lead - behind.value) > TOLERANCE
                if is_outside or is_at_odds or (moved == [True, False, False] and not table.step):
                    yield f"{table.split}, {entry}, {metric}"
            for (entry, a), (_, b) in permutations(scores.items(), 2):
                if a.rank > b.rank and signs.get(metric, 0) * (a.value - b.value) >= 0:
                    yield f"{table.split}, {entry}, {metric}"
