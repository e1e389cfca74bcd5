"""A harness's log of one model on one task, in the form that the readers of both harnesses give it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

from proofboard.files.records import SourceRow
from proofboard.problems import Fault, InputError, Problem

LM_EVAL, INSPECT = "lm-eval", "Inspect"
ACC_NORM = "acc_norm"
"""lm-eval's name for picking a choice by its log-likelihood for each character."""
LETTERS = tuple(ascii_uppercase)

_WORKED = re.compile(r"\n#### *(\S[^\n]*)\Z")


@dataclass(frozen=True, kw_only=True)
class Sample:
    """One run of one item: what was asked, the harness's gold, the model's raw output, and the harness's scores."""

    source: SourceRow
    """Its place in the log. It holds none of the values."""
    task: str
    id: str
    """The harness's own id, which counts within the task."""
    run: int = 1
    question: str
    choices: tuple[str, ...] = ()
    context: str = ""
    targets: tuple[str, ...]
    """The accepted answers. Those that are choices are letters."""
    flaw: Fault | None = None
    """Why the targets cannot be the gold of a benchmark, if they cannot."""
    output: str = ""
    """For choices that were ranked by log-likelihood, the letter of the likeliest."""
    normalised_output: str = ""
    """For such choices, the letter of the likeliest for each character."""
    only_tests_target: bool = False
    """Whether the log says no more than if the model would have written the target."""
    scores: Mapping[str, float] = field(default_factory=dict)
    cost_usd: float | None = None

    @property
    def key(self) -> str:
        """An id that no item of another task has, as no task's name holds a slash."""
        return f"{self.task}/{self.id}"


@dataclass(frozen=True)
class Content:
    """The samples of a log, and what a user should know of how they were read."""

    samples: Sequence[Sample]
    notes: Sequence[Problem] = ()


@dataclass(frozen=True, kw_only=True)
class Log:
    """One file of a harness. Its samples are read only when they are asked for."""

    path: Path
    harness: str
    task: str
    model: str
    """Empty if nothing names it."""
    evaluation: str
    """What the logs that one command of the harness wrote have in common."""
    read: Callable[[], Content]

    @cached_property
    def content(self) -> Content:
        return self.read()

    @property
    def runs(self) -> int:
        return max(sample.run for sample in self.content.samples)


def result_of(target: str) -> str:
    """What follows the "####" of a worked solution, as GSM8K writes one. Any other target stays as it is."""
    worked = _WORKED.search(target)
    return worked[1] if worked else target


@contextmanager
def expecting(harness: str, source: SourceRow) -> Iterator[None]:
    """Turns the failure to find a field, or a value of the right type, into an error at this place in a log."""
    fix = f"Give the log as {harness} wrote it."
    try:
        yield
    except Fault as fault:
        # Its own message may quote a value, which may be gold.
        raise InputError(source.problem(Fault(f"has a value that {harness} does not write", fix))) from fault
    except KeyError as error:
        raise InputError(source.problem(Fault(f"lacks {error}, which {harness} writes", fix))) from None
    except (TypeError, ValueError, IndexError, AttributeError, OverflowError):
        raise InputError(source.problem(Fault(f"does not have the form that {harness} writes", fix))) from None
