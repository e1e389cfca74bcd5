"""`proofboard verify`: recomputes what a version has published, from its files and stored observations.

No service is called. `publication/diff.py` compares the numbers, and `publication/errata.py` has the rules for an
erratum.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from proofboard.board.freezing import changed_files, changed_settings
from proofboard.board.frozen import STANDINGS, Frozen
from proofboard.board.layout import Board, reference_of
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, quoted, some
from proofboard.publication.build import unscored_publication
from proofboard.publication.current import computed_publication
from proofboard.publication.diff import (
    Mismatch,
    Number,
    Place,
    by_another_method,
    method_of,
    mismatches,
    numbers_by_place,
)
from proofboard.publication.errata import forgeries, is_comparable, is_fully_rescored, lacks_only_a_scorer
from proofboard.publication.observation_hashes import ObservationHashes
from proofboard.publication.schema import Publication
from proofboard.score.definition import Definition
from proofboard.score.entries import score_entries
from proofboard.score.results_branch import open_store
from proofboard.standings.leaderboard import Leaderboard
from proofboard.stats.sample import METHOD
from proofboard.text.display import outside_grades

Outcome = Literal["recomputed", "summed again", "hash only", "other method", "erratum", "different", "not checked"]
"""A number is "summed again" if it rests on grades that were given elsewhere, which nothing here can check."""


@dataclass
class Verification:
    """What verifying one version found: an outcome for each published number, and any problems."""

    reference: str
    file: Path
    """Where the version's numbers are published."""
    published: dict[Place, Number] = field(default_factory=dict)
    outcome: Outcome = "not checked"
    """The outcome of each number that is in neither `different` nor `unreached`."""
    different: dict[Place, Mismatch] = field(default_factory=dict)
    is_erratum: bool = False
    """The version is closed and only the scorer has changed since, so what is different is no fault."""
    unreached: set[Place] = field(default_factory=set)
    """The numbers that today's scorer could only recompute from verdicts that the version never asked for."""
    other_method: set[Place] = field(default_factory=set)
    """The intervals, rank ranges and tests that a method gave which is not today's."""
    method_note: str | None = None
    problems: list[Problem] = field(default_factory=list)
    note: str | None = None
    notices: list[str] = field(default_factory=list)
    """The sentence, if any, that the version's scores were graded elsewhere."""

    @property
    def passed(self) -> bool:
        return not self.problems and (self.is_erratum or not self.different)

    def outcome_at(self, place: Place) -> Outcome:
        if place in self.different:
            return "erratum" if self.is_erratum else "different"
        if place in self.other_method:
            return "other method"
        return "hash only" if place in self.unreached else self.outcome

    def set_method_apart(self, published: Publication, has_other_scorer: bool) -> None:
        """Notes the figures of a closed version that came from another method, as only another scorer can have."""
        self.other_method = by_another_method(published)
        if not self.other_method:
            return
        method = method_of(published)
        self.method_note = (
            f"Its intervals, rank ranges and tests came from another method ({method}, now {METHOD}). "
            "They stand as published, and are checked by hash."
        )
        if not has_other_scorer:
            message = f"names the method {quoted(method)}, which the scorer that it closed with does not have"
            self.problems.append(Problem(message, "Restore it from git, or from its release.", self.file))


def verify_version(board: Board, version: Path) -> Verification:
    """Checks a version's frozen files and settings, and recomputes its published numbers.

    It goes on after a changed file, as the numbers that the change moves say more of it.
    """
    verification = Verification(reference_of(version), board.results_of(version) / STANDINGS)
    try:
        runner = Runner(open_store(board, keep=False), fresh=True)
        if frozen := Frozen.read(version):
            verification.problems += changed_files(version, frozen)
            if frozen.closing:
                verification.file = version / STANDINGS
        published = Publication.read(verification.file) if verification.file.exists() else None
        verification.published = numbers_by_place(published) if published else {}
        definition = Definition.read(version, as_frozen=False)
        verification.notices = outside_grades(definition.metrics.values())
        if frozen:
            verification.problems += changed_settings(definition.benchmark, frozen)
        if published is None:
            verification.note = "Nothing is published: it is not closed, and results/ has no standings of it."
        elif not definition.benchmark.closing and not _is_current(published, board, definition):
            message = "the version's files, its entries or the scorer have changed since its standings were stored"
            verification.problems.append(
                Problem(message, "Run `proofboard results pull`, or `proofboard score`.", verification.file)
            )
        elif definition.locked:
            verification.outcome = "not checked" if verification.problems else "hash only"
        else:
            _recompute(verification, published, board, definition, runner)
    except InputError as error:
        verification.problems += [problem for problem in error.problems if problem not in verification.problems]
    return verification


def _is_current(published: Publication, board: Board, definition: Definition) -> bool:
    """Whether stored standings were made from the files, entries and scorer that are here."""
    now = unscored_publication(definition, score_entries(board, definition, None))
    answers = [{(listed.id, listed.fingerprint) for listed in each.listed} for each in (published, now)]
    return published.inputs == now.inputs and answers[0] == answers[1]


def _signature_note(published: Publication, recomputed: Publication) -> str:
    """A sentence, with a leading space, on the parts of the signature that have moved. Empty if no part is new."""
    then, now = (re.split(r"[|+]|scorer:", each.tables[0].signature) for each in (published, recomputed))
    gone = [part for part in then if part not in now]
    new = [part for part in now if part not in then]
    if not new:
        return ""
    return f" They were signed with {', '.join(gone) or 'less'}, and today with {', '.join(new)}."


def _recompute(
    verification: Verification, published: Publication, board: Board, definition: Definition, runner: Runner
) -> None:
    """Scores the entries again, and records in `verification` how the numbers compare with those published."""
    benchmark = definition.benchmark
    stores = runner.stores(benchmark.seal)
    store_problems: list[Problem] = []
    if benchmark.closing:
        store_problems += ObservationHashes.read(benchmark).problems(stores, named=not benchmark.seal)
    verification.problems += store_problems
    leaderboard = Leaderboard.of(board, definition, runner)
    # An entry that had no score when these numbers were published has no part in their ranks.
    recomputed = computed_publication(board, leaderboard.as_in(published.entries), runner, published)
    whole = is_fully_rescored(recomputed, published)
    if not whole and (verification.problems or not lacks_only_a_scorer(definition, runner)):
        lacking = [entry for entry in leaderboard.entries if not entry.scored]
        if store_problems:
            # An entry's own reason would advise `score`, which cannot bring back what a closed version rests on.
            why = "its observations are not all as they were at the close"
        elif recomputed.failure:
            why = recomputed.failure
        elif lacking:
            why = f"{some([entry.id for entry in lacking])}: {lacking[0].reason}"
        else:
            why = "the version before it cannot"
        message = f"cannot be recomputed here ({why})"
        fix = "Run `proofboard results pull`"
        if benchmark.documents:
            fix += ", and `proofboard documents`"
        if not benchmark.closing:
            # Stored scores may have outlived their observations, and `score` would then find nothing to ask.
            stored = board.results_of(benchmark.folder).relative_to(board.root).as_posix()
            fix += f". If that brings nothing, delete {stored}/scores and run `proofboard score`"
        if len(verification.problems) > len(store_problems):
            fix = "Mend what is named above"
        verification.problems.append(Problem(message, f"{fix}.", verification.file))
        return
    moved = mismatches(published, recomputed)
    verification.outcome = "summed again" if verification.notices else "recomputed"
    verification.different = {each.place: each for each in moved if whole or is_comparable(each)}
    verification.unreached = {each.place for each in moved} - verification.different.keys()
    verification.set_method_apart(published, bool(definition.scorer_changes))
    if not (moved or verification.other_method) or verification.problems:
        return
    if not benchmark.closing:
        verification.note = f"`proofboard score` stores today's standings.{_signature_note(published, recomputed)}"
    elif definition.scorer_changes:
        verification.problems += forgeries(definition, published, recomputed)
        verification.is_erratum = bool(moved) and not verification.problems
        verification.note = _erratum_note(definition, leaderboard, published) if verification.is_erratum else None


def _erratum_note(definition: Definition, leaderboard: Leaderboard, published: Publication) -> str:
    parts = (f"{name} ({then or 'none'}, now {now or 'none'})" for name, then, now in definition.scorer_changes)
    scored = {entry.id for entry in leaderboard.scored}
    lacking = [entry.id for entry in published.entries if entry.scored and entry.id not in scored]
    note = (
        f"Its files and observations are as they were, and the scorer differs: {', '.join(parts)}. "
        "The published numbers stand, and the site shows an erratum."
    )
    if lacking:
        note += f" With the verdicts that it closed with, today's scorer cannot score {some(lacking)}."
    return note
