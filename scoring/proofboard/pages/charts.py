"""Plotly figures. Each repeats a table on the same page, so nothing is lost without JavaScript."""

import html
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from proofboard.score.entries import Entry
from proofboard.standings import display
from proofboard.standings.ranking import Ranking

_SCALE = [[0, "#f4f9fc"], [0.5, "#9cc9e8"], [1, "#4a97d2"]]
"""Light enough throughout for black figures."""


def _label(text: str, width: int) -> str:
    """Plotly renders links and other HTML in labels."""
    lines = textwrap.wrap(text, width, max_lines=3, placeholder="…")
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def heatmap(slices: Mapping[str, Ranking], entries: Sequence[Entry]) -> dict[str, Any]:
    """The ranking metric, by entry and slice."""
    import plotly.graph_objects as go

    scores = [[standings.score(entry.id) for standings in slices.values()] for entry in entries]
    metric = next(iter(slices.values())).metric
    hover = [
        [
            f"{_label(entry.name, 60)}<br>{_label(label, 60)}, {display.counted(standings.items, 'item')}<br>"
            + display.with_interval(score)
            for (label, standings), score in zip(slices.items(), row, strict=True)
        ]
        for entry, row in zip(entries, scores, strict=True)
    ]
    cells = go.Heatmap(
        z=[[100 * score.value if score else None for score in row] for row in scores],
        text=[[display.percent(score.value if score else None) for score in row] for row in scores],
        texttemplate="%{text}",
        textfont={"size": 12, "color": "black"},
        hovertext=hover,
        hoverinfo="text",
        hoverongaps=False,
        colorscale=_SCALE,
        reversescale=not metric.higher_is_better,
        zmin=0,
        zmax=100,
        xgap=2,
        ygap=2,
        colorbar={"title": {"text": _label(metric.title, 24), "side": "right"}, "thickness": 10, "outlinewidth": 0},
    )
    # Axes count positions, so that two entries of one name keep their own rows.
    axis = {
        "showgrid": False,
        "zeroline": False,
        "ticks": "",
        "ticklabelstandoff": 6,
        "automargin": True,
        "fixedrange": True,
    }
    layout = {
        "template": "none",
        "height": 90 + 38 * max(len(entries), 3),
        "margin": {"l": 0, "r": 0, "t": 0, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "xaxis": axis
        | {
            "side": "top",
            "tickangle": 0,
            "tickvals": list(range(len(slices))),
            "ticktext": [_label(s, 14) for s in slices],
        },
        "yaxis": axis
        | {
            "autorange": "reversed",
            "tickvals": list(range(len(entries))),
            "ticktext": [_label(entry.name, 26) for entry in entries],
        },
    }
    figure: dict[str, Any] = go.Figure(cells, layout).to_plotly_json()
    return figure
