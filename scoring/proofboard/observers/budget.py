"""How much a run may spend."""

from dataclasses import dataclass, field

from proofboard.board.service_settings import Price
from proofboard.observers.contract import Observer
from proofboard.observers.usage import Usage, dollars
from proofboard.problems import InputError, Problem

ASSUMED = Price(input=3, output=15)
"""For the cap on an entry, where a service has no price of its own."""


def worth(usage: Usage) -> float:
    priced = Usage.of_call(ASSUMED, usage.input_tokens, usage.output_tokens) if usage.usd is None else usage
    return priced.usd or 0


@dataclass
class Budget:
    max_usd: float | None = None
    max_calls: int | None = None
    observers: list[Observer] = field(default_factory=list, init=False)
    """Those that have been asked at its expense."""
    _entry: tuple[float, float] | None = field(default=None, init=False)
    """The cap on the entry in hand, and the worth of what was spent before it."""

    def begin_entry(self, cap_usd: float) -> None:
        """An estimate can fall far short, as for a model that reasons, so what it does cost is watched too."""
        self._entry = cap_usd, self._worth

    @property
    def _worth(self) -> float:
        return sum(worth(observer.used) for observer in self.observers)

    @property
    def spent(self) -> Usage:
        return sum((observer.used for observer in self.observers), Usage())

    def __str__(self) -> str:
        spent = self.spent
        caps = [] if self.max_usd is None else [f"{dollars(spent.usd or 0)} of {dollars(self.max_usd)}"]
        caps += [] if self.max_calls is None else [f"{spent.calls:,} of {self.max_calls:,} calls"]
        caps += (
            [f"{dollars(self._worth - self._entry[1])} of {dollars(self._entry[0])} an entry"] if self._entry else []
        )
        return f"{' and '.join(caps)} used"

    def allows(self, more: Usage) -> bool:
        if self._entry and self._worth - self._entry[1] > self._entry[0]:
            return False
        total = self.spent + more
        if self.max_usd is not None:
            if total.usd is None:
                fix = "Give each service its `price: {input: ..., output: ...}`, or cap the calls with --max-calls."
                raise InputError(Problem("a cap in dollars needs prices", fix))
            if total.usd > self.max_usd:
                return False
        return self.max_calls is None or total.calls <= self.max_calls
