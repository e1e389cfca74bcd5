"""Sets a version's mean contamination score beside those of the board's other versions that have the same probe.

templates/parts/contamination.j2 prints the result, and analyses/probe_means.py computes the means.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofboard.analyses.probe_means import ProbeMean, by_probe
from proofboard.language import tr
from proofboard.pages.view import VersionView
from proofboard.text.display import percent

MOST_VERSIONS = 12
"""The most rows in one comparison, so that a page does not grow with the board."""


@dataclass(frozen=True)
class Comparison:
    """One probe's mean on one test, on several versions."""

    own: ProbeMean
    rows: list[tuple[VersionView, ProbeMean]]
    finding: list[str]


def comparisons(view: VersionView, views: Sequence[VersionView]) -> Iterator[Comparison]:
    """A comparison for each probe and test that the version shares with another. The nearest versions are chosen."""
    by_reference = {each.reference: each for each in views}
    at = {reference: position for position, reference in enumerate(by_reference)}

    def distance(reference: str) -> tuple[bool, bool, int]:
        other = by_reference[reference]
        return other.name != view.name, other.version != view.settings.follows, abs(at[reference] - at[view.reference])

    for group in by_probe({each.reference: each.publication.every_probe_mean for each in views}):
        if (own := group.get(view.reference)) and len(group) > 1:
            others = sorted(group.keys() - {view.reference}, key=lambda key: (distance(key), key))[: MOST_VERSIONS - 1]
            rows = [(by_reference[key], group[key]) for key in sorted([view.reference, *others], key=at.__getitem__)]
            yield Comparison(own, rows, _finding(own, group[others[0]], by_reference[others[0]].title))


def _finding(own: ProbeMean, other: ProbeMean, title: str) -> list[str]:
    """Whether the version is cleaner than another. It claims a difference only if their intervals do not overlap."""
    if own.mean.high < other.mean.low:
        verdict = tr("These items are cleaner than those of {other}.", other=title)
    elif own.mean.low > other.mean.high:
        verdict = tr("These items are less clean than those of {other}.", other=title)
    else:
        verdict = tr("These items are not clearly cleaner, or less clean, than those of {other}.", other=title)
    facts = {"model": own.model, "here": percent(own.mean.value), "there": percent(other.mean.value)}
    return [verdict, tr("The probe {model} scores {here} here, and {there} there.", **facts)]
