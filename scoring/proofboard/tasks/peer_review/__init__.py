"""The peer-review task, which ranks entries without gold by having them review each other's answers.

Open `task.py` first; the scores are in `metrics.py`. Rounds of reviews are run, and their logs read, in the package
`proofboard.reviews`.
"""

from proofboard.tasks.peer_review.task import PeerReview

__all__ = ["PeerReview"]
