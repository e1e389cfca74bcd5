"""The embedded judge: deterministic, offline and free. It compares normalised words and numbers."""

from proofboard.observers.lexical.answer import judge_answer
from proofboard.observers.lexical.criterion import judge_criterion
from proofboard.observers.lexical.relevance import judge_relevance

__all__ = ["judge_answer", "judge_criterion", "judge_relevance"]
