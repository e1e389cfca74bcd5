"""Makes an observer of the link checker (checker.py), so that its checks are stored like any other observation."""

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
    from proofboard.observers.links.settings import LinkSettings


class LinkObserver(Observer):
    """One round of link checks for the version `reference`. Each round has its own keys, and so checks anew."""

    name = "the link checker"
    free, metered = False, False

    def __init__(
        self,
        reference: str,
        round: int,
        earlier: Callable[[], Iterable[Observer]] = tuple,
        settings: "LinkSettings | None" = None,
    ) -> None:
        """`earlier` gives the checkers of the rounds before, latest first. `settings` replace the environment's."""
        self._earlier, self._settings = earlier, settings
        # The identity holds no hash of our code, as the web of that day cannot be asked again.
        self.identity = f"links.{reference}.round{round}"

    def estimate(self, query: Query) -> Usage:
        return Usage(checks=1)

    def amended(self, reply: Observation, stored: Callable[[Observer], Observation | None]) -> Observation:
        """Turns "hallucinated" into "stale" if an earlier round saw the URL live, since it has then existed.

        The new check records that, so no score rests on another round's.
        """
        check = LinkCheck.of(reply)
        if check.state != "hallucinated":
            return reply
        for observation in map(stored, self._earlier()):
            if not observation:
                continue
            earlier = LinkCheck.of(observation)
            if earlier.state == "live":
                return replace(check, state="stale", last_live=earlier.checked).observation
        return reply

    @cached_property
    def _checker(self) -> "Checker":
        from proofboard.observers.links.checker import Checker
        from proofboard.observers.links.settings import LinkSettings

        return Checker(self._settings or LinkSettings.read())

    def observe(self, queries: Iterable[Query]) -> Replies:
        with closing(self._checker.check(query.url for query in queries if isinstance(query, LinkQuery))) as outcomes:
            for url, outcome in outcomes:
                yield LinkQuery(url), outcome.observation if isinstance(outcome, LinkCheck) else outcome
