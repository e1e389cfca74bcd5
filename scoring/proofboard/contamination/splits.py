"""Splits the items into clean, flagged, mixed and untested, from each probe's score on each test.

The scores are computed in probe_tests.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from proofboard.board.settings import ContaminationSettings
from proofboard.tasks.metric import Array

Mask = NDArray[np.bool_]

ANSWER = "answer"
STATES = ("clean", "flagged", "mixed", "untested")


@dataclass(frozen=True)
class ProbeTest:
    """One of a benchmark's contamination tests: what a probe is scored by, and the score that shows memory."""

    name: str
    """A similarity, or "answer"."""
    threshold: float

    def fires(self, scores: Array) -> Mask:
        """Which scores show memory: an answer's from the threshold up, and a similarity's only above it."""
        return scores >= self.threshold if self.name == ANSWER else scores > self.threshold

    def neighbours(self) -> list["ProbeTest"]:
        """Lists this test at its own threshold and those around it, to show how much the choice matters."""
        if self.name == ANSWER:
            steps = [0.4, 0.6, 0.8, 1.0]
        else:
            steps = [round(self.threshold * fifths / 5, 4) for fifths in range(3, 8)]
        return [replace(self, threshold=step) for step in sorted({self.threshold, *steps}) if step <= 1]


def configured_tests(settings: ContaminationSettings) -> list[ProbeTest]:
    """Lists the tests that the settings name: the similarities by name, and then the answer test."""
    tests = [ProbeTest(name, threshold) for name, threshold in sorted(settings.evidence.items())]
    return [*tests, ProbeTest(ANSWER, settings.answer)] if settings.answer else tests


@dataclass(frozen=True)
class Splits:
    """The probes' scores on a version's tests, and the state that they give each item."""

    tests: Sequence[ProbeTest]
    probes: dict[str, Array]
    """Each model's scores, by test and item; NaN where the item could not be tested."""
    echo: Array
    """The scores of a "probe" that only repeats the question: what the tests flag with no memory at all."""

    @cached_property
    def states(self) -> NDArray[np.str_]:
        """Each item's state.

        flagged: every test fires for some probe. clean: every probe was tested, and no test fires.
        mixed: some test fires, but not all for one probe. untested: the rest.
        """
        scores = np.array(list(self.probes.values()))
        fired = np.stack([test.fires(scores[:, row]) for row, test in enumerate(self.tests)], axis=1)
        conditions = [fired.all(axis=1).any(axis=0), fired.any(axis=(0, 1)), np.isnan(scores).any(axis=(0, 1))]
        return np.select(conditions, ["flagged", "mixed", "untested"], "clean")

    def mask(self, state: str) -> Mask:
        mask: Mask = self.states == state
        return mask

    def counts(self) -> dict[str, int]:
        return {state: int(self.mask(state).sum()) for state in STATES}

    def of_probe(self, model: str) -> "Splits":
        """The splits that this model's probe would give alone."""
        return replace(self, probes={model: self.probes[model]})

    def of_echo(self) -> "Splits":
        """The splits that the echo control would give as the only probe."""
        return replace(self, probes={"echo": self.echo})

    def shared_with_echo(self, model: str) -> int:
        """How many of the items that a probe flags are flagged by the echo control too."""
        return int((self.of_probe(model).mask("flagged") & self.of_echo().mask("flagged")).sum())

    def with_test(self, changed: ProbeTest) -> "Splits":
        """The splits with `changed` in place of the test of the same name."""
        return replace(self, tests=[changed if test.name == changed.name else test for test in self.tests])
