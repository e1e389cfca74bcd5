"""Reviews belong to the answers that were reviewed: tying a log to those, and finding what of it still stands."""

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
_HASH = 16
_MOSTLY = 0.75
"""Of an entry's reviews. By chance alone, a new round would repeat half of the verdicts."""


class Present:
    """The questions and answers as they are now."""

    def __init__(self, benchmark: Benchmark, entries: Sequence[Entry]) -> None:
        self.benchmark, self._known = benchmark, [entry.id for entry in entries]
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
    def _items(self) -> dict[str, str]:
        return {key: digest(self.benchmark.posed(key))[:_HASH] for key in self.benchmark.items}

    @cached_property
    def _hashes(self) -> dict[str, dict[str, str]]:
        return {
            entry: {key: digest(row.model_dump(mode="json", exclude_defaults=True))[:_HASH] for key, row in own.items()}
            for entry, own in self.answers.items()
        }

    def log(self, by: str, reviews: Sequence[Review], before: ReviewLog | None = None) -> ReviewLog:
        """It notes each entry's owner, so that a clone without results has the same teams."""
        named = {entry for review in reviews for entry in (review.reviewer, review.a, review.b)}
        owners = self._owners_in(before)
        entries = {
            entry: Reviewed(
                team=self._teams[entry], owner=owners.get(entry), answers=tuple(own.get(key, "") for key in self._items)
            )
            for entry, own in self._hashes.items()
            if entry in named
        }
        return ReviewLog(by=by, items=self._items, entries=entries, sittings=sittings_of(reviews))

    def unchanged(self, log: ReviewLog) -> set[str]:
        """One new answer voids all of an entry's reviews. Else it could shed its losses by rewording those alone."""
        items = [(at, key) for at, (key, asked) in enumerate(log.items.items()) if self._items.get(key) == asked]
        return {
            entry
            for entry, was in log.entries.items()
            if entry in self._hashes and all(self._hashes[entry].get(key, "") == was.answers[at] for at, key in items)
        }

    def changed(self, log: ReviewLog) -> set[str]:
        return (log.entries.keys() & self.answers.keys()) - self.unchanged(log)

    def of_same_answers(self, log: ReviewLog) -> Iterator[Review]:
        """The reviews whose question and two answers are as they were, whatever else their entries have changed."""
        same = {
            (entry, key)
            for entry, was in log.entries.items()
            for (key, asked), answer in zip(log.items.items(), was.answers, strict=True)
            if self._items.get(key) == asked and self._hashes.get(entry, {}).get(key) == answer
        }
        return (review for review in log.reviews() if same >= {(review.a, review.item), (review.b, review.item)})

    def teams(self, log: ReviewLog | None) -> dict[str, str]:
        """By the maintainer's word, or else the owner's account. What an entry says of itself counts for nothing."""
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
        return self._owners | {key: entry.owner for key, entry in (log.entries if log else {}).items() if entry.owner}

    def standing(self, log: ReviewLog) -> Iterator[Standing]:
        unchanged, teams = self.unchanged(log), self.teams(log)
        items = {key for key, asked in log.items.items() if self._items.get(key) == asked}
        for review in log.reviews():
            item, reviewer, a, b, _ = review
            if item in items and all(entry in unchanged and item in self.answers[entry] for entry in (a, b)):
                yield Standing(review, teams[a] == teams.get(reviewer), teams[b] == teams.get(reviewer))

    def reviewing_teams(self) -> set[str]:
        """Of the entries that have reviewed, or are named to."""
        logs = kept_logs(self.benchmark, REVIEWS)
        named = [(self.teams(logs.get(LIVE)), set(self.benchmark.settings.reviewers))]
        named += [(self.teams(log), {each.reviewer for each in log.sittings}) for log in logs.values()]
        return {teams[name] for teams, names in named for name in names & self.answers.keys()}

    def read(self, path: Path, kind: str) -> list[Review]:
        """Someone else's log. It may call an entry by its folder's name, or by what `submit` would make that of."""
        rows, benchmark = read_rows(path, ReviewRow), self.benchmark
        if not self._known:
            fix = f"Add each model's answers with `proofboard submit FILE --to {benchmark.name}`, and then the log."
            raise InputError(*rows.problems or [Problem(f"{benchmark.reference} has no entries yet", fix, path)])
        problems: dict[object, Problem] = {}
        folders = {entry: entry for entry in self._known}
        reviews = []
        for key, row in rows.by_id.items():
            names = {"reviewer": row.reviewer, "model_a": row.model_a, "model_b": row.model_b}
            for field in list(names)[kind != REVIEWS :]:
                name = names[field] = names[field] if names[field] in folders else slug(names[field])
                if name not in folders and (field, name) not in problems:
                    people = " People's votes go to `proofboard agreement`." * (field == "reviewer")
                    message, fix = f"there is no entry {quoted(name)}", suggestion(name, folders)
                    fix += f" If its answers are not on the board yet, submit them first.{people}"
                    problems[field, name] = Problem(message, fix, path, rows.lines[key], field)
            if names["model_a"] == names["model_b"]:
                problems.setdefault("same", Problem("is model_a too", "Remove it.", path, rows.lines[key], "model_b"))
            if row.id in benchmark.items:
                reviews.append(Review(row.id, names["reviewer"], names["model_a"], names["model_b"], (row.score,)))
            elif row.id not in benchmark.settings.exclude:
                message = f"{benchmark.reference} has no item {quoted(row.id)}"
                problems.setdefault(row.id, Problem(message, "Remove its rows.", path, rows.lines[key], "id"))
        refuse([*rows.problems, *problems.values()])
        if kind != REVIEWS and all(each in folders or slug(each) in folders for each in {r.reviewer for r in reviews}):
            fix = "These are the models' own reviews, which go to `proofboard review --from`. Give people's votes here."
            refuse([Problem("every voter is an entry", fix, path, None, "reviewer")] if reviews else [])
        if not any(review.a in self.answers and review.b in self.answers for review in reviews):
            fix = f"This version has {some(list(self.answers))}." if self.answers else "Submit their answers first."
            raise InputError(Problem("compares no two valid entries", fix, path))
        return reviews


def kept_logs(benchmark: Benchmark, kind: str) -> dict[str, ReviewLog]:
    return {name: ReviewLog.read(path) for name, path in log_files(benchmark.folder, kind).items()}


class Imported(NamedTuple):
    path: Path
    log: ReviewLog
    again: bool
    """It was kept already, and stays as it was."""


def imported(present: Present, path: Path, kind: str, name: str, by: str | None, replace: bool) -> Imported:
    """A file's log, and its place. One that is kept already stays tied to the answers of that day."""
    folder, kept = present.benchmark.folder / kind, kept_logs(present.benchmark, kind)
    log = present.log("an unnamed source", present.read(path, kind))
    name = next((other for other, each in kept.items() if each.sittings == log.sittings), name)
    if (before := kept.get(name)) and not replace:
        if before.sittings != log.sittings:
            fix = "Rename your file to keep both, or pass --replace."
            raise InputError(Problem(f"holds other {kind} of this name", fix, folder / f"{name}.json"))
        log = before
    for other, old in kept.items() if not (before or replace) else ():
        if copied := _repeated(old, log, present.changed(old)):
            message = f"mostly repeats what {kind}/{other}.json says of earlier answers of {some(copied)}"
            raise InputError(Problem(message, "If it really is about today's answers, pass --replace.", path))
    credit = (by or "").strip() or (before or log).by
    return Imported(folder / f"{name}.json", log.model_copy(update={"by": credit}), log is before)


def _repeated(old: ReviewLog, new: ReviewLog, entries: set[str]) -> list[str]:
    """Those of the entries of which the two logs say nearly the same, though either may have more rows."""
    found = []
    for entry in sorted(entries):
        then, now = ({review for review in log.reviews() if entry in (review.a, review.b)} for log in (old, new))
        if len(then & now) > _MOSTLY * min(len(then), len(now)):
            found.append(entry)
    return found
