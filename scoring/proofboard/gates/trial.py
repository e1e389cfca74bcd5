"""Takes one item through the gates: says which queries it still needs, and what the replies make of it.

The gates follow CiteVQA (arXiv 2605.12882) and WildTrace (arXiv 2607.09328), and their exact rules are ours. run.py
gets the replies.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, get_args

from proofboard.board.benchmark import Item
from proofboard.gates.clues import Sources
from proofboard.problems import quoted
from proofboard.queries import PASS, PASS_MARK, Query, ReadingQuery, Seen, SupportQuery, mean_score
from proofboard.tasks.abilities import Clue, Gates, Probes
from proofboard.tasks.contract import AnyTask

Gate = Literal["known", "unanswerable", "shortcut", "spare-clue", "ungrounded"]
Outcome = Gate | Literal["sound", "untested"]
GATES: tuple[Gate, ...] = get_args(Gate)
"""In the order in which an item meets them. Its outcome is the first that it fails."""
OUTCOMES: tuple[Outcome, ...] = (*GATES, "sound", "untested")

Subset = frozenset[int]
"""Some of an item's clues, by their positions in the gold."""


@dataclass
class Result:
    """What the replies so far say of one item."""

    outcome: Outcome = "untested"
    reason: str = ""
    """Why it failed its gate, or is untested."""
    crucial: list[bool] | None = None
    """For each clue, whether the reader fails without it. None unless it passes with all and fails with none."""
    readings: dict[Subset, tuple[str, float]] = field(default_factory=dict)
    """The reader's reply to each set of clues, and its score from 0 to 1."""
    waits_for: list[Query] = field(default_factory=list)
    lacks_document: bool = False

    @property
    def is_incomplete(self) -> bool:
        """Whether it is untested through a failure that a later run may get over."""
        return bool(self.waits_for) or self.lacks_document


class Trial:
    """An item with its gold and clues, which a reader tries."""

    def __init__(self, task: AnyTask, item: Item, sources: Sources, as_text: bool) -> None:
        """With `as_text`, a place on a page is shown as its words, and not as a crop."""
        self._item, self._gold, self._sources, self._as_text = item, task.gold[item.id], sources, as_text
        self._probes, self._criteria = Probes.of(task), Gates.of(task).criteria(self._gold)
        self._listed = Gates.of(task).clues(item, self._gold)
        self.clues: Sequence[Clue] = self._listed or ()
        self._order = sources.in_order(item, self.clues)
        # A clue that is listed twice is one clue: leaving out either copy alone would hide nothing.
        firsts: dict[Any, int] = {}
        self._firsts = [
            firsts.setdefault((c.document, c.page, c.box) if c.page else c.text, at) for at, c in enumerate(self.clues)
        ]
        self._all = Subset(self._firsts)
        self._query: Callable[[Subset], ReadingQuery] = cache(self._reading_query)
        self.shown = self._query(self._all).clues
        """All the clues, as the reader gets them."""

    @property
    def hindrance(self) -> str:
        """Why the item cannot be tried, if it cannot. It then takes no reading at all."""
        if self._listed is None:
            return "it is meant to have no answer"
        if not self.clues:
            return "its gold has no clues"
        for clue in self.clues:
            if not self._sources.can_show([clue]):
                return (
                    f"the board lacks the document {quoted(clue.document)}" if clue.document else "a clue has no text"
                )
        return "a place has no words to show with --text" if len(self.shown) < len(self._all) else ""

    def _reading_query(self, subset: Subset) -> ReadingQuery:
        hidden = [self.clues[at] for at in sorted(self._all - subset)]
        shown = (self._sources.shown(self.clues[at], hidden, self._as_text) for at in self._order if at in subset)
        form: Literal["short", "full"] = "short" if self._probes.answer_metric else "full"
        return ReadingQuery(self._item.question, form, self._item.choices, tuple(filter(None, shown)))

    @property
    def _alone(self) -> list[Subset]:
        return [Subset([at]) for at in sorted(self._all)] if len(self._all) > 1 else []

    @property
    def _all_but(self) -> dict[int, Subset]:
        return {at: self._all - {at} for at in sorted(self._all)}

    @property
    def _support_queries(self) -> list[SupportQuery]:
        texts = [clue for clue in self.shown if isinstance(clue, str)]
        return [SupportQuery.of(self._item.question, criterion, texts) for criterion in self._criteria if texts]

    def result(self, seen: Seen) -> Result:
        """The item's outcome by the replies in `seen`. Until they decide it, it is untested and waits for some."""
        result = Result()
        result.outcome, result.reason = self._first_failure(result, seen)
        return result

    def _first_failure(self, result: Result, seen: Seen) -> tuple[Outcome, str]:
        """Goes through the gates in order, and notes in `result` each reading and each query with no reply."""
        waiting: tuple[Outcome, str] = "untested", "a reply is missing"

        def passes(subset: Subset) -> bool:
            return self._passes(subset, result, seen)

        if self.hindrance:
            return "untested", self.hindrance
        if passes(Subset()):
            return "known", "the reader passes with no clue"
        if result.waits_for:
            return waiting
        if not passes(self._all):
            return waiting if result.waits_for else ("unanswerable", "the reader fails with all clues")
        enough = [min(subset) for subset in self._alone if passes(subset)]
        needed = {at: not passes(subset) for at, subset in self._all_but.items()}
        if result.waits_for:
            return waiting
        result.crucial = [needed[first] for first in self._firsts]
        if enough:
            return "shortcut", f"the reader passes with clue {enough[0] + 1} alone"
        if spare := [at for at, clue in enumerate(self.clues) if clue.crucial and not result.crucial[at]]:
            return "spare-clue", f"the reader passes without clue {spare[0] + 1}"
        result.waits_for += [query for query in self._support_queries if query not in seen]
        if result.waits_for:
            return waiting
        if unsupported := [query for query in self._support_queries if mean_score(seen[query]) < PASS]:
            return "ungrounded", f"the clues do not support: {unsupported[0].criterion}"
        return "sound", ""

    def _passes(self, subset: Subset, result: Result, seen: Seen) -> bool:
        """Whether the reader is known to pass with these clues. What it takes to know goes to `result.waits_for`."""
        if (query := self._query(subset)) not in seen:
            result.waits_for.append(query)
            return False
        reply = seen[query][0].texts[0]
        if query.declines(reply):
            result.readings[subset] = reply, 0.0
        elif missing := [each for each in self._probes.closed_book(self._item, self._gold, reply) if each not in seen]:
            result.waits_for += missing
            return False
        if subset not in result.readings:
            result.readings[subset] = reply, self._probes.closed_book_score(self._item, self._gold, reply, seen)
        return round(result.readings[subset][1], 9) >= PASS_MARK

    def most_queries(self, seen: Seen) -> Iterator[Query]:
        """Every query that the item could still need, with a stand-in for each reply that a judge would be shown."""
        if not self.result(seen).waits_for:
            return
        for subset in dict.fromkeys([Subset(), self._all, *self._alone, *self._all_but.values()]):
            yield (query := self._query(subset))
            reply = seen[query][0].texts[0] if query in seen else f"The reply to clues {sorted(subset)}."
            if not query.declines(reply):
                yield from self._probes.closed_book(self._item, self._gold, reply)
        yield from self._support_queries
