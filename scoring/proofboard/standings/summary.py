"""From a leaderboard to its publication. This is the one place that decides what may be shown of sealed gold."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from proofboard.board.benchmark import Benchmark
from proofboard.board.frozen import checkout_digest
from proofboard.board.writing import digest, to_json
from proofboard.contamination.probes import probe_files
from proofboard.contamination.splits import Splits
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.score.grading import statistics_of
from proofboard.score.labels import kept_labels
from proofboard.standings.agreement import Agreement, panel_agreement
from proofboard.standings.findings import leaders
from proofboard.standings.gaps import is_circular
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.publication import (
    Contamination,
    Figures,
    Gap,
    Judge,
    LabelFacts,
    Listed,
    ProbeFacts,
    Publication,
    Sweep,
    Table,
)
from proofboard.standings.relations import probe_of
from proofboard.standings.rounding import FEWEST_ITEMS, coarse, support
from proofboard.standings.slices import Slice, slices_of
from proofboard.standings.table import Standings
from proofboard.standings.votes import kept_votes
from proofboard.tasks.abilities import Presents
from proofboard.tasks.metric import Measure


def outline(definition: Definition, entries: Sequence[Entry]) -> Publication:
    """What can be said of a version before anything is scored."""
    benchmark = definition.benchmark
    hashed = benchmark.secret_digest if benchmark.seal else checkout_digest
    probes = {model: hashed(path) for model, path in probe_files(benchmark).items()}
    shaping = benchmark.settings.model_dump(
        mode="json", include={"rank_on", "cluster", "contamination", "min_coverage"}
    )
    scores: dict[str, dict[str, Figures]] = {name: {} for name in definition.metrics}
    items = len(benchmark.items)
    return Publication(
        reference=benchmark.reference,
        inputs=digest([definition.digest, definition.rank_by, probes, shaping]),
        sealed=benchmark.seal is not None,
        metrics=[Measure(**{f.name: getattr(m, f.name) for f in fields(Measure)}) for m in definition.metrics.values()],
        notes=list(definition.task.notes),
        judges=[
            Judge(name=judge.name, summary=judge.summary, model=judge.model, own_prompts=dict(judge.own_prompts))
            for judge in definition.judges
        ],
        listed=[Listed.of(entry) for entry in entries],
        tables=[Table(split="all", items=items, clusters=items, approximate=False, signature="", scores=scores)],
    )


def shows_slices(benchmark: Benchmark) -> bool:
    return not benchmark.seal or benchmark.settings.reveal == "slices" or benchmark.settings.status == "closed"


def summary(leaderboard: Leaderboard, sealed: bool, closing: bool = False) -> Publication:
    definition, benchmark = leaderboard.definition, leaderboard.benchmark
    found = outline(definition, [*leaderboard.entries, *leaderboard.partial])
    shown: list[tuple[str, Slice]] = [(split, ()) for split in leaderboard.split_names]
    if closing or shows_slices(benchmark):
        slices = dict.fromkeys(pairs for tags in benchmark.slices for pairs in slices_of(benchmark, tags))
        shown += [(split, pairs) for split in leaderboard.split_names for pairs in slices]
    answered_as = leaderboard.answered_as
    parts: dict[str, object] = {
        "sealed": sealed,
        "rank_on": leaderboard.rank_on,
        "failure": leaderboard.failure,
        "judges": [j.model_copy(update={"answered_as": list(answered_as.get(j.name, ()))}) for j in found.judges],
        "contamination": leaderboard.splits and _contamination(leaderboard, leaderboard.splits, sealed),
    }
    if sealed:
        return found.model_copy(update=parts | {"tables": [_sealed(leaderboard, *each) for each in shown]})
    tables = [_published(leaderboard.standings(*each)) for each in shown]
    tables += [_table(leaderboard.under(name).standings(), name) for name in leaderboard.variants]
    detail = {"tables": tables, "panel": panel_agreement(leaderboard), "labels": list(_labels(leaderboard))}
    own = {"overview": _overview(leaderboard), "votes": list(kept_votes(leaderboard))}
    return found.model_copy(update=parts | detail | own)


def _overview(leaderboard: Leaderboard) -> Any:
    definition = leaderboard.definition
    if not Presents.of(definition.task).page:
        return {}
    grades = {entry.id: entry.scores.grades(definition) for entry in leaderboard.entries if entry.scores}
    # By way of JSON, so that a page is given the same whether its version is open or closed.
    return json.loads(to_json(dict(Presents.of(definition.task).overview(grades)))) if grades else {}


def _sealed(leaderboard: Leaderboard, split: str, pairs: Slice) -> Table:
    """An entry whose score rests on few items is left out before ranks are made, just as if it had none."""
    definition, everyone = leaderboard.definition, leaderboard.standings(split, pairs)
    metrics, statistics = list(definition.metrics.values()), statistics_of(definition)
    mask = leaderboard.mask(split) & leaderboard.slice_masks.of(pairs)
    rows = {e.id: (e.scores.values[mask], e.scores.answered[mask]) for e in leaderboard.entries if e.scores}
    supports = {m.name: {entry: support(m, statistics, *own) for entry, own in rows.items()} for m in metrics}

    @cache
    def without(*left_out: str) -> Standings:
        entries = [entry for entry in leaderboard.entries if entry.id not in left_out]
        return replace(leaderboard, entries=entries).standings(split, pairs) if left_out else everyone

    among = {name: without(*(key for key in own if own[key] < FEWEST_ITEMS)) for name, own in supports.items()}
    own = {"scores": {name: _figures(each, name) for name, each in among.items()}, "answered": _answered(everyone)}
    return coarse(_published(among[definition.rank_by]).model_copy(update=own), metrics, supports)


def _figures(standings: Standings, metric: str) -> dict[str, Figures]:
    """In the order of their names: that of unrounded scores would tell apart what rounding has made equal."""
    return {
        entry: Figures(score.value, score.low, score.high, score.rank, *score.rank_range)
        for entry in sorted(entry.id for entry in standings.entries if entry.scored)
        if (score := standings.score(entry, metric))
    }


def _answered(standings: Standings) -> dict[str, int]:
    return dict(sorted((entry.id, standings.answered(entry) or 0) for entry in standings.entries if entry.scored))


def _table(standings: Standings, variant: str | None = None) -> Table:
    return Table(
        **{name: getattr(standings, name) for name in ("split", "slice", "items", "clusters", "approximate")},
        signature=standings.signature,
        variant=variant,
        scores={
            name: _figures(standings, name) for name in ([standings.metric.name] if variant else standings.metrics)
        },
        answered=_answered(standings),
    )


def _published(standings: Standings) -> Table:
    """On a whole split, with the comparisons of its entries."""
    if standings.slice:
        return _table(standings)
    ids, leader = sorted(entry.id for entry in standings.ranked), next(iter(leaders(standings)), None)
    rows = np.where(standings.differing(ids), b"1", b"0")
    differs = {entry: row.tobytes().decode() for entry, row in zip(ids, rows, strict=True)}
    behind = {entry: standings.difference(leader.id, entry) for entry in ids} if leader else {}
    return _table(standings).model_copy(update={"differs": differs, "leader": leader and leader.id, "behind": behind})


def _contamination(leaderboard: Leaderboard, splits: Splits, sealed: bool) -> Contamination:
    metrics = leaderboard.definition.metrics

    def gaps(entries: Sequence[Entry], probe: str | None = None) -> dict[str, dict[str, Gap]]:
        if sealed or not entries:
            return {}
        ids = [entry.id for entry in entries]
        frames = {name: leaderboard.gaps(name, probe).loc[ids, ["gap", "gap_low", "gap_high"]] for name in metrics}
        return {name: {key: Gap(*row) for key, *row in frame.dropna().itertuples()} for name, frame in frames.items()}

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
        sweeps=[] if sealed else list(_sweeps(leaderboard.thresholds())),
    )


def _sweeps(frame: pd.DataFrame) -> Iterator[Sweep]:
    for _, group in frame.reset_index().groupby(["test", "threshold"], sort=False):
        scores = {row["entry"]: (row["value"], row["rank"]) for row in group.dropna().to_dict("records")}
        first = group.iloc[0]
        yield Sweep(test=first["test"], threshold=first["threshold"], items=first["items"], scores=scores)


def _labels(leaderboard: Leaderboard) -> Iterator[LabelFacts]:
    for labels in kept_labels(leaderboard.definition):
        found = Agreement(leaderboard, labels)
        counts = {"entries": len(found.entries), "left_out": len(found.left_out)}
        yield LabelFacts(name=labels.name, by=labels.by, rows=found.rows, **counts)
