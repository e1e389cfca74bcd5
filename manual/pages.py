"""A page asks for a generated part with a pair of comments, and all that lies between them is written anew.

<!-- generated: settings submission -->
<!-- end -->
"""

import re
from collections.abc import Callable
from pathlib import Path

from manual import commands, metrics, settings

DOCS = Path(__file__).resolve().parents[1] / "docs"
PART = re.compile(r"(<!-- generated: (?P<words>[^>]+) -->\n).*?(<!-- end -->)", re.DOTALL)

_WRITERS: dict[str, Callable[..., str]] = {
    "commands": commands.sections,
    "shared-options": commands.shared_options,
    "settings": settings.settings,
    "task": metrics.task,
    "geometries": metrics.geometries,
}


def _written(part: re.Match[str]) -> str:
    writer, *arguments = part["words"].split()
    return f"{part[1]}\n{_WRITERS[writer](*arguments)}\n\n{part[3]}"


def current_pages() -> dict[Path, str]:
    """Each page as it should be."""
    return {path: PART.sub(_written, path.read_text("utf-8")) for path in sorted(DOCS.rglob("*.md"))}
