"""Every table that the leaderboard can switch to, on pages that need no script, and how the splits were made."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    found = {
        tr("Every metric"): ("metrics.md", view.scored),
        tr("Every slice"): ("slices.md", view.scored and view.breakdowns),
        tr("Contamination"): ("contamination.md", view.contamination or view.publication.advisory),
    }
    return {label: page for label, (page, is_there) in found.items() if is_there}


def files(view: VersionView, render: Render) -> Iterator[File]:
    for page in pages(view).values():
        yield page, render(page.removesuffix(".md"), metric=view.metrics[0])
        if page == "slices.md":
            for metric in view.metrics[1:]:
                yield f"slices/{metric.name}.md", render("slices", metric=metric)
