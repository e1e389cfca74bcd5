"""Charts the attribution gap: each entry's score for answers alone, against that for answers with their evidence."""

import math
from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell, score_text
from proofboard.pages.charts.figures import MUTED, STYLES, hover, plot_value
from proofboard.pages.view import VersionView
from proofboard.text.display import signed, with_interval
from proofboard.text.findings import name_of, names_of


def charts(view: VersionView) -> Iterator[Chart]:
    ranking, pair = view.ranking, view.task.attribution_gap
    if pair is None or not set(pair) <= set(ranking.metrics):
        return
    loose, strict = (ranking.metrics[name] for name in pair)
    scored = [
        (entry, x, y)
        for entry in ranking.ranked
        if (x := ranking.score(entry.id, loose.name)) and (y := ranking.score(entry.id, strict.name))
    ]
    if not scored:
        return
    titles = {"loose": tr(loose.title), "strict": tr(strict.title)}
    widest = max(scored, key=lambda each: each[1].value - each[2].value)
    widest_gap = widest[1].value - widest[2].value
    tied = [entry for entry, x, y in scored if math.isclose(x.value - y.value, widest_gap)]
    answer = []
    if widest[1].value <= widest[2].value:
        answer.append(tr("No entry scores less on {strict} than on {loose}.", **titles))
    elif len(tied) > 1:
        values = {"names": names_of(tied), "gap": signed(-widest_gap, strict), **titles}
        answer.append(
            tr("{names} lose most when evidence counts: for each, {strict} minus {loose} is {gap}.", **values)
        )
    else:
        entry, x, y = widest
        values = {"name": name_of(entry), "x": score_text(x), "y": score_text(y), **titles}
        answer.append(tr("{name} loses most when evidence counts: {x} on {loose}, but {y} on {strict}.", **values))
    if scored[0][0] not in tied:
        entry, x, y = scored[0]
        values = {"name": name_of(entry), "x": score_text(x), "y": score_text(y), **titles}
        answer.append(tr("{name}, ranked first, has {x} on {loose} and {y} on {strict}.", **values))

    points = [
        (
            plot_value(x.value, loose),
            plot_value(y.value, strict),
            hover(entry.name, f"{tr(loose.title)} {with_interval(x)}", f"{tr(strict.title)} {with_interval(y)}"),
        )
        for entry, x, y in scored
    ]
    ends = [plot_value(loose.scale[0], loose), max(max(x, y) for x, y, _ in points)]
    named = [widest, *(each for each in scored if each is not widest)]
    yield Chart(
        id="attribution",
        question=tr("Are right answers backed by the right evidence?"),
        answer=answer,
        note=[tr("Each dot is an entry. The further it lies below the dashed line, the wider its attribution gap.")],
        figure=figures.figure(
            [
                figures.line(ends, ends, MUTED, dash="dash", width=1),
                figures.dots(points, STYLES[0], 10 if len(points) < 50 else 6),
            ],
            400,
            names=[(plot_value(x.value, loose), plot_value(y.value, strict), entry.name) for entry, x, y in named],
            xaxis=figures.score_axis(loose),
            yaxis=figures.score_axis(strict),
        ),
        columns=[
            TableCell(tr(loose.title)),
            TableCell(tr(strict.title)),
            TableCell(tr("{strict} minus {loose}", **titles)),
        ],
        rows=[
            (entry, [TableCell.of(x), TableCell.of(y), TableCell(signed(y.value - x.value, strict))])
            for entry, x, y in scored
        ],
    )
