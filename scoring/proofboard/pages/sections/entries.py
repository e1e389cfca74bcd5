"""Makes a page and a badge for each entry.

A badge travels without its page, so it carries its own doubt: the rank range, the split, and whether the score
was graded elsewhere.
"""

from collections.abc import Iterator
from functools import partial
from unicodedata import east_asian_width
from urllib.parse import urlencode

from markupsafe import Markup

from proofboard.language import tr
from proofboard.pages.explorer.bundle import tag_key
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry
from proofboard.score.item_details import outcomes
from proofboard.standings.standings import Ranking
from proofboard.text.display import figure, items_of, rank_range, step

_PADDING = 7
_SVG = Markup("""\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{label}: {message}">
<title>{label}: {message}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)">
<rect width="{width}" height="20" fill="#2f6fb0"/><rect width="{edge}" height="20" fill="#4a4f57"/>
</g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{padding}" y="14" textLength="{left}" lengthAdjust="spacingAndGlyphs">{label}</text>
<text x="{start}" y="14" textLength="{right}" lengthAdjust="spacingAndGlyphs">{message}</text>
</g>
</svg>
""")


def pages(view: VersionView) -> dict[str, str]:
    return {}


def _items_query(entry: str, standings: Ranking) -> str:
    """The query string that has the item explorer show the items behind one of the entry's scores."""
    tags = {tag_key(tag): value for tag, value in standings.slice}
    return urlencode({"entry": entry, "split": standings.split, **tags})


def files(view: VersionView, render: Render) -> Iterator[File]:
    wrong_evidence = next((each for each in outcomes(view.definition) if each.name == "wrong-evidence"), None)
    render = partial(render, misattributed=wrong_evidence if view.task.attribution_gap else None)
    for entry in filter(view.has_page, view.entries):
        halves = badge_text(view, entry)
        page = render("entry", entry=entry, badge=": ".join(halves), items_query=partial(_items_query, entry.id))
        yield f"entries/{entry.id}/index.md", page
        # An entry with no rank gets a badge too, or a README that shows it would show a broken image.
        yield f"entries/{entry.id}/badge.svg", badge(*halves)


def badge_text(view: VersionView, entry: Entry) -> tuple[str, str]:
    """The label and the message of the entry's badge. Neither holds anything that a team wrote."""
    label, ranking = view.benchmark.reference, view.ranking
    if view.settings.status == "draft":
        label = tr("{version} (draft)", version=label)
    is_withdrawn = entry.status == "withdrawn" or entry.id in view.publication.withdrawn_since
    if (score := ranking.score(entry.id)) is None:
        return label, tr("withdrawn") if is_withdrawn else tr("not ranked")
    standing = tr(
        "rank {range} of {n} · {metric} {value} on {items}",
        range=rank_range(score),
        n=len(ranking.ranked),
        metric=tr(ranking.metric.title),
        value=figure(score.value, ranking.metric),
        items=items_of(ranking),
    )
    before = [tr("withdrawn after the close")] if is_withdrawn else []
    after = [tr("scored while sealed, rounded to {step}", step=step(ranking.step))] if ranking.step else []
    if ranking.metric.graded_elsewhere:
        after.append(tr("graded elsewhere, not recomputed"))
    return label, " · ".join([*before, standing, *after])


def _width(text: str) -> int:
    """Estimates the width of a text in pixels. The SVG fits the text to that, whatever font the reader has."""
    return sum(11 if east_asian_width(character) in "WF" else 6 for character in text)


def badge(label: str, message: str) -> str:
    """Draws a badge as SVG, with the label on its left half and the message on its right."""
    left, right = _width(label), _width(message)
    edge = left + 2 * _PADDING
    places = {"left": left, "right": right, "edge": edge, "start": edge + _PADDING, "padding": _PADDING}
    return _SVG.format(label=label, message=message, width=edge + right + 2 * _PADDING, **places)
