"""Runs a board's own scorer file, and makes a task of the class or the functions that the settings name in it.

Plain functions become metrics of the qa task, in `qa/scorer_functions.py`.
"""

import inspect
import sys
import traceback
from functools import cache
from types import ModuleType
from typing import Any

from proofboard.board.scorer import Scorer
from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.tasks.contract import AnyTask, Task

_FORMS = "Name a function of the answer and the gold, a list of such functions, or a subclass of proofboard.tasks.Task."


def load_task(scorer: Scorer) -> type[AnyTask]:
    """The task that a scorer names. The file is run once, and again if its code has changed."""
    return _load_once(scorer, scorer.digest)


@cache
def _load_once(scorer: Scorer, digest: str) -> type[AnyTask]:
    module = _run_file(scorer, digest)
    if scorer.name not in vars(module):
        own = [name for name, each in vars(module).items() if getattr(each, "__module__", None) == module.__name__]
        raise InputError(Problem(f"has no {quoted(scorer.name)}", suggestion(scorer.name, own), scorer.path))
    named = vars(module)[scorer.name]
    if isinstance(named, type) and issubclass(named, Task):
        return _complete_task(named, scorer)
    functions = named if isinstance(named, list | tuple) else [named]
    if not (functions and all(map(_is_metric, functions))):
        raise InputError(Problem(f"{quoted(scorer.name)} is no metric and no task", _FORMS, scorer.path))
    from proofboard.tasks.qa.scorer_functions import task_of_functions

    return task_of_functions(functions, module.__name__)


def _run_file(scorer: Scorer, digest: str) -> ModuleType:
    """Runs the scorer's file as a new module.

    An `import` would leave a __pycache__ in the version, and could run an older copy from there.
    """
    module = ModuleType(f"proofboard_scorer_{digest}_{len(sys.modules)}")
    module.__file__ = str(scorer.path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(scorer.code, module.__file__, "exec"), vars(module))
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == module.__file__
        ]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        fix = "Mend it."
        if isinstance(error, ImportError):
            fix = "A scorer is one file. Install what it imports, and list that in .github/proofboard/requirements.txt."
        raise InputError(Problem(f"cannot be run ({type(error).__name__}: {error})", fix, scorer.path, line)) from None
    return module


def _is_metric(function: Any) -> bool:
    """Whether it is a named function that can be called with an answer and a gold."""
    try:
        inspect.signature(function).bind("answer", "gold")
    except (TypeError, ValueError):
        return False
    return inspect.isfunction(function) and function.__name__.strip("_").isidentifier()


def _complete_task(task: type[AnyTask], scorer: Scorer) -> type[AnyTask]:
    """Refuses a task that lacks a required member, and fills in the name and descriptions that it leaves out."""
    needed = [*task.__abstractmethods__, "options_type", "gold_type", "prediction_type"]
    if lacking := sorted(name for name in needed if name in task.__abstractmethods__ or not hasattr(task, name)):
        raise InputError(Problem(f"{scorer.name} lacks {', '.join(lacking)}", "Add what it lacks.", scorer.path))
    fields = ", ".join(f"`{name}`" for name in task.prediction_type.model_fields)
    defaults = {
        "name": scorer.name.lower(),
        "summary": " ".join((task.__doc__ or "").split()),
        "source": "this board's own scorer",
        "prediction_format": f"Each row has {fields}.",
    }
    for name, value in defaults.items():
        if not hasattr(task, name):
            setattr(task, name, value)
    return task
