"""Builds a publication from a leaderboard: its tables, contamination, judges' agreement, votes and overview.

Under a seal it keeps only rounded tables and counts of items; sealed.py lists all that is withheld. current.py adds the
changes since the version before and the advisory probes, and stores the result.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from proofboard.board.frozen import checkout_digest
from proofboard.contamination.probes import probe_files
from proofboard.contamination.splits import Splits
from proofboard.files.canonical import digest
from proofboard.publication.schema import (
    Contamination,
    ContaminationGap,
    Judge,
    LabelFacts,
    ProbeFacts,
    Publication,
    PublishedTable,
    Sweep,
)
from proofboard.publication.sealed import sealed_table, shows_slices
from proofboard.publication.tables import table_of, table_with_comparisons
from proofboard.publication.votes import kept_votes
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.standings.agreement import Agreement, panel_agreement
from proofboard.standings.gaps import gaps_of, is_circular, other_thresholds
from proofboard.standings.labels import kept_labels
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.paired import paired_figures
from proofboard.standings.relations import probe_of
from proofboard.standings.slices import Slice, slices_of
from proofboard.standings.standings import Score
from proofboard.tasks.abilities import Presents
from proofboard.tasks.metric import Measure


def unscored_publication(definition: Definition, entries: Sequence[Entry]) -> Publication:
    """A publication with a version's metrics, judges and entries, and one table that has no scores."""
    benchmark = definition.benchmark
    hashed = benchmark.secret_digest if benchmark.seal else checkout_digest
    probes = {model: hashed(path) for model, path in probe_files(benchmark).items()}
    ranking_settings = benchmark.settings.model_dump(
        mode="json", include={"rank_on", "cluster", "contamination", "min_coverage"}
    )
    ranking_settings |= benchmark.settings.model_dump(include={"average_over"}, exclude_defaults=True)
    scores: dict[str, dict[str, Score]] = {name: {} for name in definition.metrics}
    items = len(benchmark.items)
    return Publication(
        reference=benchmark.reference,
        inputs=digest([definition.digest, definition.rank_by, probes, ranking_settings]),
        sealed=benchmark.seal is not None,
        metrics=[Measure(**{f.name: getattr(m, f.name) for f in fields(Measure)}) for m in definition.metrics.values()],
        notes=definition.notes,
        judges=[
            Judge(name=judge.name, summary=judge.summary, model=judge.model, own_prompts=dict(judge.own_prompts))
            for judge in definition.judges
        ],
        listed=[entry.without_items() for entry in entries],
        tables=[
            PublishedTable(split="all", items=items, clusters=items, approximate=False, signature="", scores=scores)
        ],
    )


def build_publication(leaderboard: Leaderboard, sealed: bool, closing: bool = False) -> Publication:
    """The publication of a scored version, rounded if `sealed`. One that is `closing` has its slices in any case."""
    definition, benchmark = leaderboard.definition, leaderboard.benchmark
    unscored = unscored_publication(definition, [*leaderboard.entries, *leaderboard.partial])
    shown: list[tuple[str, Slice]] = [(split, ()) for split in leaderboard.split_names]
    if closing or shows_slices(benchmark):
        slices = dict.fromkeys(pairs for tags in benchmark.slices for pairs in slices_of(benchmark, tags))
        shown += [(split, pairs) for split in leaderboard.split_names for pairs in slices]
    answered_as = leaderboard.answered_as
    parts: dict[str, object] = {
        "sealed": sealed,
        "rank_on": leaderboard.rank_on,
        "failure": leaderboard.failure,
        "judges": [j.model_copy(update={"answered_as": list(answered_as.get(j.name, ()))}) for j in unscored.judges],
        "contamination": _contamination(leaderboard, leaderboard.splits, sealed) if leaderboard.splits else None,
    }
    if sealed:
        return unscored.model_copy(update=parts | {"tables": [sealed_table(leaderboard, *each) for each in shown]})
    tables = [table_with_comparisons(leaderboard.standings(*each)) for each in shown]
    tables += [table_of(leaderboard.under(name).standings(), name) for name in leaderboard.variants]
    detail = {"tables": tables, "panel": panel_agreement(leaderboard), "labels": list(_label_facts(leaderboard))}
    own = {"overview": _overview(leaderboard), "votes": list(kept_votes(leaderboard)), "runs": _runs(leaderboard)}
    return unscored.model_copy(update=parts | detail | own)


def _runs(leaderboard: Leaderboard) -> dict[str, dict[str, dict[str, list[float | None]]]]:
    """Each run's own score on each of the task's metrics, by split, metric and entry. None where it is undefined."""
    repeats, by_split = leaderboard.definition.repeats, dict[str, Any]()
    if repeats is None or not leaderboard.scored:
        return by_split
    for split in leaderboard.split_names:
        sample, by_split[split] = leaderboard.sample(leaderboard.mask(split)), {}
        for metric in repeats.task.metrics:
            by_run = [sample.values(repeats.mean(metric, [run])).tolist() for run in range(repeats.count)]
            by_split[split][metric.name] = {
                entry.id: [None if math.isnan(value) else round(value, 12) for value in values]
                for entry, values in zip(leaderboard.scored, zip(*by_run, strict=True), strict=True)
            }
    return by_split


def _overview(leaderboard: Leaderboard) -> Any:
    """The data for the task's own page, if it has one."""
    definition = leaderboard.definition
    if not Presents.of(definition.task).page:
        return {}
    grades = {entry.id: entry.scores.grades(definition) for entry in leaderboard.entries if entry.scores}
    overview = dict(Presents.of(definition.task).overview(grades)) if grades else {}
    # By way of JSON, so that a page is given the same whether its version is open or closed.
    return json.loads(json.dumps(overview, allow_nan=False, default=partial(paired_figures, leaderboard)))


def _contamination(leaderboard: Leaderboard, splits: Splits, sealed: bool) -> Contamination:
    """What the probes flag and, unless the gold is `sealed`, the gaps and the ranks at other thresholds."""
    metrics = leaderboard.definition.metrics

    def gaps(entries: Sequence[Entry], probe: str | None = None) -> dict[str, dict[str, ContaminationGap]]:
        if sealed or not entries:
            return {}
        own, by_metric = splits.of_probe(probe) if probe else splits, {}
        for name, metric in metrics.items():
            found = gaps_of(leaderboard.sample, own, leaderboard.parts, metric)
            rows = zip(leaderboard.scored, found.value.tolist(), found.low.tolist(), found.high.tolist(), strict=True)
            by_metric[name] = {
                e.id: ContaminationGap(*row) for e, *row in rows if e in entries and not math.isnan(row[0])
            }
        return by_metric

    return Contamination(
        tests=list(splits.tests),
        counts=splits.counts(),
        echo=splits.of_echo().counts()["flagged"],
        probes={
            model: ProbeFacts(
                flagged=splits.of_probe(model).counts()["flagged"],
                shared_with_echo=splits.shared_with_echo(model),
                gaps=gaps([entry for entry in leaderboard.scored if probe_of(entry, [model])], model),
            )
            for model in splits.probes
        },
        circular=[name for name, metric in metrics.items() if is_circular(metric, splits)],
        gaps=gaps(leaderboard.scored),
        sweeps=[] if sealed or not leaderboard.scored else list(_sweeps(leaderboard, splits)),
    )


def _sweeps(leaderboard: Leaderboard, splits: Splits) -> Iterator[Sweep]:
    definition = leaderboard.definition
    for each in other_thresholds(leaderboard.sample, splits, definition.metrics[definition.rank_by]):
        rows = zip(leaderboard.scored, each.values.tolist(), each.ranks.tolist(), strict=True)
        scores = {entry.id: (value, int(place)) for entry, value, place in rows if not math.isnan(value)}
        yield Sweep(test=each.test, threshold=each.threshold, items=each.items, scores=scores)


def _label_facts(leaderboard: Leaderboard) -> Iterator[LabelFacts]:
    for labels in kept_labels(leaderboard.definition):
        agreement = Agreement(leaderboard, labels)
        counts = {"entries": len(agreement.entries), "left_out": len(agreement.left_out)}
        yield LabelFacts(name=labels.name, by=labels.by, rows=agreement.rows, **counts)
