"""Numbers and users' text as readers see them. Every page, report and export rounds here, and only here."""

import math
import re

from proofboard.standings.ranking import Ranking, Score
from proofboard.standings.sample import Difference
from proofboard.tasks.metric import Measure

NOTHING = "–"

# Everything but letters, digits, spaces, and marks that start no syntax at all, or none after a letter or digit.
_MARKUP = re.compile(r"(?!(?<=[^\W_])[,-]|(?<=[^\W_])(?<!www)\.)(?:[^\w %()'–]|_)", re.IGNORECASE)
_GITHUB_SIGNS = re.compile(r"(?<![A-Za-z0-9])@|@(?=[\w-]*\.)|#|(?<!\w):(?=[\w+-]+:)|\$(?!\d)|(?<=GH)-", re.IGNORECASE)


def percent(share: float | None) -> str:
    return NOTHING if share is None or math.isnan(share) else f"{100 * share:.1f}"


def figure(value: float | None, metric: Measure) -> str:
    """A share as a percentage, and any other value as it is."""
    return percent(value) if metric.is_share or value is None or math.isnan(value) else f"{value:.1f}".replace("-", "−")


def points(difference: float | None) -> str:
    """A signed difference of shares."""
    return _signed(difference, percent(difference and abs(difference)))


def signed(difference: float | None, metric: Measure) -> str:
    return _signed(difference, figure(difference and abs(difference), metric))


def _signed(difference: float | None, text: str) -> str:
    return text if text in (NOTHING, "0.0") else ("+" if difference and difference > 0 else "−") + text


def position(value: float, metric: Measure) -> str:
    """How far along the metric's scale a value lies, in percent."""
    return percent((value - metric.scale[0]) / (metric.scale[1] - metric.scale[0]))


def step(share: float) -> str:
    return f"{100 * share:g} point{'s' * (share > 0.01)}"


def coefficient(value: float | None) -> str:
    """A kappa or a correlation."""
    return NOTHING if value is None else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def interval(score: Score | None) -> str:
    return f"{figure(score.low, score.metric)}–{figure(score.high, score.metric)}" if score else ""


def with_interval(score: Score | None) -> str:
    return f"{figure(score.value, score.metric)} ({interval(score)})" if score else NOTHING


def rank_range(score: Score | None) -> str:
    if score is None:
        return ""
    best, worst = score.rank_range
    return str(best) if best == worst else f"{best}–{worst}"


def paired(difference: Difference, metric: Measure) -> str:
    value, low, high = (signed(each, metric) for each in (difference.value, difference.low, difference.high))
    return f"{value}{' points' * metric.is_share} (95% interval {low} to {high})"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def items_of(standings: Ranking) -> str:
    """ "all 500 items", "the 280 clean items where language is zh"."""
    where = " and ".join(f"{tag} is {value}" for tag, value in standings.slice)
    if standings.split == "all" and not where:
        return f"all {counted(standings.items, 'item')}"
    noun = "item" if standings.split == "all" else f"{standings.split} item"
    return f"the {counted(standings.items, noun)}" + (f" where {where}" if where else "")


def inert(text: str) -> str:
    """Text that neither HTML nor any Markdown extension will act on.

    HTML escaping is not enough: Markdown would still make links, attributes and code fences of it.
    """
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def for_github(text: str) -> str:
    """Inert text in which GitHub finds no mention, issue, address or emoji either.

    It looks for those after it has decoded entities, so a word joiner must break them up. NAME@VERSION stays whole.
    """
    return inert(re.sub(_GITHUB_SIGNS, "\\g<0>\u2060", text))
