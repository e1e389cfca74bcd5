"""Each task's metrics and options, from the registry."""

from pathlib import Path

from manual.markdown import table
from manual.settings import keys_of
from proofboard import geometry
from proofboard.board.documents import Document
from proofboard.tasks import Metric, find_task

_EVERY_METRIC = {"verdict": {"evidence": True}}
"""The options with which a task that is given no gold has all its metrics."""


def task(name: str) -> str:
    kind = find_task(name)
    options = kind.options_type.model_validate(_EVERY_METRIC.get(name, {}))
    made = kind(options, {}, {"any.pdf": Document(Path("any.pdf"))})
    rows = [[f"`{each.name}`", _meaning(each, each.name == made.headline)] for each in made.metrics]
    parts = [f"{kind.summary} After {kind.source}.", table(["Metric", "Meaning"], rows)]
    return "\n\n".join([*parts, *([keys_of(kind.options_type, heading="Option")] if options.model_dump() else [])])


def _meaning(metric: Metric, is_headline: bool) -> str:
    marks = {"Lower is better.": not metric.higher_is_better, "**Headline.**": is_headline, "*Ours.*": metric.ours}
    return " ".join([metric.meaning, *(mark for mark, holds in marks.items() if holds)])


def geometries() -> str:
    return table(["Value", "Meaning"], ([f"`{name}`", meaning] for name, meaning in geometry.MEANINGS.items()))
