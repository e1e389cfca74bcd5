"""The tasks, each of which says what to ask about an item and how to grade it.

Open `contract.py` first, for what every task provides; `abilities.py` has what a task may add. The built-in tasks are
`qa/`, `attribution/`, `citations/`, `peer_review/`, `rubric.py` and `verdict.py`, and `registry.py` lists them. A task
is pure: it calls no service and reads no file, except that `pasting.py` reads an item's documents.

To add a qa metric, open `answers/qa_metrics.py`, which gives the steps.
"""

from proofboard.tasks.abilities import Clue, GoldBox
from proofboard.tasks.baselines import Gamer
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.metric import MacroF1, Metric, Share
from proofboard.tasks.outcomes import Outcome
from proofboard.tasks.registry import find_task, task_names

__all__ = [
    "Case",
    "Clue",
    "Gamer",
    "GoldBox",
    "Grade",
    "MacroF1",
    "Metric",
    "Outcome",
    "Share",
    "Task",
    "find_task",
    "task_names",
]
