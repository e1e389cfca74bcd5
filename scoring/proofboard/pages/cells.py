"""Writes the HTML of table cells that hold a score. Templates know this module as `cells`.

A large board has a million of them, which Python writes several times faster than a Jinja macro does.
"""

from collections.abc import Sequence

from markupsafe import Markup, escape

from proofboard.language import tr
from proofboard.pages.ranking.columns import Column
from proofboard.standings.standings import Score
from proofboard.text.display import NOTHING, figure, interval, rank_range

_EMPTY = f"<td>{NOTHING}</td>"


def score(own: Score | None, ranks: bool = False) -> Markup:
    """A cell with a score and its interval and, with `ranks`, its rank range."""
    if own is None:
        return Markup(_EMPTY)
    rank = f" · {escape(tr('rank {range}', range=rank_range(own)))}" if ranks else ""
    return Markup(f"<td>{figure(own.value, own.metric)} <small>{interval(own)}{rank}</small></td>")


def value(own: Score | None) -> Markup:
    """A cell with a score alone."""
    return Markup(f"<td>{figure(own.value, own.metric)}</td>" if own else _EMPTY)


def shaded(columns: Sequence[Column], entry: str, intervals: bool = False) -> Markup:
    """An entry's cell in each coloured column. The best score is bold, and one on a small sample is marked."""
    written = []
    for column in columns:
        if (own := column.scores.get(entry)) is None:
            written.append(_EMPTY)
            continue
        kinds = ("pb-heat pb-top" if own.leads else "pb-heat") + (" pb-few" if column.standings.approximate else "")
        small = f" <small>{interval(own)}</small>" if intervals else ""
        value = figure(own.value, own.metric)
        written.append(f'<td class="{kinds}" style="--heat:{column.shades[entry]}">{value}{small}</td>')
    return Markup("".join(written))
