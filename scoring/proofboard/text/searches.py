"""Says what the search moves show, in sentences that claim no more than the numbers do.

The site and `proofboard searches` both use them. analyses/searches.py computes the numbers.
"""

from collections.abc import Iterable, Iterator, Mapping

from proofboard.analyses.searches import Searches
from proofboard.language import tr
from proofboard.score.entries import Entry
from proofboard.text.display import percent, points
from proofboard.text.findings import name_of, names_of

_EXPLORATION = "exploration"


def exploration_finding(entries: Iterable[Entry], searches: Mapping[str, Searches], sealed: bool) -> Iterator[str]:
    """Whether entries explore more on clean items than on flagged ones, as arXiv 2607.23514 found."""
    own = {entry: searches[entry.id] for entry in entries if entry.id in searches}
    gaps = {entry: gap for entry, each in own.items() if (gap := each.gaps.get(_EXPLORATION))}
    if not gaps:
        yield tr("The paper arXiv 2607.23514 found more exploration on clean items. That cannot be tested here.")
        if sealed:
            yield tr("Under a seal, searches are not shown by split.")
        elif any(each.gaps for each in own.values()):
            yield tr("No entry has a move on both clean and flagged items.")
        else:
            yield tr("With no probe, there are no clean and flagged items to compare.")
        return
    if more := [entry for entry, gap in gaps.items() if gap.high < 0]:
        yield tr(
            "The paper arXiv 2607.23514 found more exploration on clean items, and so it is for {names}.",
            names=names_of(more),
        )
        if len(gaps) > 1:
            yield tr(
                "That is {count} of {all} entries, and chance alone does it to one in 40.",
                count=len(more),
                all=len(gaps),
            )
    else:
        yield tr("The paper arXiv 2607.23514 found more exploration on clean items. That effect does not show here.")
    entry = min(more or gaps, key=lambda each: gaps[each].value)
    shares = {split: each.figures[_EXPLORATION] for split, each in own[entry].splits.items()}
    yield tr(
        "{name} explores in {flagged}% of its moves on flagged items, and in {clean}% on clean ones: a gap of {gap} "
        "points (95% interval {low} to {high}).",
        name=name_of(entry),
        **{split: percent(share.value) for split, share in shares.items() if share},
        gap=points(gaps[entry].value),
        low=points(gaps[entry].low),
        high=points(gaps[entry].high),
    )
    if not more and gaps[entry].low < 0:
        yield tr("That interval does not rule the effect out.")
