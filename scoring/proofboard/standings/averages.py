"""Says what a ranking's scores are the mean of: the values of the tag in `average_over`, or a suite's members.

stats/means.py computes such a mean.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Average:
    """The tag over whose values every score of a ranking is the plain mean."""

    tag: str
    values: int
    """How many of its values the ranking's items have."""
    lacking: int = 0
    """How many more the benchmark has, which this split or slice leaves out."""


@dataclass(frozen=True)
class Member:
    """A benchmark version in a suite, as the suite's ranking takes it."""

    benchmark: str
    """NAME@VERSION, which is also the name of its column."""
    weight: float
    """Its share of the overall score."""
    metric: str
    """The title of the metric that it ranks by."""
    split: str
    items: int
    rounded_to: float | None = None
    """Under a seal, the step of the scores that it publishes."""
