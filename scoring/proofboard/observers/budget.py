"""Says whether a run may spend more, under its caps on dollars and calls. calls.py asks it before each paid call."""

from dataclasses import dataclass, field

from proofboard.board.service_settings import Price
from proofboard.observers.contract import Observer
from proofboard.observers.usage import Usage, dollars
from proofboard.problems import InputError, Problem

ASSUMED_PRICE = Price(input=3, output=15)
"""The price at which a service that has none of its own counts against the cap on an entry."""


def assumed_usd(usage: Usage) -> float:
    """The cost in dollars, with all tokens at the assumed price if some of the calls have no price."""
    priced = Usage.of_call(ASSUMED_PRICE, usage.input_tokens, usage.output_tokens) if usage.usd is None else usage
    return priced.usd or 0


@dataclass
class Budget:
    """A run's caps on spending, and what it has spent."""

    max_usd: float | None = None
    max_calls: int | None = None
    observers: list[Observer] = field(default_factory=list, init=False)
    """The observers that have been asked at its expense."""
    _entry_cap: float | None = field(default=None, init=False)
    """The cap in dollars on the entry in hand, if it has one."""
    _spent_before_entry: float = field(default=0, init=False)

    def begin_entry(self, cap_usd: float) -> None:
        """Starts to cap what the next entry really costs, since an estimate can fall far short if a model reasons."""
        self._entry_cap, self._spent_before_entry = cap_usd, self._assumed_spent

    @property
    def _assumed_spent(self) -> float:
        return sum(assumed_usd(observer.used) for observer in self.observers)

    @property
    def _spent_on_entry(self) -> float:
        return self._assumed_spent - self._spent_before_entry

    @property
    def spent(self) -> Usage:
        return sum((observer.used for observer in self.observers), Usage())

    def __str__(self) -> str:
        spent = self.spent
        caps = []
        if self.max_usd is not None:
            caps.append(f"{dollars(spent.usd or 0)} of {dollars(self.max_usd)}")
        if self.max_calls is not None:
            caps.append(f"{spent.calls:,} of {self.max_calls:,} calls")
        if self._entry_cap is not None:
            caps.append(f"{dollars(self._spent_on_entry)} of {dollars(self._entry_cap)} an entry")
        return f"{' and '.join(caps)} used"

    def allows(self, more: Usage) -> bool:
        """Whether `more` fits within the run's caps, and the entry in hand has not passed its own."""
        if self._entry_cap is not None and self._spent_on_entry > self._entry_cap:
            return False
        total = self.spent + more
        if self.max_usd is not None:
            if total.usd is None:
                fix = "Give each service its `price: {input: ..., output: ...}`, or cap the calls with --max-calls."
                raise InputError(Problem("a cap in dollars needs prices", fix))
            if total.usd > self.max_usd:
                return False
        return self.max_calls is None or total.calls <= self.max_calls
