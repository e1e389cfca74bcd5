"""Charts the oracle test: on how many items an entry fails to find the evidence, and on how many to reason over it."""

from collections.abc import Iterator

from proofboard.analyses.oracle import CASES, SplitOracle
from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import MOST_ROWS, hover
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry
from proofboard.text.display import counted, percent, points
from proofboard.text.findings import name_of, names_of


def charts(view: VersionView) -> Iterator[Chart]:
    tests = {
        entry: view.publication.oracles[entry.id]
        for entry in view.ranking.entries
        if entry.id in view.publication.oracles
    }
    split, metric = view.ranking.split, view.task.answer_share
    shown = {
        entry: test.splits[split] for entry, test in tests.items() if split in test.splits and test.splits[split].items
    }
    if not (shown and metric):
        return
    drawn = list(shown)[:MOST_ROWS]
    titles = [tr("Right in both"), tr("Only with the oracle"), tr("Only without"), tr("In neither")]
    bars = {
        title: [
            (
                100 * (count := shown[entry].counts[case]) / shown[entry].items,
                hover(entry.name, title, counted(count, "item")),
            )
            for entry in drawn
        ]
        for title, case in zip(titles, CASES, strict=True)
    }
    note = [
        tr(
            "With the oracle, a system is given only the gold evidence. Where it is right only then, it failed to "
            "find. Where it is right in neither, it failed to reason, or the gold or its grading is at fault."
        ),
        tr("The teams ran both themselves. Items with no evidence or no oracle row are left out, and no rank moves."),
        *figures.left_out_note(drawn, len(shown)),
    ]
    if waiting := [entry for entry, test in tests.items() if test.failure]:
        note.append(tr("Not scored: the oracle file of {names}.", names=names_of(waiting)))
    yield Chart(
        id="oracle",
        is_stacked=True,
        question=tr("Do entries fail to find the evidence, or to reason over it?"),
        answer=list(_answer(drawn[0], shown[drawn[0]], tr(metric.title))),
        note=note,
        figure=figures.stacked_bars([entry.name for entry in drawn], bars, tr("Share of items (%)")),
        key=figures.bar_key(bars),
        columns=[*map(TableCell, [tr("Items"), tr("Without"), tr("With the oracle"), tr("Gain"), *titles])],
        rows=[(entry, _cells(name, own)) for entry in shown for name, own in tests[entry].splits.items()],
    )


def _cells(split: str, test: SplitOracle) -> list[TableCell]:
    scores = [TableCell.of_share(test.without), TableCell.of_share(test.oracle), TableCell.of_gap(test.gain)]
    return [
        TableCell(tr(split), counted(test.items, "item")),
        *scores,
        *(TableCell(f"{test.counts[case]:,}") for case in CASES),
    ]


def _answer(entry: Entry, test: SplitOracle, metric: str) -> Iterator[str]:
    yield tr(
        "Of {items}, {name} gets {find} right only with the gold evidence, and {reason} not even then.",
        items=counted(test.items, "item"),
        name=name_of(entry),
        find=f"{test.counts['only_oracle']:,}",
        reason=f"{test.counts['neither']:,}",
    )
    if test.without and test.oracle and test.gain:
        yield tr(
            "With only the gold evidence, its {metric} goes from {without} to {oracle}: a change of {gain} points "
            "(95% interval {low} to {high}).",
            metric=metric,
            without=percent(test.without.value),
            oracle=percent(test.oracle.value),
            gain=points(test.gain.value),
            low=points(test.gain.low),
            high=points(test.gain.high),
        )
