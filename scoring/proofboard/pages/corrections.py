"""Lists the rows of an erratum's table, for the page of a closed version or suite."""

import itertools

from proofboard.publication.schema import Publication
from proofboard.publication.standings import PublishedStandings
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.tasks.metric import Measure
from proofboard.text.display import rank_range, with_interval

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
            # The rank range in a suite's member moves with that member's later entries too.
            ranges = ["" if metric.name in members else rank_range(score) for score in scores]
            before, after = ((with_interval(score), score.rank if score else None) for score in scores)
            if before != after or ranges[0] != ranges[1]:
                corrections.append((entry, metric, split, scores))
    return corrections
