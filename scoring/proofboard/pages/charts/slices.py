"""Charts the entries by slice, as a heatmap and as a profile of the best few.

Both show the first breakdown that has two or more ranked slices: that by geometry, where the items have one.
"""

from collections.abc import Iterator, Mapping

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell, score_text
from proofboard.pages.charts.figures import LINE, MOST_ROWS, STYLES, hover, label, plot_value
from proofboard.pages.leads import leader_by_slice, strengths
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking
from proofboard.text.display import counted, with_interval

Slices = Mapping[str, Ranking]

_PROFILE_ENTRIES = 3
_PHONE_COLUMNS = 7
"""The columns that a phone has room for."""


def charts(view: VersionView) -> Iterator[Chart]:
    for breakdown in view.breakdowns:
        on_split = breakdown.by_split.get(view.ranking.split, {})
        slices = {name: each for name, each in on_split.items() if each.ranked}
        if len(slices) > 1 and view.ranking.ranked:
            yield _heatmap(view.ranking, slices, tr(breakdown.title))
            yield _profile(view.ranking, slices, tr(breakdown.title))
            return


def _hover(entry: Entry, name: str, standings: Ranking) -> str:
    return hover(entry.name, f"{name} ({counted(standings.items, 'item')})", with_interval(standings.score(entry.id)))


def _table(entries: list[Entry], slices: Slices) -> tuple[list[TableCell], list[tuple[Entry, list[TableCell]]]]:
    columns = [TableCell(name, counted(each.items, "item")) for name, each in slices.items()]
    return columns, [(entry, [TableCell.of(each.score(entry.id)) for each in slices.values()]) for entry in entries]


def _heatmap(ranking: Ranking, slices: Slices, tag: str) -> Chart:
    metric, entries = ranking.metric, ranking.ranked[:MOST_ROWS]
    scores = [[each.score(entry.id) for each in slices.values()] for entry in entries]
    cells = {
        "type": "heatmap",
        "z": [[plot_value(score.value, metric) if score else None for score in row] for row in scores],
        "text": [[score_text(score) for score in row] for row in scores],
        "texttemplate": "%{text}",
        "textfont": {"size": 11, "color": "var(--pb-heat-text)"},
        "hovertext": [[_hover(entry, *each) for each in slices.items()] for entry in entries],
        "hoverinfo": "text",
        "hoverongaps": False,
        "colorscale": [[0, "var(--pb-heat-worst)"], [1, "var(--pb-heat-best)"]],
        "reversescale": not metric.higher_is_better,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    names, slanted = [entry.name for entry in entries], {"tickangle": -55, "ticklabeloverflow": "allow"}
    across = figures.position_axis([label(name, 14, 2) for name in slices]) | {"side": "top", "tickangle": 0}
    columns, rows = _table(ranking.ranked, slices)
    return Chart(
        id="heatmap",
        question=tr("Does the leader lead for every {tag}?", tag=tag)
        if len(entries) > 1
        else tr("How does the only ranked entry score for each {tag}?", tag=tag),
        answer=list(leader_by_slice(entries[0], slices)) if len(entries) > 1 else strengths(entries[0], slices),
        note=[
            tr("{metric} in each slice. The stronger the colour, the better.", metric=tr(metric.title)),
            *figures.left_out_note(entries, len(ranking.ranked)),
            *([tr("On a narrow screen it scrolls sideways.")] if len(slices) > _PHONE_COLUMNS else []),
        ],
        figure=figures.figure(
            [cells],
            90 + 34 * len(entries),
            xaxis=across | (slanted if len(slices) > _PHONE_COLUMNS else {}),
            yaxis=figures.row_axis(names),
            narrow={"yaxis": figures.narrow_row_axis(names), "xaxis": {"tickangle": -90} if len(slices) > 2 else {}},
        ),
        columns=columns,
        rows=rows,
        least_width=120 + 31 * len(slices),
    )


def _profile(ranking: Ranking, slices: Slices, tag: str) -> Chart:
    metric, entries = ranking.metric, ranking.ranked[:_PROFILE_ENTRIES]
    series = []
    for n, (entry, style) in enumerate(zip(entries, STYLES, strict=False)):
        scored = [
            (score, row + (n - (len(entries) - 1) / 2) * 0.22, _hover(entry, name, each))
            for row, (name, each) in enumerate(slices.items())
            if (score := each.score(entry.id))
        ]
        whiskers = {
            "array": [plot_value(score.high - score.value, metric) for score, _, _ in scored],
            "arrayminus": [plot_value(score.value - score.low, metric) for score, _, _ in scored],
            "color": style.colour,
            "thickness": 1,
            "width": 0,
        }
        points = [(plot_value(score.value, metric), y, text) for score, y, text in scored]
        series.append(figures.dots(points, style, 9, error_x=whiskers))
    between = {"tickvals": [row + 0.5 for row in range(len(slices) - 1)], "showgrid": True, "gridcolor": LINE}
    columns, rows = _table(entries, slices)
    return Chart(
        id="profile",
        question=tr("Where are the best entries strong, and where weak?"),
        answer=strengths(entries[0], slices),
        note=[tr("{metric} by {tag}, with 95% intervals.", metric=tr(metric.title), tag=tag)],
        figure=figures.figure(
            series,
            70 + 50 * len(slices),
            xaxis=figures.score_axis(metric),
            yaxis=figures.row_axis(list(slices)) | {"minor": between},
            narrow={"yaxis": figures.narrow_row_axis(list(slices))},
        ),
        key=[(style, entry.name) for entry, style in zip(entries, STYLES, strict=False)],
        columns=columns,
        rows=rows,
    )
