"""Data moves one way: a floor imports only from those below it."""

import ast
from pathlib import Path

import proofboard

FLOORS = [
    {"problems", "queries", "geometry", "source_code", "language"},
    {"board", "shipped"},
    {"tasks", "observers"},
    {"score"},
    {"contamination"},
    {"standings"},
    {"versions", "importers"},
    {"pages", "github"},
    {"cli"},
]
HEIGHT = {name: height for height, names in enumerate(FLOORS) for name in names}


def test_no_floor_imports_from_above_or_beside():
    package, upward = Path(proofboard.__file__).parent, []
    for path in package.rglob("*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for node in [] if own.startswith("__") else ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("proofboard."):
                other = node.module.split(".")[1]
                if other != own and HEIGHT[other] >= HEIGHT[own]:
                    upward.append(f"{path.name} imports {node.module}")
    assert upward == []
