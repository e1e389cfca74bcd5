"""Formats numbers and users' text for readers. Every page, report and export rounds for display here, and only here.

Scores on sealed gold come already rounded to a coarser step, from publication/sealed.py.
"""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import reduce

from proofboard.language import tr, translation
from proofboard.standings.standings import Ranking, Score
from proofboard.stats.sample import Difference
from proofboard.tasks.metric import Measure

NOTHING = "–"

# Everything but letters, digits, spaces, and marks that start no syntax at all, or none after a letter or digit.
_MARKUP = re.compile(r"(?!(?<=[^\W_])[,-]|(?<=[^\W_])(?<!www)\.)(?:[^\w %()'–]|_)", re.IGNORECASE)
_GITHUB_SIGNS = re.compile(r"(?<![A-Za-z0-9])@|@(?=[\w-]*\.)|#|(?<!\w):(?=[\w+-]+:)|\$(?!\d)|(?<=GH)-", re.IGNORECASE)


def percent(share: float | None) -> str:
    """A share as a percentage with one decimal and no percent sign, or a dash if there is none."""
    return NOTHING if share is None or math.isnan(share) else f"{100 * share:.1f}"


def figure(value: float | None, metric: Measure) -> str:
    """A metric's value with one decimal: a share as a percentage, and any other value on its own scale."""
    if value is None or math.isnan(value):
        return NOTHING
    return percent(value) if metric.is_share else f"{value:.1f}".replace("-", "−")


def points(difference: float | None) -> str:
    """A difference of shares in percentage points, with its sign."""
    return NOTHING if difference is None else _with_sign(difference, percent(abs(difference)))


def signed(difference: float | None, metric: Measure) -> str:
    """A difference on a metric, with its sign unless it rounds to zero."""
    return NOTHING if difference is None else _with_sign(difference, figure(abs(difference), metric))


def _with_sign(difference: float, size: str) -> str:
    if size in (NOTHING, "0.0"):
        return size
    return ("+" if difference > 0 else "−") + size


def dollars(cost: float) -> str:
    """A cost in dollars and cents or, below ten cents, with two significant digits."""
    if cost >= 1e9 or 0 < cost < 1e-6:
        return f"${cost:.2g}"
    decimals = max(2, -int(Decimal(f"{cost:.2g}").as_tuple().exponent)) if cost < 0.1 else 2
    return f"${cost:,.{decimals}f}"


def step(share: float) -> str:
    """The step that sealed scores are rounded to, as in "2 points"."""
    return tr("{n} points", n=f"{100 * share:g}") if share > 0.01 else tr("{n} point", n=f"{100 * share:g}")


def coefficient(value: float | None) -> str:
    """A kappa or a correlation, with two decimals."""
    # Adding 0 turns a negative zero into zero.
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
    """A paired difference with its interval, as in "+1.2 points (95% interval −0.4 to +2.8)"."""
    value, low, high = (signed(each, metric) for each in (difference.value, difference.low, difference.high))
    value = tr("{n} points", n=value) if metric.is_share else value
    return tr("{value} (95% interval {low} to {high})", value=value, low=low, high=high)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun, as in "1,200 items", in the language of the page.

    A catalog translates "{n} items". It needs "{n} item" only if its language has a singular.
    """
    one, many = "{n} " + noun, "{n} " + (plural or noun + "s")
    lacks_singular = translation(one) == one and translation(many) != many
    return translation(one if number == 1 and not lacks_singular else many).replace("{n}", f"{number:,}")


def series(texts: Iterable[str]) -> str:
    """Joins texts with the language's own comma."""
    return reduce(lambda a, b: tr("{a}, {b}", a=a, b=b), list(texts) or [""])


def all_of(texts: Iterable[str]) -> str:
    return reduce(lambda a, b: tr("{a} and {b}", a=a, b=b), list(texts) or [""])


def any_of(texts: Iterable[str]) -> str:
    return reduce(lambda a, b: tr("{a} or {b}", a=a, b=b), list(texts) or [""])


def size_of(standings: Ranking) -> str:
    """How many items some standings rest on, and whether that is too few."""
    items = counted(standings.items, "item")
    if standings.withheld:
        return tr("{items}, too few to show", items=items)
    return tr("{items}, approximate", items=items) if standings.items and standings.approximate else items


def items_of(standings: Ranking) -> str:
    """Names the items of some standings and, if their scores are a mean of parts, those parts."""
    if standings.members:
        benchmarks = counted(len(standings.members), "benchmark")
        return tr("the {items} of {benchmarks}", items=counted(standings.items, "item"), benchmarks=benchmarks)
    items, average = _items(standings), standings.average
    if average is None:
        return items
    facts = {"items": items, "n": average.values, "tag": average.tag}
    if average.lacking:
        total = average.values + average.lacking
        return tr("{items}, averaged over {n} of the {total} values of {tag}", total=total, **facts)
    return tr("{items}, averaged over the {n} values of {tag}", **facts) if average.values > 1 else items


def _items(standings: Ranking) -> str:
    """Names the items of some standings: "all 500 items", or "the 280 clean items where language is zh"."""
    items = counted(standings.items, "item" if standings.split == "all" else f"{standings.split} item")
    if where := all_of(tr("{tag} is {value}", tag=tag, value=value) for tag, value in standings.slice):
        return tr("the {items} where {where}", items=items, where=where)
    return tr("all {items}", items=items) if standings.split == "all" else tr("the {items}", items=items)


def outside_grades(metrics: Iterable[Measure]) -> list[str]:
    """The sentence, if any, that scores were graded elsewhere. It belongs wherever one of these metrics is shown."""
    metrics = list(metrics)
    titles = [tr(metric.title) for metric in metrics if metric.graded_elsewhere]
    if not titles:
        return []
    if len(titles) == len(metrics):
        return [tr("These scores were graded elsewhere, and cannot be recomputed here.")]
    return [tr("Some scores were graded elsewhere, and cannot be recomputed here: {metrics}.", metrics=series(titles))]


def inert(text: str) -> str:
    """Escapes text so that neither HTML nor any Markdown extension will act on it.

    HTML escaping is not enough: Markdown would still make links, attributes and code fences of it.
    """
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def for_github(text: str) -> str:
    """Escapes text as `inert` does, and so that GitHub finds no mention, issue, address or emoji in it.

    GitHub looks for those after it has decoded entities, so a word joiner must break them up. NAME@VERSION stays whole.
    """
    return inert(re.sub(_GITHUB_SIGNS, "\\g<0>\u2060", text))
