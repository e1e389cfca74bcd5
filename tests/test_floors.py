"""Data moves one way: a floor imports only from those below it, and only a task knows what its name stands for."""

import ast
from collections import Counter
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

import proofboard
from proofboard.tasks.registry import find_task, task_names

PACKAGE = Path(proofboard.__file__).parent
FLOORS = [
    {"problems"},
    {"queries", "geometry", "source_code", "language", "workers", "__version__"},
    {"files", "shipped"},
    {"board"},
    {"tasks"},
    {"observers"},
    {"stats"},
    {"score"},
    {"contamination"},
    {"reviews"},
    {"standings"},
    {"text"},
    {"publication"},
    {"teams", "suites"},
    {"versions"},
    {"importers", "pages", "github"},
    {"cli"},
    {"__init__", "__main__"},
]
HEIGHT = {name: height for height, names in enumerate(FLOORS) for name in names}

OF_ONE_TASK = ("importers/averitec.py", "importers/citevqa/", "teams/links.py", "cli/links.py", "__init__.py")
OF_ONE_TASK += ("importers/hotpotqa.py", "tasks/scorer_file.py", "teams/link_corrections.py", "teams/answer_files.py")
"""The importers of one task's data, and the way to check URLs with no board. These may import from that task."""


@cache
def modules():
    return {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def imported(path, tree):
    """The full name of all that a module takes from the package, inside functions and for annotations too."""
    package, names = ".".join(["proofboard", *path.split("/")[:-1]]), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{source}.{alias.name}" for alias in node.names]
    return [name for name in names if name.split(".")[0] == "proofboard"]


def upward(path, tree):
    """What the package itself offers, such as `proofboard.leaderboard`, is on the top floor."""
    own = path.split("/")[0].removesuffix(".py")
    floors = {
        name: next((part for part in name.split(".")[1:2] if part in HEIGHT), "__init__")
        for name in imported(path, tree)
    }
    return [name for name, floor in floors.items() if floor != own and HEIGHT[floor] >= HEIGHT[own]]


def branches(tree):
    """The lines that compare something with a task's name, or look something up by it."""
    tested = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.MatchValue):
            tested += ast.walk(node)
        elif (
            isinstance(node, ast.Dict) and len({getattr(key, "value", None) for key in node.keys} & {*task_names()}) > 1
        ):
            tested += node.keys
    return sorted({node.lineno for node in tested if isinstance(node, ast.Constant) and node.value in task_names()})


def test_no_floor_imports_from_above_or_beside():
    assert {path: names for path, tree in modules().items() if (names := upward(path, tree))} == {}


def test_only_a_task_imports_its_own_modules():
    homes = {".".join(find_task(name).__module__.split(".")[:3]) for name in task_names()}
    strangers = [
        (path, name)
        for path, tree in modules().items()
        for name in imported(path, tree)
        for home in homes
        if name.startswith(home) and not path.startswith((f"tasks/{home.split('.')[2]}", *OF_ONE_TASK))
    ]
    assert strangers == []


def test_no_code_outside_the_tasks_branches_on_a_tasks_name():
    outside = {path: tree for path, tree in modules().items() if not path.startswith("tasks/")}
    assert {path: lines for path, tree in outside.items() if (lines := branches(tree))} == {}


def test_no_folder_holds_more_files_than_a_reader_can_take_in():
    counts = Counter(Path(path).parent.as_posix() for path in modules())
    assert {folder: n for folder, n in counts.items() if n > (30 if folder in ("cli", "github") else 20)} == {}


def test_rendering_calls_nothing_that_scores_or_publishes():
    scoring = {"Runner", "Store", "grade", "score_entries", "screen", "floors", "publish", "publish_for_site"}
    scoring |= {"current_publication", "computed_publication", "build_publication"}
    pages = {path: tree for path, tree in modules().items() if path.startswith("pages/")}
    assert [name for path in pages for name in imported(path, pages[path]) if name.split(".")[-1] in scoring] == []


@pytest.mark.parametrize(
    "code",
    [
        "from proofboard.observers.runner import Runner",
        "import proofboard.observers.runner as runner",
        "from proofboard import score",
        "from proofboard import leaderboard",
        "import proofboard",
        "from .. import observers",
        "def late():\n from ..cli.terminal import say",
    ],
)
def test_each_way_to_import_is_seen(code):
    assert upward("tasks/rubric.py", ast.parse(code))


@pytest.mark.parametrize(
    "code",
    [
        "if task.name == 'rubric': pass",
        "x = name in ('verdict', 'other')",
        "match name:\n case 'citations': pass",
        "{'rubric': 1, 'verdict': 2}[name]",
    ],
)
def test_each_way_to_branch_is_seen(code):
    assert branches(ast.parse(code))
