"""How much a run may spend."""

from dataclasses import dataclass, field

from proofboard.observers.contract import Observer
from proofboard.observers.usage import Usage, dollars
from proofboard.problems import InputError, Problem


@dataclass
class Budget:
    max_usd: float | None = None
    max_calls: int | None = None
    observers: list[Observer] = field(default_factory=list, init=False)
    """Those that have been asked at its expense."""

    @property
    def spent(self) -> Usage:
        return sum((observer.used for observer in self.observers), Usage())

    def __str__(self) -> str:
        spent = self.spent
        caps = [] if self.max_usd is None else [f"{dollars(spent.usd or 0)} of {dollars(self.max_usd)}"]
        caps += [] if self.max_calls is None else [f"{spent.calls:,} of {self.max_calls:,} calls"]
        return f"{' and '.join(caps)} used"

    def allows(self, more: Usage) -> bool:
        total = self.spent + more
        if self.max_usd is not None:
            if total.usd is None:
                fix = "Give each service its `price: {input: ..., output: ...}`, or cap the calls with --max-calls."
                raise InputError(Problem("a cap in dollars needs prices", fix))
            if total.usd > self.max_usd:
                return False
        return self.max_calls is None or total.calls <= self.max_calls
