"""Each task's metrics and options, from the registry."""

from pathlib import Path
from typing import Any

from manual.markdown import table
from manual.settings import keys_of
from proofboard import geometry
from proofboard.board.documents.document import Document
from proofboard.tasks import Metric, find_task
from proofboard.tasks.qa import QA

_EVERY_METRIC: dict[str, list[dict[str, Any]]] = {
    "verdict": [{"evidence": True}],
    "attribution": [{}, {"answer_metric": "exact_match"}],
    "qa": [{"metrics": list(QA.known_metrics)}],
}
"""The sets of options under which a task that is given no gold has all its metrics."""


def task(name: str) -> str:
    kind = find_task(name)
    documents = {"any.pdf": Document(Path("any.pdf"))}
    made = [kind(kind.options_type.model_validate(each), {}, documents) for each in _EVERY_METRIC.get(name, [{}])]
    meanings: dict[str, str] = {}
    for metric in (metric for each in made for metric in each.metrics):
        meanings.setdefault(f"`{metric.name}`", _meaning(metric, metric.name == made[0].headline))
    rows, options = map(list, meanings.items()), kind.options_type.model_fields
    parts = [f"{kind.summary} After {kind.source}.", table(["Metric", "Meaning"], rows)]
    return "\n\n".join([*parts, *([keys_of(kind.options_type, heading="Option")] if options else [])])


def _meaning(metric: Metric, is_headline: bool) -> str:
    marks = {"Lower is better.": not metric.higher_is_better, "**Headline.**": is_headline, "*Ours.*": metric.ours}
    return " ".join([metric.meaning, *(mark for mark, holds in marks.items() if holds)])


def geometries() -> str:
    return table(["Value", "Meaning"], ([f"`{name}`", meaning] for name, meaning in geometry.MEANINGS.items()))
