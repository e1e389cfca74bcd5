"""The citations task: do the URLs that an answer cites exist?"""

from proofboard.tasks.citations.task import Citations

__all__ = ["Citations"]
