"""Link checks as observations."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from proofboard.observers.contract import Observer, Replies
from proofboard.observers.usage import Usage
from proofboard.queries import LinkCheck, LinkQuery, Observation, Query

if TYPE_CHECKING:
    from proofboard.observers.links.checker import Checker


class LinkObserver(Observer):
    name = "the link checker"
    free, metered = False, False

    def __init__(self, reference: str, round: int, earlier: Callable[[], Iterable[Observer]] = tuple) -> None:
        """`earlier` gives the checkers of the rounds before, with the latest first."""
        self._earlier = earlier
        # No hash of our code, as the web of that day cannot be asked again.
        self.identity = f"links.{reference}.round{round}"

    def estimate(self, query: Query) -> Usage:
        return Usage(checks=1)

    def amended(self, reply: Observation, stored: Callable[[Observer], Observation | None]) -> Observation:
        """What we saw live has existed. The new check records that, so no score rests on another round's."""
        check = LinkCheck.of(reply)
        for found in map(stored, self._earlier()) if check.state == "hallucinated" else ():
            if found and (then := LinkCheck.of(found)).state == "live":
                return replace(check, state="stale", last_live=then.checked).observation
        return reply

    @cached_property
    def _checker(self) -> "Checker":
        from proofboard.observers.links.checker import Checker
        from proofboard.observers.links.settings import LinkSettings

        return Checker(LinkSettings.read())

    def observe(self, queries: Iterable[Query]) -> Replies:
        with closing(self._checker.check(query.url for query in queries if isinstance(query, LinkQuery))) as outcomes:
            for url, outcome in outcomes:
                yield LinkQuery(url), outcome.observation if isinstance(outcome, LinkCheck) else outcome
