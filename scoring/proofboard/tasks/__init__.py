"""What to ask and how to grade. A task is pure: it reads no file and calls no service."""

from proofboard.tasks.abilities import GoldBox
from proofboard.tasks.baselines import Gamer
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.metric import MacroF1, Metric, Share
from proofboard.tasks.outcomes import Outcome
from proofboard.tasks.registry import find_task, task_names

__all__ = [
    "Case",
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
