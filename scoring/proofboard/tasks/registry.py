"""Finds a task by its name, among Proofboard's own, those that other packages install, and a board's own scorer.

A new built-in task is listed in `_BUILT_IN`.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from proofboard.board.scorer import Scorer
from proofboard.problems import Fault, quoted, suggestion
from proofboard.tasks.contract import AnyTask
from proofboard.tasks.scorer_file import load_task

GROUP = "proofboard.tasks"

_BUILT_IN = {
    "attribution": "proofboard.tasks.attribution:Attribution",
    "citations": "proofboard.tasks.citations:Citations",
    "graded": "proofboard.tasks.graded:Graded",
    "peer-review": "proofboard.tasks.peer_review:PeerReview",
    "qa": "proofboard.tasks.qa:QA",
    "rubric": "proofboard.tasks.rubric:Rubric",
    "verdict": "proofboard.tasks.verdict:Verdict",
}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    # Ours come last, so that installing a package cannot change what `attribution` means.
    installed = {point.name: point for point in entry_points(group=GROUP)}
    return installed | {name: EntryPoint(name, value, GROUP) for name, value in _BUILT_IN.items()}


def task_names() -> list[str]:
    """The names of the built-in and the installed tasks, sorted."""
    return sorted(_entry_points())


def task_of(name: str, version: Path) -> type[AnyTask]:
    """The task that `task:` names in a version's settings. This runs the version's own scorer, if it has one."""
    return load_task(scorer) if (scorer := Scorer.of(name, version)) else find_task(name)


def find_task(name: str) -> type[AnyTask]:
    """The built-in or installed task of that name. Raises `Fault` if there is none."""
    if name not in _entry_points():
        fix = f"{suggestion(name, task_names())} If it is another package's task, install that package here."
        raise Fault(f"there is no task {quoted(name)}", fix)
    task: type[AnyTask] = _entry_points()[name].load()
    return task
