"""One answer, for the item explorer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofboard.language import tr
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text
from proofboard.tasks.outcomes import Outcome


def outcomes() -> list[Outcome]:
    return [
        Outcome("sound", tr("Sound"), "right"),
        Outcome("too-few", tr("Too few live URLs"), "wrong"),
        Outcome("hallucinated", tr("Hallucinated URL"), "wrong"),
    ]


def outcome(statistics: Mapping[str, float]) -> str:
    return "sound" if statistics["sound"] else "hallucinated" if statistics["hallucinated"] else "too-few"


def described(answer: str, urls: Sequence[Mapping[str, Any]]) -> Iterator[Block]:
    """The worst URLs come first, since a long list is cut short."""
    states = {
        "hallucinated": (tr("Hallucinated"), False),
        "stale": (tr("Stale"), False),
        "unknown": (tr("Unknown"), None),
        "live": (tr("Live"), True),
    }

    def row(url: Mapping[str, Any]) -> Decision:
        title, good = states[url["state"]]
        more = ""
        if "archived" in url:
            more = tr("Archived at {url}", url=url["archived"])
        elif "last_live" in url:
            more = tr("Live on {date}", date=url["last_live"])
        elif "final" in url:
            more = tr("Redirects to {url}", url=url["final"])
        note = tr("Cited in too many answers to count") if url.get("repeated") else ""
        check = f"{tr(url.get('reason', ''))} · {url['checked']}"
        return Decision(url["url"], [Ruling(check, title, good, more)], note)

    yield Text(tr("Answer"), answer)
    if urls:
        yield Decisions(tr("Cited URLs"), [row(url) for url in sorted(urls, key=lambda u: [*states].index(u["state"]))])
    else:
        yield Text(tr("Cited URLs"), tr("It cites no URL."))
