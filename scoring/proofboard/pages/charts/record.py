"""Charts the best score over time, by the day when each entry's predictions were first seen."""

from collections.abc import Iterator
from datetime import UTC, timedelta

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell, score_text
from proofboard.pages.charts.figures import OTHERS_STYLE, STYLES, hover, plot_value
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry
from proofboard.text.display import with_interval
from proofboard.text.findings import name_of


def charts(view: VersionView) -> Iterator[Chart]:
    ranking, metric = view.ranking, view.ranking.metric
    scores = {entry: score for entry in ranking.ranked if (score := ranking.score(entry.id))}
    times = {entry: entry.first_seen.astimezone(UTC) for entry in scores if entry.first_seen}
    # Entries that came together, as those of a new board do, are in an order that means nothing.
    if not times or max(times.values()) - min(times.values()) < timedelta(days=1):
        return
    days = {entry: time.date().isoformat() for entry, time in times.items()}
    entries = sorted(days, key=lambda entry: (days[entry], scores[entry].rank, times[entry]))
    records: list[Entry] = []
    for entry in entries:
        if not records or scores[entry].rank < scores[records[-1]].rank:
            records.append(entry)

    def facts(entry: Entry) -> dict[str, str]:
        return {"name": name_of(entry), "value": score_text(scores[entry]), "day": days[entry]}

    answer = [tr("{name} has held the record since {day}, with {value}.", **facts(records[-1]))]
    if len(records) > 1:
        answer.append(tr("On {day} it stood at {value}.", **facts(records[0])))
    points = {
        entry: (
            days[entry],
            plot_value(scores[entry].value, metric),
            hover(entry.name, f"{tr(metric.title)} {with_interval(scores[entry])}", days[entry]),
        )
        for entry in entries
    }
    rest = [entry for entry in entries if entry not in records]
    x, y = [points[entry][0] for entry in records], [points[entry][1] for entry in records]
    few_days = max(times.values()) - min(times.values()) < timedelta(days=5)
    yield Chart(
        id="record",
        question=tr("How has the best score moved?"),
        answer=answer,
        note=[tr("Each entry stands at the day when its present predictions were first seen.")],
        figure=figures.figure(
            [
                figures.line([*x, days[entries[-1]]], [*y, y[-1]], STYLES[0].colour, width=1.5, shape="hv"),
                figures.dots([points[entry] for entry in rest], OTHERS_STYLE, 8 if len(rest) < 50 else 5),
                figures.dots([points[entry] for entry in records], STYLES[0]),
            ],
            360,
            names=[(*points[entry][:2], entry.name) for entry in records[::-1][:5]],
            xaxis={"type": "date", "tickformat": "%Y-%m-%d", "nticks": 5} | ({"dtick": 86_400_000} if few_days else {}),
            yaxis=figures.score_axis(metric),
        ),
        key=[(STYLES[0], tr("Set a record")), (OTHERS_STYLE, tr("Other entries"))],
        columns=[TableCell(tr("First seen")), TableCell(tr(metric.title)), TableCell(tr("Set a record"))],
        rows=[
            (
                entry,
                [
                    TableCell(days[entry]),
                    TableCell.of(scores[entry]),
                    TableCell(tr("yes") if entry in records else tr("no")),
                ],
            )
            for entry in entries
        ],
    )
