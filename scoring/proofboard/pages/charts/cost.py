"""Charts each entry's score against its declared cost, with the Pareto front."""

import math
from collections.abc import Callable, Iterator, Sequence

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell, score_text
from proofboard.pages.charts.figures import OTHERS_STYLE, STYLES, Part, hover, plot_value
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry
from proofboard.text import display
from proofboard.text.display import NOTHING, with_interval
from proofboard.text.findings import name_of


def charts(view: VersionView) -> Iterator[Chart]:
    ranking, metric = view.ranking, view.ranking.metric
    scores = {entry: score for entry in ranking.ranked if (score := ranking.score(entry.id))}
    costs = {
        entry: cost
        for entry in scores
        if entry.submission and (cost := entry.submission.cost_usd) is not None and math.isfinite(cost)
    }
    if len(set(costs.values())) < 2:
        return
    front: list[Entry] = []
    for entry in sorted(costs, key=lambda entry: (costs[entry], scores[entry].rank)):
        if not front:
            front.append(entry)
            continue
        rank, last = scores[entry].rank, front[-1]
        is_tied = rank == scores[last].rank and costs[entry] == costs[last]
        if is_tied or rank < scores[last].rank:
            front.append(entry)

    def facts(entry: Entry) -> dict[str, str]:
        return {"name": name_of(entry), "value": score_text(scores[entry]), "cost": dollars(costs[entry])}

    def on_front(entry: Entry) -> str:
        if entry not in costs:
            return NOTHING
        return tr("yes") if entry in front else tr("no")

    best = next(entry for entry in front if scores[entry].rank == scores[front[-1]].rank)
    answer = [tr("Of the entries that declare a cost, {name} scores best: {value} for {cost}.", **facts(best))]
    if close := [e for e in front if costs[e] < costs[best] and not ranking.differ(best.id, e.id)]:
        answer.append(tr("{name} cannot be told apart from it, with {value} for {cost}.", **facts(close[0])))

    place, axis = _cost_axis(list(costs.values()))
    points = {
        entry: (
            place(cost),
            plot_value(scores[entry].value, metric),
            hover(entry.name, f"{tr(metric.title)} {with_interval(scores[entry])}", dollars(cost)),
        )
        for entry, cost in costs.items()
    }
    rest = [entry for entry in costs if entry not in front]
    named = [*front[::-1], *rest] if len(rest) < 50 else front[::-1][:6]
    note = [tr("Teams declare their own costs, and nobody checks them.")]
    if missing := len(scores) - len(costs):
        note.append(tr("No cost is declared for {count} of the {all} entries.", count=missing, all=len(scores)))
    steps = {"color": STYLES[0].colour, "width": 1.5, "shape": "hv"}
    yield Chart(
        id="cost",
        question=tr("What does a better score cost?"),
        answer=answer,
        note=note,
        figure=figures.figure(
            [
                figures.dots([points[entry] for entry in rest], OTHERS_STYLE, 8 if len(rest) < 50 else 5),
                figures.dots([points[entry] for entry in front], STYLES[0], mode="lines+markers", line=steps),
            ],
            400,
            names=[(*points[entry][:2], entry.name) for entry in named],
            xaxis=axis,
            yaxis=figures.score_axis(metric),
        ),
        key=[(STYLES[0], tr("Pareto front: nothing as cheap scores better")), (OTHERS_STYLE, tr("Other entries"))],
        columns=[TableCell(tr(metric.title)), TableCell(tr("Declared cost")), TableCell(tr("On the Pareto front"))],
        rows=[
            (
                entry,
                [
                    TableCell.of(score),
                    TableCell(dollars(costs[entry]) if entry in costs else NOTHING),
                    TableCell(on_front(entry)),
                ],
            )
            for entry, score in scores.items()
        ],
    )


def dollars(cost: float) -> str:
    return display.dollars(cost).removesuffix(".00")


def _cost_axis(costs: Sequence[float]) -> tuple[Callable[[float], float], Part]:
    """A function that places a cost on a scale of powers of ten, and the axis of that scale.

    Such a scale has no zero, so free entries stand a step to its left.
    """
    powers = [math.log10(cost) for cost in costs if cost]
    first, last = math.floor(min(powers)), min(math.ceil(max(powers)), 308)
    step = 1 + (last - first) // 6
    ticks = {power: dollars(10.0**power) for power in range(first, last + 1, step)}
    if len(powers) < len(costs):
        ticks = {first - step: dollars(0)} | ticks
    ends = [min(ticks) - 0.2 * step, max(last, *powers) + 0.2 * step]
    axis = {"tickvals": list(ticks), "ticktext": list(ticks.values()), "range": ends}
    return (
        lambda cost: round(math.log10(cost), 4) if cost else first - step,
        axis | figures.axis_title(tr("Declared cost (log scale)")),
    )
