"""Makes a version's Charts page, from the charts that the modules in pages/charts/ draw.

Each figure is a file of its own, which the browser fetches when it comes into view.
"""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.charts import attribution, contamination, cost, curve, oracle, record, slices, thresholds
from proofboard.pages.charts.chart import Chart
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView

_KINDS = (attribution, curve, oracle, slices, contamination, thresholds, cost, record)


def _charts(view: VersionView) -> Iterator[Chart]:
    if view.scored:
        for kind in _KINDS:
            yield from kind.charts(view)


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Charts"): "charts.md"} if next(_charts(view), None) else {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    if not (charts := list(_charts(view))):
        return
    yield "charts.md", render("charts", charts=charts)
    yield from (chart.file for chart in charts)
