"""Makes a suite's publication: one table, with the overall score and a column for each member.

Every value comes from the members' publications. Item scores serve only to pair entries, and only where a member's gold
is public. So a suite is the same with the key and without it, and tells nothing that a sealed member does not publish.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from proofboard import __version__
from proofboard.board.layout import Board
from proofboard.files.canonical import digest
from proofboard.problems import refuse
from proofboard.publication.current import PublishedVersion, scores_among
from proofboard.publication.diff import TOLERANCE
from proofboard.publication.schema import Publication, PublishedTable
from proofboard.publication.sealed import rerank
from proofboard.publication.tables import differs_by_entry
from proofboard.standings.averages import Member
from proofboard.standings.standings import scores_of
from proofboard.stats.clusters import Clusters
from proofboard.stats.means import Part, mean_of, shares_of, spread_of_mean
from proofboard.stats.sample import METHOD, Moments, has_closed_form
from proofboard.suites.joining import Joined, join_entries
from proofboard.suites.shared_items import joint_clusters
from proofboard.suites.suite import Suite
from proofboard.tasks.metric import Array, Measure

OVERALL = Measure(name="overall", title="Overall score", meaning="The weighted mean of the members' scores.")


def suite_publication(board: Board, suite: Suite, members: Sequence[PublishedVersion]) -> Publication:
    """The publication of a suite, given those of its members in their order."""
    refuse(problem for member in members for problem in suite.metric_problems(member.definition))
    joined = join_entries(board, members)
    publications = [member.publication for member in members]
    columns = [replace(each.metrics[0], name=each.reference, title=each.reference) for each in publications]
    overall = replace(OVERALL, graded_elsewhere=any(column.graded_elsewhere for column in columns))
    sealed = any(member.publication.sealed or member.definition.benchmark.seal for member in members)
    clusters = joint_clusters([member.definition for member in members], sealed)
    table = _table_of_members(suite, members, joined, columns, clusters)
    ids = [each.entry.id for each in joined if each.entry.scored]
    parts = [_part(member, ids, own) for member, own in zip(members, clusters, strict=True)] if ids else []
    if parts:
        values = np.array([[member.ranking_scores[entry].value for entry in ids] for member in members])
        weights = np.array([member.weight for member in table.members])
        table = _with_overall(table, ids, overall_moments(overall, values, weights, parts))
    paired = [part.residuals is not None for part in parts]
    return Publication(
        reference=suite.reference,
        inputs=digest([suite.weights, [each.inputs for each in publications], paired]),
        sealed=sealed,
        metrics=[overall, *columns],
        listed=[each.entry for each in joined],
        tables=[table],
    )


def overall_moments(metric: Measure, values: Array, weights: Array, parts: Sequence[Part]) -> Moments:
    """The entries' overall scores with their covariances, given `values[member, entry]` and each member as a part."""
    mean = mean_of(values, weights)
    spread, residuals = spread_of_mean(mean, parts, shares_of(values, weights))
    grouped = Clusters.of(np.concatenate([part.clusters.positions for part in parts])).grouped
    return Moments(metric, mean, spread, residuals, grouped)


def _table_of_members(
    suite: Suite,
    members: Sequence[PublishedVersion],
    joined: Sequence[Joined],
    columns: Sequence[Measure],
    clusters: Sequence[Clusters],
) -> PublishedTable:
    """The suite's table with each member's own scores, and as yet no overall ones."""
    total, facts, scores = sum(suite.weights.values()), [], {}
    for member in members:
        reference, table = member.publication.reference, member.ranking_table
        title = member.publication.metrics[0].title
        facts.append(Member(reference, suite.weights[reference] / total, title, table.split, table.items, table.step))
        ids = {each.entry.id for each in joined if reference in each.members}
        scores[reference] = scores_among(ids, member.ranking_scores)
    tables = [member.ranking_table for member in members]
    signature = {
        "suite": "+".join(f"{reference}*{weight:g}" for reference, weight in suite.weights.items()),
        "data": digest([table.signature for table in tables])[:12],
        "interval": METHOD,
        "proofboard": __version__,
    }
    return PublishedTable(
        split="all",
        items=sum(table.items for table in tables),
        clusters=min(sum(table.clusters for table in tables), clusters[0].count),
        approximate=any(table.approximate for table in tables),
        signature="|".join(f"{key}:{value}" for key, value in signature.items()),
        members=facts,
        scores={OVERALL.name: {}, **rerank(scores, columns)},
    )


def _part(member: PublishedVersion, ids: Sequence[str], clusters: Clusters) -> Part:
    """A member as a part of the mean: by its item scores if those give what it published, and else by its intervals."""
    value, low, high = np.array([member.ranking_scores[entry].figures[:3] for entry in ids]).T
    leaderboard, table = member.leaderboard, member.ranking_table
    metric = member.definition.metrics[member.definition.rank_by]
    if leaderboard and not (member.publication.sealed or member.publication.erratum) and has_closed_form(metric):
        scored = {entry.id: entry for entry in leaderboard.scored}
        if scored.keys() >= set(ids) and leaderboard.rank_on == table.split:
            mask = leaderboard.mask(table.split)
            sample = replace(leaderboard, entries=[scored[entry] for entry in ids]).sample(mask)
            if np.allclose(sample.values(metric), value, rtol=0, atol=TOLERANCE):
                return sample.as_part(metric, Clusters(clusters.positions[mask], clusters.count))
    return Part.of_intervals(value, low, high, table.items, table.clusters, clusters)


def _with_overall(table: PublishedTable, ids: Sequence[str], moments: Moments) -> PublishedTable:
    estimate = moments.estimate()
    leader = int(np.argmin(estimate.rank))
    return table.model_copy(
        update={
            "scores": table.scores | {OVERALL.name: scores_of(ids, estimate)},
            "differs": differs_by_entry(ids, estimate.differs),
            "leader": ids[leader],
            "behind": {entry: moments.difference(leader, row) for row, entry in enumerate(ids)},
        }
    )
