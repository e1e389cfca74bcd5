"""Ranking without gold: the entries review each other."""

from proofboard.tasks.peer_review.task import PeerReview

__all__ = ["PeerReview"]
