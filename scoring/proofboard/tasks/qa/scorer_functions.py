"""Makes qa metrics of the plain functions in a board's own scorer file, each of which takes an answer and a gold.

The built-in metrics are in `tasks/answers/qa_metrics.py`.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import Field, create_model

from proofboard.tasks.answers.qa_metrics import AnswerMetric
from proofboard.tasks.qa.rows import MetricNames, QAOptions
from proofboard.tasks.qa.task import QA


def _as_metric(function: Callable[[str, str], Any]) -> AnswerMetric:
    """The metric of one function.

    Its name and title come from the function's name, and its meaning from the docstring.
    """

    def score(answer: str, gold: str, choices: Sequence[str], options: object) -> float:
        value = function(answer, gold)
        if not (hasattr(value, "__float__") and 0 <= float(value) <= 1):
            raise ValueError(f"{name} must return True, False or a number from 0 to 1, and gave {value!r:.60}")
        return float(value)

    name = function.__name__
    first_paragraph = (inspect.getdoc(function) or "").partition("\n\n")[0]
    meaning = " ".join(first_paragraph.split()) or "The board's own metric."
    title = name.replace("_", " ").strip()
    return AnswerMetric(
        name=name.lower(), part=f"own:{name}", title=title[0].upper() + title[1:], meaning=meaning, score=score
    )


def task_of_functions(functions: Sequence[Callable[[str, str], Any]], module: str) -> type[QA]:
    """A subclass of the qa task that has the functions as metrics, and counts as a class of the scorer's `module`.

    They are its metrics unless `options.metrics` says otherwise, which may name the built-in ones too.
    """
    own = {metric.name: metric for metric in map(_as_metric, functions)}
    options = create_model("Options", __base__=QAOptions, metrics=(MetricNames, Field(tuple(own), min_length=1)))

    def prepare(source: Any) -> None:
        source.options.setdefault("metrics", list(own))
        QA.prepare(source)

    members = {"known_metrics": {**QA.known_metrics, **own}, "options_type": options, "prepare": staticmethod(prepare)}
    return type("QA", (QA,), members | {"__module__": module, "source": "this board's own scorer"})
