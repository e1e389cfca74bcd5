"""Identifies the code behind a result: ours and a plug-in's by hash, and libraries by version.

Free observations and item scores are keyed by these, so a change of code outdates them, and nobody has to raise a
number.
"""

import ast
import hashlib
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
OURS = "proofboard/*.py"

LIBRARIES = (
    *("google-re2", "idna", "linkify-it-py", "markdown-it-py", "nltk", "numpy", "openpyxl", "pandas", "pillow"),
    *("pydantic", "pypdfium2", "pyyaml", "rapidfuzz", "regex", "sacrebleu", "scipy"),
)
"""The libraries that read predictions or documents, or that compute with them. NLTK splits words with `regex`."""

_OF_EVERY_TASK = {"proofboard", "pydantic", *sys.stdlib_module_names}


def code_digest(patterns: Iterable[str]) -> str:
    """Hashes the package's files that match the glob patterns. Each must match, so that no move drops a file unseen."""
    files = []
    for pattern in patterns:
        if not (matches := sorted(PACKAGE.glob(pattern), key=Path.as_posix)):
            raise LookupError(f"no file of the package matches {pattern}")
        files += matches
    return _digest(files)


@cache
def own_code() -> Mapping[str, str]:
    """The hash of the whole package, and the version of each of its libraries, by name.

    The version of Unicode is among them, since Python's tables decide what a letter is.
    """
    libraries = {name: version_of(name) for name in LIBRARIES}
    return {OURS: code_digest(["**/*.py"]), **libraries, "Unicode": unicodedata.unidata_version}


@cache
def outside_code(kind: type) -> Mapping[str, str]:
    """The hash of the package or file that a plug-in's class comes from, and of what that imports, by name.

    An installed library gives its version in place of a hash. For a class of our own the result is empty.
    """
    home = sys.modules.get(kind.__module__.partition(".")[0])
    if home is None or home.__name__ == "proofboard":
        return {}
    waiting = _places(getattr(home, "__path__", None), getattr(home, "__file__", None))
    parts, seen = {}, {home.__name__, *_OF_EVERY_TASK}
    while waiting:
        place = Path(waiting.pop(0))
        files = _files(place)
        parts[place.name] = _digest(files)
        for name in sorted({name for file in files if file.suffix == ".py" for name in _imported_names(file)} - seen):
            seen.add(name)
            if libraries := _distributions().get(name):
                parts |= {library: version_of(library) for library in libraries}
            elif name not in sys.modules or sys.modules[name].__spec__:
                spec = find_spec(name)
                if spec:
                    waiting += _places(spec.submodule_search_locations, spec.origin)
    return parts


@cache
def scorer_digest(kind: type) -> str:
    """A hash of all the code that can change what a task or an observer of this class gives."""
    return hashlib.sha256(repr([own_code(), outside_code(kind)]).encode()).hexdigest()[:12]


@cache
def version_of(library: str) -> str:
    """The installed version of a library, or "none"."""
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(library)
    return "none"


_distributions = cache(metadata.packages_distributions)


def _places(folders: Iterable[str] | None, file: str | None) -> list[str]:
    """Where a module's code is: a package's folders, or else the module's one file, if it has any."""
    if folders:
        return list(folders)
    return [file] if file else []


def _digest(files: Iterable[Path]) -> str:
    """A short hash of the files' contents, in which the kind of line end does not count."""
    return hashlib.sha256(b"\0".join(path.read_bytes().replace(b"\r\n", b"\n") for path in files)).hexdigest()[:12]


def _files(place: Path) -> list[Path]:
    """The file itself, or the files of a package's folder.

    The package's data counts, such as a list of aliases. Its templates, and what Python and editors leave, do not.
    """
    inside = (path for path in place.rglob("*") if path.suffix not in (".pyc", ".j2"))
    shown = (path for path in inside if "/." not in f"/{path.relative_to(place).as_posix()}")
    return sorted(filter(Path.is_file, [place, *shown]), key=Path.as_posix)


def _imported_names(file: Path) -> Iterator[str]:
    """The top-level name of each absolute import in a Python file."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
