"""Calls, tokens and dollars: those that a run has spent, and those that it expects to."""

from dataclasses import dataclass

from proofboard.board.service_settings import Price


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float | None = 0.0
    """None if some of it has no price."""
    checks: int = 0
    """Those that need the network and cost nothing. They are no calls."""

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
        checks = f"{self.checks:,} check{'s' * (self.checks != 1)} over the network, at no cost"
        if not self.calls:
            return checks if self.checks else "0 calls"
        calls = "1 call" if self.calls == 1 else f"{self.calls:,} calls"
        return f"{calls}, {self.input_tokens:,} tokens in, {self.output_tokens:,} out, {price}" + (
            f"; {checks}" * bool(self.checks)
        )


def dollars(usd: float) -> str:
    return f"${usd:.2g}" if 0.0001 <= usd < 0.1 else f"${usd:,.2f}"


def rough_tokens(text: str) -> int:
    """Four ASCII characters to a token, and one for any other."""
    plain = len(text.encode("ascii", "ignore"))
    return -(-plain // 4) + len(text) - plain
