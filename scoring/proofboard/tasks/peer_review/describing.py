"""One answer, for the item explorer. Like the win rate, it goes by all reviews."""

import math
from collections.abc import Iterator, Mapping, Sequence

from proofboard.language import tr
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text
from proofboard.tasks.outcomes import Outcome
from proofboard.tasks.peer_review.metrics import MET, WON


def outcomes() -> list[Outcome]:
    return [
        Outcome("won", tr("Mostly won"), "right"),
        Outcome("even", tr("Even"), "partly"),
        Outcome("lost", tr("Mostly lost"), "wrong"),
        Outcome("unreviewed", tr("Not reviewed"), "neutral"),
    ]


def outcome(statistics: Mapping[str, float]) -> str:
    won, met = statistics[WON], statistics[MET]
    return "unreviewed" if not met else "even" if math.isclose(2 * won, met) else "won" if 2 * won > met else "lost"


def described(answer: str, against: Mapping[str, Sequence[float]]) -> Iterator[Block]:
    known = {each.name: each for each in outcomes()}

    def row(opponent: str, won: float, met: float) -> Decision:
        fared = known[outcome({WON: won, MET: met})]
        tally = tr("wins: {won} of {reviews}", won=f"{round(won, 2):g}", reviews=f"{met:g}")
        return Decision(opponent, [Ruling(tally, fared.title, {"right": True, "wrong": False}.get(fared.merit))])

    yield Text(tr("Answer"), answer)
    if against:
        rows = [row(opponent, *tally) for opponent, tally in sorted(against.items())]
        yield Decisions(tr("Reviews against each entry (a tie counts half)"), rows)
