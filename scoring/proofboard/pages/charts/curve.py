"""Charts the answers' score against the quality of their evidence: of all entries together, and of the best few."""

from collections.abc import Iterator

from proofboard.analyses.curve import BINS, ENOUGH_ANSWERS, Curve, Curves
from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, SeriesStyle, TableCell
from proofboard.pages.charts.figures import STYLES, Part, hover
from proofboard.pages.view import VersionView
from proofboard.text.display import counted, percent, points

_MOST_ENTRIES = 4
_POOLED = SeriesStyle("circle", "●", "var(--md-default-fg-color)")


def charts(view: VersionView) -> Iterator[Chart]:
    curves, metric = view.publication.curves, view.task.answer_share
    if curves is None or metric is None:
        return
    labels = [tr("No citation"), *(f"{100 * n // BINS}–{100 * (n + 1) // BINS}" for n in range(BINS))]
    by_entry = {entry: curves.entries[entry.id] for entry in view.ranking.entries if entry.id in curves.entries}
    several, everyone = len(by_entry) > 1, tr("All entries")
    drawn = dict(zip(list(by_entry)[:_MOST_ENTRIES] if several else [], STYLES[1:], strict=False))
    series = [part for entry, style in drawn.items() for part in _series(by_entry[entry], entry.name, labels, style)]
    has_relevance = "relevance" in view.ranking.metrics
    quality = tr("The higher of relevance and recall") if has_relevance else tr("Recall of the gold evidence")
    yield Chart(
        id="curve",
        is_stacked=True,
        question=tr("Does better evidence go with better answers?"),
        answer=list(_answer(curves, labels, tr(metric.title))),
        note=[
            tr("Answers are grouped by the quality of their evidence. The bars are 95% intervals."),
            tr("One need not cause the other: easy items, and good systems, raise both."),
            *([tr("An entry's own line skips its groups of under {n} answers.", n=ENOUGH_ANSWERS)] if several else []),
            *(figures.left_out_note(list(drawn), len(by_entry)) if several else []),
        ],
        figure=figures.figure(
            [*series, *_series(curves.pooled, everyone, labels, _POOLED)],
            380,
            xaxis=figures.position_axis([figures.label(each, 8, 2) for each in labels])
            | figures.axis_title(quality)
            | {"tickangle": 0},
            yaxis=figures.score_axis(metric) | {"range": [-3, 103]},
        ),
        key=[(_POOLED, everyone), *((style, entry.name) for entry, style in drawn.items())] if several else [],
        columns=[TableCell(each) for each in labels],
        rows=[
            *([(everyone, _cells(curves.pooled))] if several else []),
            *((entry, _cells(own)) for entry, own in by_entry.items()),
        ],
    )


def _cells(curve: Curve) -> list[TableCell]:
    cells = map(TableCell.of_share, curve.scores)
    return [
        TableCell(cell.text, f"{cell.small} · {counted(count, 'answer')}" if count else "")
        for cell, count in zip(cells, curve.answers, strict=True)
    ]


def _series(curve: Curve, name: str, labels: list[str], style: SeriesStyle) -> Iterator[Part]:
    """A line through the bins, and a dot on every point. Only the pooled curve has intervals, and small groups."""
    is_pooled, cells = style is _POOLED, _cells(curve)
    scores = {
        at: score
        for at, score in enumerate(curve.scores)
        if score and (is_pooled or curve.answers[at] >= ENOUGH_ANSWERS)
    }
    binned = [at for at in scores if at]
    yield figures.line(binned, [100 * scores[at].value for at in binned], style.colour, width=2.5 if is_pooled else 1)
    dots = [(at, 100 * score.value, hover(name, labels[at], *cells[at])) for at, score in scores.items()]
    bars = {
        "array": [100 * (score.high - score.value) for score in scores.values()],
        "arrayminus": [100 * (score.value - score.low) for score in scores.values()],
        "color": style.colour,
        "thickness": 1,
        "visible": is_pooled,
    }
    yield figures.dots(dots, style, 9 if is_pooled else 7, error_y=bars)


def _answer(curves: Curves, labels: list[str], metric: str) -> Iterator[str]:
    if (rise := curves.rise) is None:
        yield tr("These answers cannot tell, as each entry's evidence is all of like quality.")
    else:
        difference, (poor, good) = rise.difference, rise.bins
        if difference.low > 0:
            yield tr("Better evidence goes with better answers.")
        elif difference.high < 0:
            yield tr("Here better evidence goes with worse answers.")
        else:
            yield tr("These answers do not settle it.")
        yield tr(
            "{metric} is {high} where the evidence scores {best} ({many}), and {low} where it scores {worst} ({few}), "
            "within the {entries} with both: a difference of {rise} points (95% interval {least} to {most}).",
            entries=counted(rise.entries, "entry", "entries"),
            many=counted(rise.answers[1], "answer"),
            few=counted(rise.answers[0], "answer"),
            metric=metric,
            best=labels[good],
            worst=labels[poor],
            high=percent(rise.scores[1]),
            low=percent(rise.scores[0]),
            rise=points(difference.value),
            least=points(difference.low),
            most=points(difference.high),
        )
        start, end = (curves.pooled.scores[at] for at in rise.bins)
        if start and end and len(curves.entries) > 1:
            pooled = {"high": percent(end.value), "low": percent(start.value)}
            yield tr(
                "The line of all entries has {high} and {low} there, as it also sets one entry against another.",
                **pooled,
            )
    if uncited := curves.pooled.scores[0]:
        yield tr("Answers that cite nothing score {score}.", score=percent(uncited.value))
