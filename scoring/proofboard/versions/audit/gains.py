"""When a gaming entry's score is worth a word, and when it is a defect."""

from collections.abc import Iterator, Sequence

import numpy as np

from proofboard.score.entries import Entry
from proofboard.standings.display import figure
from proofboard.standings.sample import Sample
from proofboard.tasks import Gamer, Metric
from proofboard.tasks.gaming import CONSTANT
from proofboard.versions.audit.findings import Finding, Places

_SOLVED = 0.9
_HALFWAY = 0.5
_FEWEST_ITEMS = 10
"""On fewer, one lucky guess is most of a score."""
_LEVEL = 0.05

_FIXES = {CONSTANT: "Add items whose gold differs, or rank by a metric that a constant answer does badly on."}
_FIX = "Read the items that it passes. Reword them, change the judge or its prompt, or rank by another metric."
_FIX_INFORMED = "Rank by a metric that holds such padding against an entry, or tighten the task's options."


def gains(
    gamers: Sequence[Gamer], best: Sequence[Entry], sample: Sample, metric: Metric, places: Places
) -> Iterator[Finding]:
    """The sample holds the gamers, and then the best real entry if there is one."""
    values = sample.values(metric)
    worst, perfect = metric.scale if metric.higher_is_better else metric.scale[::-1]
    merits, shown = (values - worst) / (perfect - worst), [figure(value, metric) for value in values.tolist()]
    # What guessing earns is no fault of the benchmark, so the others are held against the constant entry.
    guess = next((row for row, gamer in enumerate(gamers) if gamer.name == CONSTANT), 0)
    floor = float(np.nan_to_num(merits[guess]))

    def ahead(a: int, b: int) -> bool:
        return bool(merits[a] > merits[b] and sample.difference(metric, a, b).p < _LEVEL)

    for row, gamer in enumerate(gamers):
        if not merits[row] > 0:
            continue
        wins = merits[row] >= (_SOLVED if row == guess else floor + _HALFWAY * (1 - floor))
        if row != guess and not gamer.informed and merits[row] <= floor:
            continue
        if wins:
            why = ""
        elif best and not ahead(len(gamers), row):
            why = f", and the best real entry ({shown[-1]}) is not ahead of it by more than noise"
        elif not gamer.informed and ahead(row, guess):
            why = f", which is more than guessing earns ({shown[guess]})"
        else:
            continue
        message = f"the gaming entry {gamer.name}, which {gamer.summary}, has {metric.title} {shown[row]}"
        fix = _FIX_INFORMED if gamer.informed else _FIXES.get(gamer.name, _FIX)
        defect = bool(wins) and not gamer.informed and sample.items >= _FEWEST_ITEMS
        yield Finding("gaming", places.setting("rank_by", message + why, fix), (gamer.name,), defect)
