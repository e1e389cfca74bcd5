"""Counts the calls, tokens and dollars that a run has spent or expects to spend. The caps are in budget.py."""

from dataclasses import dataclass

from proofboard.board.service_settings import Price


@dataclass(frozen=True)
class Usage:
    """What some queries have taken, or would take. Usages add up with `+`."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float | None = 0.0
    """The cost in dollars, or None if some of the calls have no price."""
    checks: int = 0
    """How many free requests go over the network, such as link checks. They do not count as calls."""

    @classmethod
    def of_call(cls, price: Price | None, input_tokens: int, output_tokens: int = 0) -> "Usage":
        usd = (price.input * input_tokens + price.output * output_tokens) / 1e6 if price else None
        return cls(1, input_tokens, output_tokens, usd)

    def __add__(self, other: "Usage") -> "Usage":
        usd = None if self.usd is None or other.usd is None else self.usd + other.usd
        tokens = self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        return Usage(self.calls + other.calls, *tokens, usd, self.checks + other.checks)

    def __str__(self) -> str:
        price = "no price set" if self.usd is None else dollars(self.usd)
        checks = "1 check" if self.checks == 1 else f"{self.checks:,} checks"
        checks += " over the network, at no cost"
        if not self.calls:
            return checks if self.checks else "0 calls"
        calls = "1 call" if self.calls == 1 else f"{self.calls:,} calls"
        calls += f", {self.input_tokens:,} tokens in, {self.output_tokens:,} out, {price}"
        return f"{calls}; {checks}" if self.checks else calls


def dollars(usd: float) -> str:
    """Formats a sum in cents, or a small one to two significant digits."""
    return f"${usd:.2g}" if 0.0001 <= usd < 0.1 else f"${usd:,.2f}"


def rough_tokens(text: str) -> int:
    """Estimates a text's tokens: one for four ASCII characters, and one for each other character."""
    ascii_length = len(text.encode("ascii", "ignore"))
    return -(-ascii_length // 4) + len(text) - ascii_length
