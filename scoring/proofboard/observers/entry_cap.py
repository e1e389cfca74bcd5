"""Keeps any one entry from costing more than the board's cap, in the workflows, which run with nobody watching."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from proofboard.board.layout import CONFIG
from proofboard.board.seal import Seal
from proofboard.observers.budget import assumed_usd
from proofboard.observers.contract import Observer
from proofboard.observers.runner import Runner
from proofboard.observers.usage import Usage, dollars
from proofboard.problems import ServiceError
from proofboard.queries import Query, Seen


class CostError(ServiceError):
    """An entry is not begun, as judging it would pass the cap."""


@dataclass
class CappedRunner(Runner):
    """A runner that raises `CostError` before it asks anything that would take an entry past `cap_usd`."""

    cap_usd: float = 0

    def collect_replies(
        self,
        label: str,
        ask: Callable[[Seen], Iterable[Query]],
        observers: Callable[[Query], Sequence[Observer]],
        *,
        seal: Seal | None,
        **options: Any,
    ) -> Seen:
        """Gets the replies as `Runner` does, but first checks their estimated cost against the cap.

        All that is due counts, whichever shard would ask it. What is stored costs nothing.
        """
        stores, counted, due = self.stores(seal), set[Query](), list[Usage]()

        def within_cap(seen: Seen) -> Iterable[Query]:
            queries = dict.fromkeys(ask(seen))
            for query in queries.keys() - counted:
                keys = {each: self._choose_key(each, query) for each in observers(query) if each.metered}
                due.extend(each.estimate(query) for each, key in keys.items() if not any(s.has(key) for s in stores))
            counted.update(queries)
            if (usd := sum(map(assumed_usd, due))) > self.cap_usd:
                total = sum(due, Usage())
                cost = f"about {total}"
                if total.usd is None:
                    cost += f" (counted as {dollars(usd)})"
                raise CostError(
                    f"judging it would take {'a sum' if seal else cost + ', which is'} past the cap of "
                    f"{dollars(self.cap_usd)} for one entry; a maintainer can raise entry_cap_usd in {CONFIG}"
                )
            return queries

        if self.budget:
            self.budget.begin_entry(self.cap_usd)
        return super().collect_replies(label, within_cap, observers, seal=seal, **options)
