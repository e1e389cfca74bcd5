"""Finds what a version has changed since the one that it follows, and what that does to each entry's score."""

from collections.abc import Iterator

import numpy as np

from proofboard.board.freezing import frozen_settings
from proofboard.contamination.splits import Mask
from proofboard.publication.schema import Changes, Movement
from proofboard.publication.sealed import rounded_value, rounding_step, supporting_items
from proofboard.score.definition import Definition
from proofboard.score.entries import same_items
from proofboard.score.grading import ItemScores, statistics_of
from proofboard.standings.leaderboard import Leaderboard

_UNREPORTED_SETTINGS = {"status", "opened", "closed", "follows", "exclude"}


def public_changes(old: Definition, new: Definition) -> Changes:
    """The changes to items and settings, which can be found without the gold."""
    before, after = old.benchmark, new.benchmark
    same = set(same_items(before, after))
    was, now = frozen_settings(before, closed=False), frozen_settings(after, closed=False)
    settings = {key for key in was.keys() | now.keys() if was.get(key) != now.get(key)} - _UNREPORTED_SETTINGS
    if [judge.own_prompts for judge in old.judges[:1]] != [judge.own_prompts for judge in new.judges[:1]]:
        settings.add("judges")
    return Changes(
        since=before.version,
        sealed=bool(before.seal or after.seal),
        shared=len(same),
        added=[key for key in after.items if key not in before.items],
        dropped=[key for key in before.items if key not in after.items],
        reworded=[key for key in after.items if key in before.items and key not in same],
        settings=sorted(settings),
    )


def scored_changes(old: Leaderboard, new: Leaderboard, sealed: bool, hides_slices: bool) -> Changes:
    """The public changes, with the items whose gold or split changed and each entry's score before and after.

    If `sealed`, no item is named for its gold or its split, and scores are rounded. The shared items are in effect a
    slice, so with `hides_slices` no entry's score on them is given.
    """
    public = public_changes(old.definition, new.definition).model_copy(update={"sealed": sealed})
    movements = [] if hides_slices else list(_movements(old, new, sealed))
    if sealed:
        return public.model_copy(update={"movements": movements})
    same, was, now = same_items(old.benchmark, new.benchmark), old.definition.task.gold, new.definition.task.gold
    parts: dict[str, object] = {"movements": movements, "corrected": [key for key in same if was[key] != now[key]]}
    if old.splits and new.splits:
        before, after = _clean_items(old), _clean_items(new)
        parts["now_clean"] = [key for key in same if key in after and key not in before]
        parts["no_longer_clean"] = [key for key in same if key in before and key not in after]
    return public.model_copy(update=parts)


def _clean_items(leaderboard: Leaderboard) -> set[str]:
    return {key for key, clean in zip(leaderboard.benchmark.items, leaderboard.mask("clean"), strict=True) if clean}


def _movements(old: Leaderboard, new: Leaderboard, sealed: bool) -> Iterator[Movement]:
    """Each entry's score under the old version and the new, on the shared items that its answers apply to."""
    name = new.definition.rank_by
    if name not in old.definition.metrics or old.definition.task.name != new.definition.task.name:
        return
    shared, earlier = same_items(old.benchmark, new.benchmark), _scores_and_items(old)
    if new.definition.is_pooled:
        yield from _pooled_movements(old, new, shared)
        return
    for entry, (after, applies) in _scores_and_items(new).items():
        before, applied = earlier.get(entry, (None, set()))
        keys = [key for key in shared if key in applies and key in applied]
        if before is None or not keys:
            continue
        in_old, in_new = _mask_of(old, keys), _mask_of(new, keys)
        was, now = before.values[in_old], after.values[in_new]
        step = None
        if sealed:
            support = min(_support_among(old, before, in_old, name), _support_among(new, after, in_new, name))
            step = rounding_step(support)
            if step is None:
                continue
        values = [
            float(each.sample_of(rows[None], mask).values(each.definition.metrics[name])[0])
            for each, rows, mask in ((old, was, in_old), (new, now, in_new))
        ]
        if np.isnan(values).any():
            continue
        change = None
        if step is not None:
            values = [rounded_value(value, new.definition.metrics[name], step) for value in values]
        elif statistics_of(new.definition) == statistics_of(old.definition) and _same_parts(old, in_old, new, in_new):
            change = new.sample_of(np.stack([now, was]), in_new).difference(new.definition.metrics[name], 0, 1)
        yield Movement(entry=entry, items=len(keys), before=values[0], after=values[1], change=change)


def _pooled_movements(old: Leaderboard, new: Leaderboard, shared: list[str]) -> Iterator[Movement]:
    """The movements of a pooled task. Each score is within its own version's pool, so the two are no pair to test."""

    def values(leaderboard: Leaderboard) -> dict[str, float]:
        sample = leaderboard.sample(_mask_of(leaderboard, shared))
        scores = sample.values(leaderboard.definition.metrics[new.definition.rank_by]).tolist()
        return {entry.id: value for entry, value in zip(leaderboard.scored, scores, strict=True) if not np.isnan(value)}

    before = values(old)
    for entry, after in values(new).items():
        if entry in before:
            yield Movement(entry=entry, items=len(shared), before=before[entry], after=after)


def _scores_and_items(leaderboard: Leaderboard) -> dict[str, tuple[ItemScores, set[str]]]:
    """Each scored entry's item scores, and the items to which its answers apply."""
    benchmark = leaderboard.benchmark
    same = {
        each.benchmark.version: set(same_items(each.benchmark, benchmark)) for each in leaderboard.definition.lineage
    }
    entries = [*leaderboard.entries, *leaderboard.partial]
    return {
        entry.id: (entry.scores, same[entry.carried_from or benchmark.version]) for entry in entries if entry.scores
    }


def _mask_of(leaderboard: Leaderboard, keys: list[str]) -> Mask:
    """Which of a version's items are among `keys`. Every version has its items in the same order, that of their ids."""
    wanted = set(keys)
    return np.array([key in wanted for key in leaderboard.benchmark.items], dtype=bool)


def _same_parts(old: Leaderboard, in_old: Mask, new: Leaderboard, in_new: Mask) -> bool:
    """Whether two versions average the shared items over the same parts, without which their scores are no pair."""
    was, now = old.parts[in_old].tolist(), new.parts[in_new].tolist()
    return len(set(was)) == len(set(now)) == len(set(zip(was, now, strict=True)))


def _support_among(leaderboard: Leaderboard, scores: ItemScores, mask: Mask, metric: str) -> int:
    """How many of the items in `mask` an entry's score on the metric rests on."""
    definition, parts = leaderboard.definition, leaderboard.parts[mask]
    return supporting_items(
        definition.metrics[metric], statistics_of(definition), scores.values[mask], scores.answered[mask], parts
    )
