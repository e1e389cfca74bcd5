"""Ties a log of reviews to the answers that were reviewed, and finds which of its reviews still stand.

It also imports other people's logs. The format of a kept log is in board/reviews.py.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from proofboard.board.benchmark import Benchmark
from proofboard.board.reviews import REVIEWS, Review, Reviewed, ReviewLog, ReviewRow, log_files, sittings_of
from proofboard.board.rows import read_rows
from proofboard.files.canonical import digest
from proofboard.files.names import slug
from proofboard.problems import InputError, Problem, quoted, refuse, some, suggestion
from proofboard.score.entries import Entry
from proofboard.tasks.pool import Standing

LIVE = "live"
"""The name of the log that live rounds write."""
_HASH_LENGTH = 16
_REPEATED_SHARE = 0.75
"""The share of an entry's reviews above which a log repeats another. By chance, a new round would repeat half."""


class CurrentAnswers:
    """A version's questions, answers and teams as they are today, against which a log is checked."""

    def __init__(self, benchmark: Benchmark, entries: Sequence[Entry]) -> None:
        self.benchmark, self._entry_ids = benchmark, [entry.id for entry in entries]
        self.withdrawn = {entry.id for entry in entries if entry.status == "withdrawn"}
        members = [entry for entry in entries if not entry.partial]
        self._teams = {entry.id: entry.submission.team for entry in members if entry.submission}
        self._owners = {entry.id: entry.origin.owner for entry in members if entry.origin and entry.origin.owner}
        self.answers = {
            entry.id: {key: case.prediction for key, case in entry.predictions.cases.items()}
            for entry in members
            if entry.predictions
        }

    @cached_property
    def _item_hashes(self) -> dict[str, str]:
        return {key: digest(self.benchmark.posed(key))[:_HASH_LENGTH] for key in self.benchmark.items}

    @cached_property
    def _answer_hashes(self) -> dict[str, dict[str, str]]:
        return {
            entry: {
                key: digest(row.model_dump(mode="json", exclude_defaults=True))[:_HASH_LENGTH]
                for key, row in own.items()
            }
            for entry, own in self.answers.items()
        }

    def log(self, by: str, reviews: Sequence[Review], before: ReviewLog | None = None) -> ReviewLog:
        """Makes a log of reviews, with hashes of today's questions and answers. `by` credits their source.

        It notes each entry's owner, so that a clone without results has the same teams.
        """
        named = {entry for review in reviews for entry in (review.reviewer, review.a, review.b)}
        owners = self._owners_in(before)
        entries = {
            entry: Reviewed(
                team=self._teams[entry],
                owner=owners.get(entry),
                answers=tuple(own.get(key, "") for key in self._item_hashes),
            )
            for entry, own in self._answer_hashes.items()
            if entry in named
        }
        return ReviewLog(by=by, items=self._item_hashes, entries=entries, sittings=sittings_of(reviews))

    def unchanged(self, log: ReviewLog) -> set[str]:
        """The log's entries whose answers are all as they were, on the questions that are as they were.

        One new answer voids all of an entry's reviews. Else it could shed its losses by rewording those alone.
        """
        items = [(at, key) for at, (key, asked) in enumerate(log.items.items()) if self._item_hashes.get(key) == asked]
        return {
            entry
            for entry, was in log.entries.items()
            if entry in self._answer_hashes
            and all(self._answer_hashes[entry].get(key, "") == was.answers[at] for at, key in items)
        }

    def changed(self, log: ReviewLog) -> set[str]:
        """The log's entries that are still in the pool, but with other answers."""
        return (log.entries.keys() & self.answers.keys()) - self.unchanged(log)

    def of_same_answers(self, log: ReviewLog) -> Iterator[Review]:
        """The reviews whose question and two answers are as they were, whatever else their entries have changed."""
        same = {
            (entry, key)
            for entry, was in log.entries.items()
            for (key, asked), answer in zip(log.items.items(), was.answers, strict=True)
            if self._item_hashes.get(key) == asked and self._answer_hashes.get(entry, {}).get(key) == answer
        }
        return (review for review in log.reviews() if same >= {(review.a, review.item), (review.b, review.item)})

    def teams(self, log: ReviewLog | None) -> dict[str, str]:
        """Maps each entry to its team, by the maintainer's word or else by its owner's account.

        What an entry says of itself counts for nothing.
        """
        owners, settings = self._owners_in(log), self.benchmark.settings
        words = {entry: " ".join(word.casefold().split()) for entry, word in settings.teams.items()}

        def team(entry: str) -> str:
            if entry in words:
                return f"named {words[entry]}"
            return f"owned by {owners[entry].casefold()}" if entry in owners else f"only {entry}"

        # A word may name a reviewer, whom the maintainer has chosen, but no other entry: anybody can pick that name.
        reviewers = {*settings.reviewers, *(each.reviewer for each in (log.sittings if log else ()))}
        meant = {f"named {name.casefold()}": team(name) for name in reviewers - words.keys()}
        entries = {*self._teams, *(log.entries if log else ())}
        return {entry: meant.get(team(entry), team(entry)) for entry in entries}

    def _owners_in(self, log: ReviewLog | None) -> dict[str, str]:
        logged = log.entries if log else {}
        return self._owners | {key: entry.owner for key, entry in logged.items() if entry.owner}

    def standing(self, log: ReviewLog) -> Iterator[Standing]:
        """Yields the reviews that still count: their question and both their entries are unchanged."""
        unchanged, teams = self.unchanged(log), self.teams(log)
        items = {key for key, asked in log.items.items() if self._item_hashes.get(key) == asked}
        for review in log.reviews():
            item, reviewer, a, b, _ = review
            if item in items and all(entry in unchanged and item in self.answers[entry] for entry in (a, b)):
                yield Standing(review, teams[a] == teams.get(reviewer), teams[b] == teams.get(reviewer))

    def reviewing_teams(self) -> set[str]:
        """The teams of the entries that have reviewed, or are named as reviewers."""
        logs = kept_logs(self.benchmark, REVIEWS)
        named = [(self.teams(logs.get(LIVE)), set(self.benchmark.settings.reviewers))]
        named += [(self.teams(log), {each.reviewer for each in log.sittings}) for log in logs.values()]
        return {teams[name] for teams, names in named for name in names & self.answers.keys()}

    def read(self, path: Path, kind: str) -> list[Review]:
        """Reads and checks someone else's file of reviews or of votes, as `kind` says.

        It may call an entry by its folder's name, or by a name of which `submit` would make that one.
        """
        rows, benchmark = read_rows(path, ReviewRow), self.benchmark
        if not self._entry_ids:
            fix = f"Add each model's answers with `proofboard submit FILE --to {benchmark.name}`, and then the log."
            raise InputError(*rows.problems or [Problem(f"{benchmark.reference} has no entries yet", fix, path)])
        problems: dict[object, Problem] = {}
        folders = {entry: entry for entry in self._entry_ids}
        # Votes are people's, so their reviewer names no entry.
        entry_fields = ["reviewer", "model_a", "model_b"] if kind == REVIEWS else ["model_a", "model_b"]
        reviews = []
        for key, row in rows.by_id.items():
            names = {"reviewer": row.reviewer, "model_a": row.model_a, "model_b": row.model_b}
            for field in entry_fields:
                if names[field] not in folders:
                    names[field] = slug(names[field])
                name = names[field]
                if name not in folders and (field, name) not in problems:
                    message, fix = f"there is no entry {quoted(name)}", suggestion(name, folders)
                    fix += " If its answers are not on the board yet, submit them first."
                    if field == "reviewer":
                        fix += " People's votes go to `proofboard agreement`."
                    problems[field, name] = Problem(message, fix, path, rows.lines[key], field)
            if names["model_a"] == names["model_b"]:
                problems.setdefault("same", Problem("is model_a too", "Remove it.", path, rows.lines[key], "model_b"))
            if row.id in benchmark.items:
                reviews.append(Review(row.id, names["reviewer"], names["model_a"], names["model_b"], (row.score,)))
            elif row.id not in benchmark.settings.exclude:
                message = f"{benchmark.reference} has no item {quoted(row.id)}"
                problems.setdefault(row.id, Problem(message, "Remove its rows.", path, rows.lines[key], "id"))
        refuse([*rows.problems, *problems.values()])
        voters = {review.reviewer for review in reviews}
        if kind != REVIEWS and voters and all(voter in folders or slug(voter) in folders for voter in voters):
            fix = "These are the models' own reviews, which go to `proofboard review --from`. Give people's votes here."
            raise InputError(Problem("every voter is an entry", fix, path, None, "reviewer"))
        if not any(review.a in self.answers and review.b in self.answers for review in reviews):
            fix = f"This version has {some(list(self.answers))}." if self.answers else "Submit their answers first."
            raise InputError(Problem("compares no two valid entries", fix, path))
        return reviews


def kept_logs(benchmark: Benchmark, kind: str) -> dict[str, ReviewLog]:
    """Reads a version's logs of reviews or of votes, as `kind` says, by name."""
    return {name: ReviewLog.read(path) for name, path in log_files(benchmark.folder, kind).items()}


class ImportedLog(NamedTuple):
    """An imported log, and the path at which it is to be kept."""

    path: Path
    log: ReviewLog
    again: bool
    """Whether it was kept already, and so stays tied to the same answers."""


def import_log(current: CurrentAnswers, path: Path, kind: str, name: str, by: str | None, replace: bool) -> ImportedLog:
    """Makes a log of a file of reviews or votes, and chooses its path. Nothing is written.

    A log that is kept already stays tied to the answers of that day, and one that mostly repeats a log of earlier
    answers is refused. `replace` overrides both.
    """
    folder, kept = current.benchmark.folder / kind, kept_logs(current.benchmark, kind)
    log = current.log("an unnamed source", current.read(path, kind))
    name = next((other for other, each in kept.items() if each.sittings == log.sittings), name)
    before = kept.get(name)
    if before and not replace:
        if before.sittings != log.sittings:
            fix = "Rename your file to keep both, or pass --replace."
            raise InputError(Problem(f"holds other {kind} of this name", fix, folder / f"{name}.json"))
        log = before
    elif not replace:
        for other, old in kept.items():
            if copied := _entries_repeated(old, log, current.changed(old)):
                message = f"mostly repeats what {kind}/{other}.json says of earlier answers of {some(copied)}"
                raise InputError(Problem(message, "If it really is about today's answers, pass --replace.", path))
    credit = (by or "").strip() or (before or log).by
    return ImportedLog(folder / f"{name}.json", log.model_copy(update={"by": credit}), log is before)


def _entries_repeated(old: ReviewLog, new: ReviewLog, entries: set[str]) -> list[str]:
    """Lists the entries of which the two logs say nearly the same, though either may have more rows."""
    repeated = []
    for entry in sorted(entries):
        then, now = ({review for review in log.reviews() if entry in (review.a, review.b)} for log in (old, new))
        if len(then & now) > _REPEATED_SHARE * min(len(then), len(now)):
            repeated.append(entry)
    return repeated
