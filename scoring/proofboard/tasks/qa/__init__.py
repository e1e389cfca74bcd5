"""The qa task: short answers, choices and translations, scored against the gold with no judge.

To add a qa metric, open `tasks/answers/qa_metrics.py`, which gives the steps; it lies outside this folder because the
attribution task uses those metrics too. For how an item is graded, open `task.py`.
"""

from proofboard.tasks.qa.task import QA

__all__ = ["QA"]
