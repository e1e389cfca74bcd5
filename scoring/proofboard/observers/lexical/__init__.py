"""The embedded judge: deterministic, offline and free. It compares normalised words and numbers."""

from proofboard.observers.lexical.answer import judge_answer
from proofboard.observers.lexical.relevance import judge_relevance

# Part of every stored verdict's key. Raise it with any change, here or in `observers.pdf`, that may alter a verdict.
REVISION: int = 1

__all__ = ["REVISION", "judge_answer", "judge_relevance"]
