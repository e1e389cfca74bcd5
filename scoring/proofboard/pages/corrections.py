"""Lists the rows of an erratum's table, for the page of a closed version or suite."""

import itertools

from proofboard.publication.diff import method_of
from proofboard.publication.schema import Publication
from proofboard.publication.standings import PublishedStandings
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.stats.sample import METHOD
from proofboard.tasks.metric import Measure
from proofboard.text.display import figure, interval, rank_range

Correction = tuple[Entry, Measure, str, list[Score | None]]
"""An entry, a metric and a split, with the score as published and as recomputed."""


def corrections_of(publication: Publication) -> list[Correction]:
    """The scores on whole splits that a publication's erratum shows otherwise."""
    if publication.erratum is None:
        return []
    corrections = []
    for split in publication.splits:
        both = [PublishedStandings.find(each, split) for each in (publication, publication.erratum)]
        members = [member.benchmark for member in both[0].members]
        for metric, entry in itertools.product(publication.metrics, both[0].ranked):
            scores = [each.score(entry.id, metric.name) if metric.name in each.metrics else None for each in both]
            before, after = ((figure(each.value, metric), each.rank) if each else None for each in scores)
            # The rank range in a suite's member moves with that member's later entries too.
            doubts = [(interval(each), "" if metric.name in members else rank_range(each)) for each in scores]
            if before != after or (doubts[0] != doubts[1] and method_of(publication) == METHOD):
                corrections.append((entry, metric, split, scores))
    return corrections
