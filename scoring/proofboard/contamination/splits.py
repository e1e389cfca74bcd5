"""The clean and flagged splits, from each probe's score on each test."""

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
    name: str
    """A similarity, or "answer"."""
    threshold: float

    def fires(self, scores: Array) -> Mask:
        return scores >= self.threshold if self.name == ANSWER else scores > self.threshold

    def neighbours(self) -> list["ProbeTest"]:
        """The same test at thresholds around its own, to show how much the choice matters."""
        steps = (0.4, 0.6, 0.8, 1.0) if self.name == ANSWER else [round(self.threshold * k / 5, 4) for k in range(3, 8)]
        return [replace(self, threshold=step) for step in sorted({self.threshold, *steps}) if step <= 1]


def probe_tests(settings: ContaminationSettings) -> list[ProbeTest]:
    tests = [ProbeTest(name, threshold) for name, threshold in sorted(settings.evidence.items())]
    return [*tests, ProbeTest(ANSWER, settings.answer)] if settings.answer else tests


@dataclass(frozen=True)
class Splits:
    tests: Sequence[ProbeTest]
    probes: dict[str, Array]
    """Each model's scores, by test and item; NaN where the item could not be tested."""
    echo: Array
    """The same for a "probe" that only repeats the question: what the tests flag with no memory at all."""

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
        return replace(self, probes={model: self.probes[model]})

    def of_echo(self) -> "Splits":
        return replace(self, probes={"echo": self.echo})

    def shared_with_echo(self, model: str) -> int:
        """How many of the items that a probe flags are flagged by the echo control too."""
        return int((self.of_probe(model).mask("flagged") & self.of_echo().mask("flagged")).sum())

    def with_test(self, changed: ProbeTest) -> "Splits":
        return replace(self, tests=[changed if test.name == changed.name else test for test in self.tests])
