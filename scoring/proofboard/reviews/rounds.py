"""Runs a live round: the reviewers that the maintainer names compare answers, and their verdicts become a log.

logs.py ties that log to the answers, and finds later which of its reviews still stand.
"""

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
from proofboard.reviews.logs import LIVE, CurrentAnswers, kept_logs
from proofboard.reviews.reviewer import Reviewer
from proofboard.tasks.pool import PoolTask

_BATCHES = 20
"""How many batches a round's items are asked in.

A cap on spending lets a batch begin only if all of it fits, and the store is put in order after each.
"""


class Panel:
    """The observers of a round: the reviewers, and CLIP."""

    def __init__(self, benchmark: Benchmark, runner: Runner) -> None:
        if not benchmark.settings.reviewers:
            fix = "Add: reviewers: {ENTRY: {model: MODEL, base_url: URL}}. Or import a log with --from."
            raise InputError(benchmark.file.problem(("reviewers",), "a live round needs reviewers", fix))
        images, prompts = Images(benchmark.documents), read_prompts(benchmark.folder)
        self.reviewers = {name: Reviewer(each, prompts, images) for name, each in benchmark.settings.reviewers.items()}
        self._clip, self._runner = Clip(images), runner
        self.causes: list[str] = []
        """Why some replies are missing."""

    def ask(self, queries: Sequence[Query]) -> Seen:
        """Returns the replies that can be had. Why any others are missing is added to `causes`."""
        replies: list[Seen] = []

        def ask(seen: Seen) -> Iterable[Query]:
            replies.append(seen)
            return queries

        try:
            self._runner.collect_replies("review", ask, self._observers, seal=None, skip_blocked=True)
        except ServiceError as error:
            self.causes.append(str(error))
        return replies[-1]

    def _observers(self, query: Query) -> list[Observer]:
        return [self.reviewers[query.reviewer] if isinstance(query, ReviewQuery | QuestionQuery) else self._clip]


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    size = math.ceil(len(items) / _BATCHES) or 1
    return (items[start : start + size] for start in range(0, len(items), size))


class _Match(NamedTuple):
    """A review that is due: one reviewer, one item, and two entries in the order in which they are shown."""

    item: str
    reviewer: str
    a: str
    b: str


@dataclass(frozen=True)
class Round:
    """The outcome of a live round."""

    made: list[Review]
    """The reviews among the entries that lack none."""
    waiting: list[str]
    """The entries that are left out, as some of their reviews could not be had."""
    cause: str
    """Why reviews are missing, if any are."""
    kept: bool
    """Whether the log was written."""
    former: list[Review]
    """The log's reviews by those who are no longer among the reviewers."""


def run_round(
    task: PoolTask[Any, Any, Any], current: CurrentAnswers, runner: Runner, drop_former: bool = False
) -> Round:
    """Has the reviewers compare the drawn pairs of answers, in both orders, and writes the live log anew.

    The log stays as it is if most entries lack reviews, or if an entry would lose the reviews that it has. Reviews by
    former reviewers are carried over, unless `drop_former` is set.
    """
    benchmark, answers = current.benchmark, current.answers
    panel, before = Panel(benchmark, runner), kept_logs(benchmark, REVIEWS).get(LIVE)
    refuse(_reviewer_problem(name, current) for name in panel.reviewers.keys() - answers.keys())
    teams = current.teams(before)
    made: list[Review] = []
    missing: list[_Match] = []
    credits = {name: f"{name} ({reviewer.identity})" for name, reviewer in panel.reviewers.items()}
    # The log has what was paid for, also in a clone that lacks the observations.
    same_reviewers = {name for name, credit in credits.items() if before and f", {credit}, " in f", {before.by}, "}
    reviews = current.of_same_answers(before) if before else ()
    logged = {_Match(*review[:4]): review.verdicts for review in reviews if review.reviewer in same_reviewers}
    for items in batches(list(benchmark.items.values())):
        due = {
            _Match(item.id, name, a, b): task.compare(item, name, answers[a][item.id], answers[b][item.id])
            for item in items
            for pair in draw_pairs(item, answers, teams, benchmark.settings.opponents)
            for a, b in (pair, pair[::-1])
            for name in panel.reviewers
        }
        for match, verdicts in _verdicts(task, panel, due, logged):
            if verdicts is None:
                missing.append(match)
            else:
                made.append(Review(*match, verdicts))

    unchanged = current.unchanged(before) if before else set()
    waiting = _entries_to_leave_out(missing, unchanged)
    made = [review for review in made if waiting.isdisjoint([review.a, review.b])]
    # If most entries lack reviews, the cause is a reviewer or a cap, and what is left is no round.
    most_are_waiting = 2 * len(waiting) > len(answers)
    would_lose_reviews = not waiting.isdisjoint(unchanged)
    kept = bool(made) and not (runner.dry or most_are_waiting or would_lose_reviews)
    standing = current.standing(before) if before else ()
    former = [each.review for each in standing if each.review.reviewer not in panel.reviewers]
    if kept:
        by = list(credits.values())
        if before and not drop_former:
            names = {review.reviewer for review in former}
            by += [credit for credit in before.by.split(", ") if credit.partition(" (")[0] in names]
            made += former
        current.log(", ".join(by), made, before).write(benchmark.folder / REVIEWS / f"{LIVE}.json")
    blocked = "some queries have failed in three runs; `review --unblock` asks them again"
    cause = panel.causes[0] if panel.causes else blocked
    return Round(made, sorted(waiting), cause, kept, former)


def _verdicts(
    task: PoolTask[Any, Any, Any],
    panel: Panel,
    due: Mapping[_Match, Sequence[Query]],
    logged: Mapping[_Match, Verdicts],
) -> Iterator[tuple[_Match, Verdicts | None]]:
    """Yields each match with its verdicts, from the log or else from the panel, and with None if a reply is missing.

    CLIP is free, and the log does not say which model it had, so it is asked anew.
    """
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
        if all(query in seen for query in queries):
            yield match, task.verdicts(queries, seen)
        else:
            yield match, None


def _reviewer_problem(name: str, current: CurrentAnswers) -> Problem:
    if name in current.withdrawn:
        state, fix = "is withdrawn", "Take it out of `reviewers`, or restore its entry."
    else:
        state, fix = "is no valid entry", suggestion(name, current.answers)
    message = f"{quoted(name)} {state}, and a reviewer's weight is its entry's score"
    return current.benchmark.file.problem(("reviewers", name), message, fix)


def draw_pairs(
    item: Item, answers: Mapping[str, Mapping[str, object]], teams: Mapping[str, str], opponents: int
) -> list[tuple[str, str]]:
    """Draws the pairs of entries to compare on an item, about `opponents` for each entry.

    The draw is by a hash, so calls grow with the entries and not their square, and a new entry costs only its own. The
    team that wrote the question is left out.
    """
    askers = {teams.get(name) for name in item.tags.get(ASKED_BY, ())}
    entries = sorted(entry for entry, own in answers.items() if item.id in own and teams[entry] not in askers)
    lots = {pair: int(digest([item.id, *pair])[:8], 16) / 16**8 for pair in itertools.combinations(entries, 2)}
    # In the order of the lots, so that one entry's failures do not come in a row, and stop the others' reviews.
    return [pair for pair in sorted(lots, key=lots.__getitem__) if lots[pair] * (len(answers) - 1) < opponents]


def _entries_to_leave_out(missing: Sequence[_Match], unchanged: set[str]) -> set[str]:
    """Picks entries without which no review is missing, starting with the newcomers that lack most."""
    left_out: set[str] = set()
    while counts := Counter(entry for match in missing for entry in (match.a, match.b)):
        blame = {entry: (entry not in unchanged, count) for entry, count in counts.items()}
        most = max(blame.values())
        left_out |= {entry for entry in blame if blame[entry] == most}
        missing = [match for match in missing if left_out.isdisjoint([match.a, match.b])]
    return left_out
