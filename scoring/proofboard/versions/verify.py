"""Recomputing what a version has published, from its files and stored observations. No service is called."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from proofboard.board.freezing import changed_files, changed_settings
from proofboard.board.frozen import STANDINGS, Frozen
from proofboard.board.layout import Board, reference_of
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, some
from proofboard.publication.build import unscored_publication
from proofboard.publication.current import computed_publication
from proofboard.publication.diff import Mismatch, Number, Place, mismatches, numbers
from proofboard.publication.errata import forgeries, is_comparable, is_whole, lacks_only_a_scorer
from proofboard.publication.observation_hashes import ObservationHashes
from proofboard.publication.schema import Publication
from proofboard.score.definition import Definition
from proofboard.score.entries import score_entries
from proofboard.score.results_branch import open_store
from proofboard.standings.leaderboard import Leaderboard

Outcome = Literal["recomputed", "hash only", "erratum", "different", "not checked"]


@dataclass
class Verification:
    reference: str
    file: Path
    """Where its numbers are published."""
    published: dict[Place, Number] = field(default_factory=dict)
    outcome: Outcome = "not checked"
    """Of the numbers that are not different."""
    different: dict[Place, Mismatch] = field(default_factory=dict)
    is_erratum: bool = False
    """It is closed, all is as it was then but the scorer, and so what is different is no fault."""
    unreached: set[Place] = field(default_factory=set)
    """The numbers that today's scorer could only recompute from verdicts that the version never asked for."""
    problems: list[Problem] = field(default_factory=list)
    note: str | None = None

    @property
    def passed(self) -> bool:
        return not self.problems and (self.is_erratum or not self.different)

    def outcome_at(self, place: Place) -> Outcome:
        if place in self.different:
            return "erratum" if self.is_erratum else "different"
        return "hash only" if place in self.unreached else self.outcome


def verify(board: Board, version: Path) -> Verification:
    """Goes on after a changed file, as the numbers that it moves say more of it."""
    found = Verification(reference_of(version), board.results_of(version) / STANDINGS)
    try:
        runner = Runner(open_store(board, keep=False), fresh=True)
        if frozen := Frozen.read(version):
            found.problems += changed_files(version, frozen)
            found.file = version / STANDINGS if frozen.closing else found.file
        published = Publication.read(found.file) if found.file.exists() else None
        found.published = numbers(published) if published else {}
        definition = Definition.read(version, as_frozen=False)
        found.problems += changed_settings(definition.benchmark, frozen) if frozen else ()
        if published is None:
            found.note = "Nothing is published: it is not closed, and results/ has no standings of it."
        elif not definition.benchmark.closing and not _is_current(published, board, definition):
            message = "the version's files, its entries or the scorer have changed since its standings were stored"
            found.problems.append(Problem(message, "Run `proofboard results pull`, or `proofboard score`.", found.file))
        elif definition.locked:
            found.outcome = "not checked" if found.problems else "hash only"
        else:
            _recompute(found, published, board, definition, runner)
    except InputError as error:
        found.problems += [problem for problem in error.problems if problem not in found.problems]
    return found


def _is_current(published: Publication, board: Board, definition: Definition) -> bool:
    now = unscored_publication(definition, score_entries(board, definition, None))
    answers = [{(listed.id, listed.fingerprint) for listed in each.listed} for each in (published, now)]
    return published.inputs == now.inputs and answers[0] == answers[1]


def _signed_otherwise(published: Publication, recomputed: Publication) -> str:
    """The parts of the signature that have moved."""
    then, now = (re.split(r"[|+]|scorer:", each.tables[0].signature) for each in (published, recomputed))
    gone, new = ([part for part in a if part not in b] for a, b in ((then, now), (now, then)))
    return f" They were signed with {', '.join(gone) or 'less'}, and today with {', '.join(new)}." * bool(new)


def _recompute(
    found: Verification, published: Publication, board: Board, definition: Definition, runner: Runner
) -> None:
    benchmark = definition.benchmark
    stores = runner.stores(benchmark.seal)
    of_stores = (
        list(ObservationHashes.read(benchmark).problems(stores, named=not benchmark.seal)) if benchmark.closing else []
    )
    found.problems += of_stores
    leaderboard = Leaderboard.of(board, definition, runner)
    # An entry that had no score when these numbers were published has no part in their ranks.
    recomputed = computed_publication(board, leaderboard.as_in(published.entries), runner, published)
    whole = is_whole(recomputed, published)
    if not whole and (found.problems or not lacks_only_a_scorer(definition, runner)):
        lacking = [entry for entry in leaderboard.entries if not entry.scored]
        why = recomputed.failure or (f"{some([e.id for e in lacking])}: {lacking[0].reason}" if lacking else None)
        # An entry's own reason would advise `score`, which cannot bring back what a closed version rests on.
        why = "its observations are not all as they were at the close" if of_stores else why
        message = f"cannot be recomputed here ({why or 'the version before it cannot'})"
        fix = "Run `proofboard results pull`" + ", and `proofboard documents`" * bool(benchmark.documents)
        if not benchmark.closing:
            # Stored scores may have outlived their observations, and `score` would then find nothing to ask.
            stored = board.results_of(benchmark.folder).relative_to(board.root).as_posix()
            fix += f". If that brings nothing, delete {stored}/scores and run `proofboard score`"
        fix = "Mend what is named above" if len(found.problems) > len(of_stores) else fix
        found.problems.append(Problem(message, f"{fix}.", found.file))
        return
    moved = mismatches(published, recomputed)
    found.outcome = "recomputed"
    found.different = {each.place: each for each in moved if whole or is_comparable(each)}
    found.unreached = {each.place for each in moved} - found.different.keys()
    if not moved or found.problems:
        return
    if not benchmark.closing:
        found.note = f"`proofboard score` stores today's standings.{_signed_otherwise(published, recomputed)}"
    elif definition.scorer_changes:
        found.problems += forgeries(definition, published, recomputed)
        found.is_erratum = not found.problems
        found.note = _of_erratum(definition, leaderboard, published) if found.is_erratum else None


def _of_erratum(definition: Definition, leaderboard: Leaderboard, published: Publication) -> str:
    parts = (f"{name} ({then or 'none'}, now {now or 'none'})" for name, then, now in definition.scorer_changes)
    scored = {entry.id for entry in leaderboard.scored}
    lacking = [entry.id for entry in published.entries if entry.scored and entry.id not in scored]
    return (
        f"Its files and observations are as they were, and the scorer differs: {', '.join(parts)}. "
        "The published numbers stand, and the site shows an erratum."
    ) + f" With the verdicts that it closed with, today's scorer cannot score {some(lacking)}." * bool(lacking)
