"""The ranking on the clean split, as each contamination test's threshold moves."""

from collections.abc import Iterator, Sequence

from proofboard.contamination.splits import ProbeTest
from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import MARKS, hover
from proofboard.pages.view import VersionView
from proofboard.publication.schema import Sweep
from proofboard.text.display import NOTHING, figure


def charts(view: VersionView) -> Iterator[Chart]:
    if view.contamination is None or len(view.ranking.ranked) < 2:
        return
    for n, test in enumerate(view.contamination.tests, 1):
        sweeps = [each for each in view.contamination.sweeps if each.test == test.name and each.scores]
        if len(sweeps) > 1:
            yield _chart(view, test, sweeps, f"threshold-{n}")


def _chart(view: VersionView, test: ProbeTest, sweeps: Sequence[Sweep], name: str) -> Chart:
    metric, ranked = view.ranking.metric, view.ranking.ranked
    found = {entry: [each.scores.get(entry.id) for each in sweeps] for entry in ranked}
    ranks = {entry: [score and score[1] for score in scores] for entry, scores in found.items()}
    # By its best rank anywhere, so that whoever leads at some threshold is drawn.
    top = set(sorted(ranked, key=lambda entry: min(filter(None, ranks[entry]), default=len(ranked)))[: len(MARKS)])
    entries = [entry for entry in ranked if entry in top]

    if len({each.items for each in sweeps}) == 1:
        answer = [tr("No: every threshold tried leaves the same items clean.")]
    elif all(len(set(own)) == 1 for own in ranks.values()):
        answer = [tr("No: the order is the same at every threshold tried.")]
    elif always := [entry for entry in ranked if set(ranks[entry]) == {1}]:
        answer = [tr("{name} is first at every threshold tried, but other ranks move.", name=always[0].name)]
    else:
        answer = [tr("Yes: no entry is first at every threshold tried.")]

    columns = [
        TableCell(
            tr("{threshold} (in use)", threshold=f"{each.threshold:g}")
            if each.threshold == test.threshold
            else f"{each.threshold:g}",
            tr("{count} clean", count=f"{each.items:,}"),
        )
        for each in sweeps
    ]
    cells = {
        entry: [TableCell(str(score[1]), figure(score[0], metric)) if score else TableCell(NOTHING) for score in scores]
        for entry, scores in found.items()
    }
    series = []
    for n, (entry, mark) in enumerate(zip(entries, MARKS, strict=False)):
        points = []
        for column, (rank, cell) in enumerate(zip(ranks[entry], cells[entry], strict=True)):
            # Entries that share a rank stand side by side.
            tied = [m for m, other in enumerate(entries) if ranks[other][column] == rank]
            text = hover(entry.name, tr("Rank {rank}", rank=cell.text), f"{tr(metric.title)} {cell.small}")
            points.append((column + 0.1 * (tied.index(n) - (len(tied) - 1) / 2), rank, text))
        series.append(figures.dots(points, mark, mode="lines+markers", line={"color": mark.colour, "width": 1.5}))
    last = max(rank or 1 for entry in entries for rank in ranks[entry])
    ticks = [
        f"<b>{each.threshold:g}</b>" if each.threshold == test.threshold else f"{each.threshold:g}" for each in sweeps
    ]
    return Chart(
        id=name,
        question=tr("Does the ranking depend on the threshold of the {test} test?", test=tr(test.name)),
        answer=answer,
        note=[
            tr("Ranks on the items that would be clean at each threshold. The one in use is bold."),
            *figures.first_of(entries, view.ranking),
        ],
        figure=figures.figure(
            series,
            120 + 28 * len(entries),
            xaxis=figures.places([f"{tick}<br>({each.items:,})" for tick, each in zip(ticks, sweeps, strict=True)])
            | figures.titled(tr("Threshold (clean items)"))
            | {"tickangle": 0},
            yaxis=figures.titled(tr("Rank")) | {"range": [last + 0.5, 0.5], "tick0": 1, "dtick": 1 + last // 12},
        ),
        key=[(mark, entry.name) for entry, mark in zip(entries, MARKS, strict=False)],
        columns=columns,
        rows=list(cells.items()),
    )
