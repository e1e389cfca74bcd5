"""The attribution task: answer a question about documents, and point at the places that prove the answer."""

from proofboard.tasks.attribution.task import Attribution

__all__ = ["Attribution"]
