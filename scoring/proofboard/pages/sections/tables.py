"""Makes the pages that are whole tables, which need no script: Slices, Metrics, Contamination and Gates."""

from collections.abc import Iterator, Sequence
from statistics import stdev

from proofboard.language import tr
from proofboard.pages.charts import searches
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    by_label = {}
    if view.scored and view.breakdowns:
        by_label[tr("Slices")] = "slices.md"
    if view.scored:
        by_label[tr("Metrics")] = "metrics.md"
    if view.contamination or view.publication.advisory or view.publication.searches:
        by_label[tr("Contamination")] = "contamination.md"
    if view.publication.funnels:
        by_label[tr("Gates")] = "gates.md"
    return by_label


def files(view: VersionView, render: Render) -> Iterator[File]:
    charts = list(searches.charts(view))
    yield from (chart.file for chart in charts)
    for page in pages(view).values():
        yield page, render(page.removesuffix(".md"), metric=view.metrics[0], spread=_spread, charts=charts)
        if page == "slices.md":
            for metric in view.metrics[1:]:
                yield f"slices/{metric.name}.md", render("slices", metric=metric)


def _spread(runs: Sequence[float | None]) -> tuple[float, float, float] | None:
    """The standard deviation, the lowest and the highest of the runs' scores. None if fewer than two have one."""
    values = [value for value in runs if value is not None]
    return (stdev(values), min(values), max(values)) if len(values) > 1 else None
