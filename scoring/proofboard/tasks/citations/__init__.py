"""The citations task: do the URLs that an answer cites exist?

Open `task.py` first. `urls.py` finds the URLs in an answer, and `observers/links/` checks them.
`revisions.py` compares them with those of a first answer.
"""

from proofboard.tasks.citations.task import Citations

__all__ = ["Citations"]
