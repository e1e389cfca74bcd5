"""The attribution task: answer a question about documents, and point at the places that prove the answer.

Open `task.py` first, for the grading. `rows.py` has the options and the forms of gold and predictions, and `metrics.py`
the metrics.
"""

from proofboard.tasks.attribution.task import Attribution

__all__ = ["Attribution"]
