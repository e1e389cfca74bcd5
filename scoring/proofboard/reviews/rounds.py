"""A live round: the reviewers that the maintainer names compare answers, and their verdicts become a log."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from proofboard.board.benchmark import Benchmark, Item
from proofboard.board.reviews import ASKED_BY, REVIEWS, Review, Verdicts
from proofboard.files.canonical import digest
from proofboard.observers.chat.wording import read_prompts
from proofboard.observers.contract import Observer
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, quoted, refuse, suggestion
from proofboard.queries import ClipQuery, Observation, Query, QuestionQuery, ReviewQuery, Seen
from proofboard.reviews.clip import Clip
from proofboard.reviews.images import Images
from proofboard.reviews.logs import LIVE, Present, kept_logs
from proofboard.reviews.reviewer import Reviewer
from proofboard.tasks.pool import PoolTask

_BATCHES = 20
"""A cap on spending lets a batch begin only if all of it fits, and the store is put in order after each."""


class Panel:
    """The observers of a round."""

    def __init__(self, benchmark: Benchmark, runner: Runner) -> None:
        if not benchmark.settings.reviewers:
            fix = "Add: reviewers: {ENTRY: {model: MODEL, base_url: URL}}. Or import a log with --from."
            raise InputError(benchmark.file.problem(("reviewers",), "a live round needs reviewers", fix))
        images, prompts = Images(benchmark.documents), read_prompts(benchmark.folder)
        self.reviewers = {name: Reviewer(each, prompts, images) for name, each in benchmark.settings.reviewers.items()}
        self._clip, self._desk = Clip(images), runner
        self.causes: list[str] = []
        """Why some replies are missing."""

    def ask(self, queries: Sequence[Query]) -> Seen:
        """The replies that can be had, though others may fail."""
        replies: list[Seen] = []

        def ask(seen: Seen) -> Iterable[Query]:
            replies.append(seen)
            return queries

        try:
            self._desk.settle("review", ask, self._observers, seal=None, skip_blocked=True)
        except ServiceError as error:
            self.causes.append(str(error))
        return replies[-1]

    def _observers(self, query: Query) -> list[Observer]:
        return [self.reviewers[query.reviewer] if isinstance(query, ReviewQuery | QuestionQuery) else self._clip]


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    size = math.ceil(len(items) / _BATCHES) or 1
    return (items[start : start + size] for start in range(0, len(items), size))


class _Match(NamedTuple):
    item: str
    reviewer: str
    a: str
    b: str


@dataclass(frozen=True)
class Round:
    made: list[Review]
    """Among the entries that lack none."""
    waiting: list[str]
    """The entries that are left out, as some of their reviews could not be had."""
    cause: str
    kept: bool
    former: list[Review]
    """The log's reviews by those who are no longer among the reviewers."""


def run_round(task: PoolTask[Any, Any, Any], present: Present, runner: Runner, drop_former: bool = False) -> Round:
    """Writes the log anew, unless that would take from an entry the reviews that it has."""
    benchmark, answers = present.benchmark, present.answers
    panel, before = Panel(benchmark, runner), kept_logs(benchmark, REVIEWS).get(LIVE)
    refuse(_unfit(name, present) for name in panel.reviewers.keys() - answers.keys())
    teams, made, missing = present.teams(before), list[Review](), list[_Match]()
    credits = {name: f"{name} ({reviewer.identity})" for name, reviewer in panel.reviewers.items()}
    # The log has what was paid for, also in a clone that lacks the observations.
    same = {name for name, credit in credits.items() if before and f", {credit}, " in f", {before.by}, "}
    reviews = present.of_same_answers(before) if before else ()
    logged = {_Match(*review[:4]): review.verdicts for review in reviews if review.reviewer in same}
    for items in batches(list(benchmark.items.values())):
        due = {
            _Match(item.id, name, a, b): task.compare(item, name, answers[a][item.id], answers[b][item.id])
            for item in items
            for pair in pairs(item, answers, teams, benchmark.settings.opponents)
            for a, b in (pair, pair[::-1])
            for name in panel.reviewers
        }
        for match, verdicts in _verdicts(task, panel, due, logged):
            if verdicts is None:
                missing.append(match)
            else:
                made.append(Review(*match, verdicts))

    settled = present.unchanged(before) if before else set()
    waiting = _at_fault(missing, settled)
    made = [review for review in made if waiting.isdisjoint([review.a, review.b])]
    # If most entries lack reviews, the cause is a reviewer or a cap, and what is left is no round.
    kept = bool(made) and not runner.dry and 2 * len(waiting) <= len(answers) and not waiting & settled
    standing = present.standing(before) if before else ()
    former = [each.review for each in standing if each.review.reviewer not in panel.reviewers]
    if kept:
        by = list(credits.values())
        if before and not drop_former:
            names = {review.reviewer for review in former}
            by += [credit for credit in before.by.split(", ") if credit.partition(" (")[0] in names]
            made += former
        present.log(", ".join(by), made, before).write(benchmark.folder / REVIEWS / f"{LIVE}.json")
    blocked = "some queries have failed in three runs; `review --unblock` asks them again"
    return Round(made, sorted(waiting), next(iter(panel.causes), blocked), kept, former)


def _verdicts(
    task: PoolTask[Any, Any, Any],
    panel: Panel,
    due: Mapping[_Match, Sequence[Query]],
    logged: Mapping[_Match, Verdicts],
) -> Iterator[tuple[_Match, Verdicts | None]]:
    """None where a reply is missing. CLIP is free, and the log does not say which one it had, so it is asked anew."""
    asked, known = dict[_Match, Sequence[Query]](), dict[Query, tuple[Observation, ...]]()
    for match, queries in due.items():
        if match in logged and not any(isinstance(query, ClipQuery) for query in queries):
            yield match, logged[match]
        elif queries:
            asked[match] = queries
            if match in logged and isinstance(queries[0], ReviewQuery):
                known[queries[0]] = (Observation(texts=tuple(map(str, logged[match][:2]))),)
    seen = {**panel.ask([query for queries in asked.values() for query in queries if query not in known]), **known}
    for match, queries in asked.items():
        yield match, task.verdicts(queries, seen) if all(query in seen for query in queries) else None


def _unfit(name: str, present: Present) -> Problem:
    if name in present.withdrawn:
        state, fix = "is withdrawn", "Take it out of `reviewers`, or restore its entry."
    else:
        state, fix = "is no valid entry", suggestion(name, present.answers)
    message = f"{quoted(name)} {state}, and a reviewer's weight is its entry's score"
    return present.benchmark.file.problem(("reviewers", name), message, fix)


def pairs(
    item: Item, answers: Mapping[str, Mapping[str, object]], teams: Mapping[str, str], opponents: int
) -> list[tuple[str, str]]:
    """Drawn by a hash, so calls grow with the entries and not their square, and a new entry costs only its own."""
    askers = {teams.get(name) for name in item.tags.get(ASKED_BY, ())}
    entries = sorted(entry for entry, own in answers.items() if item.id in own and teams[entry] not in askers)
    lots = {pair: int(digest([item.id, *pair])[:8], 16) / 16**8 for pair in itertools.combinations(entries, 2)}
    # In the order of the lots, so that one entry's failures do not come in a row, and stop the others' reviews.
    return [pair for pair in sorted(lots, key=lots.__getitem__) if lots[pair] * (len(answers) - 1) < opponents]


def _at_fault(missing: Sequence[_Match], settled: set[str]) -> set[str]:
    """Entries without which no review is missing, starting with the newcomers that lack most."""
    found: set[str] = set()
    while counts := Counter(entry for match in missing for entry in (match.a, match.b)):
        blame = {entry: (entry not in settled, count) for entry, count in counts.items()}
        most = max(blame.values())
        found |= {entry for entry in blame if blame[entry] == most}
        missing = [match for match in missing if found.isdisjoint([match.a, match.b])]
    return found
