"""The qa task: short answers, choices and translations, scored against the gold with no judge."""

from proofboard.tasks.qa.task import QA

__all__ = ["QA"]
