"""Makes the parts that the charts' Plotly figures share: labels, series, axes and the layout.

Colours are CSS variables, which site/assets/charts/page.js looks up as it draws.
"""

import html
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from proofboard.language import tr
from proofboard.pages.charts.chart import SeriesStyle
from proofboard.score.entries import Entry
from proofboard.tasks.metric import Measure

Part = dict[str, Any]
"""A part of a Plotly figure, as JSON: a series, an axis or the whole."""

MOST_ROWS = 20
"""The most entries in a figure that gives each a row."""

MUTED, LINE = "var(--pb-muted)", "var(--pb-line)"
_SHAPES = {
    "circle": "●",
    "square": "■",
    "diamond": "◆",
    "triangle-up": "▲",
    "triangle-down": "▼",
    "cross": "✚",
    "star": "★",
    "x": "✖",
}
STYLES = [SeriesStyle(symbol, glyph, f"var(--pb-series-{n})") for n, (symbol, glyph) in enumerate(_SHAPES.items(), 1)]
OTHERS_STYLE = SeriesStyle("circle-open", "○", MUTED)

_AXIS = {
    "zeroline": False,
    "ticks": "",
    "gridcolor": LINE,
    "automargin": True,
    "fixedrange": True,
    "ticklabelstandoff": 6,
}
_MOST_NAMED = 12


def label(text: str, width: int = 40, lines: int = 3) -> str:
    """Wraps a text to at most `lines` lines and escapes it, since Plotly renders links and other HTML in labels."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    width = max(width * len(text) // max(len(text) + wide, 1), 2)
    wrapped = textwrap.wrap(text, width)
    if len(wrapped) > lines:
        # The end is kept, as that is where the names of one family of systems differ.
        rest, end = " ".join(wrapped[lines - 1 :]), max(width // 3, 1)
        wrapped[lines - 1 :] = [rest[: width - 1 - end].rstrip() + "…" + text.rstrip()[-end:].lstrip()]
    return "<br>".join(html.escape(line, quote=False) for line in wrapped)


def hover(*lines: str) -> str:
    """The text of a point's tooltip, without empty lines."""
    return "<br>".join(label(line) for line in lines if line)


def plot_value(value: float, metric: Measure) -> float:
    """A metric's value in the unit that the tables show, which for a share is percent."""
    return round(100 * value if metric.is_share else value, 4)


def marker(style: SeriesStyle, size: int = 10) -> Part:
    return {"symbol": style.symbol, "color": style.colour, "size": size}


def dots(points: Sequence[tuple[Any, float | None, str]], style: SeriesStyle, size: int = 10, **more: Any) -> Part:
    """A series of dots. Each point is x, y, and its tooltip from `hover`."""
    x, y, text = ([point[n] for point in points] for n in range(3))
    series = {"x": x, "y": y, "hovertext": text, "hoverinfo": "text", "marker": marker(style, size)}
    return {"type": "scatter", "mode": "markers", "cliponaxis": False, **series, **more}


def line(x: Sequence[Any], y: Sequence[float | None], colour: str, **style: Any) -> Part:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip", "line": {"color": colour, **style}}


def axis_title(text: str) -> Part:
    return {"title": {"text": label(text), "standoff": 8}}


def score_axis(metric: Measure) -> Part:
    title = tr(metric.title)
    return axis_title(title if metric.higher_is_better else tr("{metric} (lower is better)", metric=title))


def position_axis(texts: Sequence[str]) -> Part:
    """An axis with a text at each whole position, so that two entries of one name keep their own rows."""
    return {"tickvals": list(range(len(texts))), "ticktext": list(texts), "showgrid": False}


def row_axis(names: Sequence[str], width: int = 34) -> Part:
    """A vertical axis with a row for each name, the first at the top."""
    return position_axis([label(name, width, 2) for name in names]) | {"range": [len(names) - 0.5, -0.5]}


def narrow_row_axis(names: Sequence[str]) -> Part:
    """The shorter labels that `row_axis` has on a phone."""
    return {"ticktext": [label(name, 15, 2) for name in names]}


def left_out_note(drawn: Sequence[Entry], listed: int) -> list[str]:
    """A sentence on how many of the entries that are `listed` in its table a figure shows. None if it shows all."""
    if len(drawn) >= listed:
        return []
    return [tr("It shows {shown} of the {all} entries; the table has them all.", shown=len(drawn), all=listed)]


def bar_key(titles: Iterable[str]) -> list[tuple[SeriesStyle, str]]:
    """The key to `stacked_bars`, whose parts are told apart by their order as well as their colour."""
    return [(style._replace(glyph="■"), title) for style, title in zip(STYLES, titles, strict=False)]


def stacked_bars(names: Sequence[str], bars: Mapping[str, Sequence[tuple[float, str]]], axis: str) -> Part:
    """A figure with a bar for each name. `bars` has each part's percentage in each bar, with its tooltip."""
    series = [
        {
            "type": "bar",
            "orientation": "h",
            "x": [round(share, 4) for share, _ in parts],
            "y": list(range(len(names))),
            "hovertext": [text for _, text in parts],
            "hoverinfo": "text",
            "marker": {"color": style.colour, "line": {"color": "var(--md-default-bg-color)", "width": 1}},
        }
        for style, parts in zip(STYLES, bars.values(), strict=False)
    ]
    axes = {"xaxis": axis_title(axis) | {"range": [0, 100]}, "yaxis": row_axis(names)}
    whole = figure(series, 70 + 38 * len(names), narrow={"yaxis": narrow_row_axis(names)}, names=(), **axes)
    whole["layout"] |= {"barmode": "stack", "bargap": 0.35}
    return whole


def figure(
    series: Sequence[Part],
    height: int,
    *,
    narrow: Mapping[str, Part] | None = None,
    names: Sequence[tuple[Any, float, str]] = (),
    **axes: Part,
) -> Part:
    """A whole figure, as the JSON that site/assets/charts/page.js draws.

    `narrow` changes the axes on a phone. `names` label points, the first ones first, wherever there is room.
    """
    layout = {
        "height": height,
        "margin": {"l": 4, "r": 12, "t": 12, "b": 4},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "var(--md-default-bg-color)", "font": {"color": "var(--md-default-fg-color)"}},
        **{name: _AXIS | axis for name, axis in axes.items()},
    }
    named = [{"x": x, "y": y, "text": label(name, 26, 1)} for x, y, name in names[:_MOST_NAMED]]
    return {"data": list(series), "layout": layout, "narrow": narrow or {}, "names": named}
