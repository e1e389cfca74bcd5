"""The code behind a result, by hash or by version, so that changing it outdates the result with no number to raise."""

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
"""Those that read predictions or documents, or that compute with them. NLTK splits words with `regex`."""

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
    """The whole package and its libraries, by name. Python's tables of Unicode decide what a letter is."""
    libraries = {name: version_of(name) for name in LIBRARIES}
    return {OURS: code_digest(["**/*.py"]), **libraries, "Unicode": unicodedata.unidata_version}


@cache
def outside_code(kind: type) -> Mapping[str, str]:
    """For a class that is not ours: the package or file that it comes from, and what that imports, by name."""
    home = sys.modules.get(kind.__module__.partition(".")[0])
    if home is None or home.__name__ == "proofboard":
        return {}
    waiting = list(getattr(home, "__path__", None) or filter(None, [getattr(home, "__file__", None)]))
    found, met = {}, {home.__name__, *_OF_EVERY_TASK}
    while waiting:
        files = _files(place := Path(waiting.pop(0)))
        found[place.name] = _digest(files)
        for name in sorted({name for file in files if file.suffix == ".py" for name in _imported(file)} - met):
            met.add(name)
            if libraries := _distributions().get(name):
                found |= {library: version_of(library) for library in libraries}
            elif name not in sys.modules or sys.modules[name].__spec__:
                spec = find_spec(name)
                waiting += (spec.submodule_search_locations or filter(None, [spec.origin])) if spec else ()
    return found


@cache
def scorer_digest(kind: type) -> str:
    """Of all that can move what a task or an observer of this class gives."""
    return hashlib.sha256(repr([own_code(), outside_code(kind)]).encode()).hexdigest()[:12]


@cache
def version_of(library: str) -> str:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(library)
    return "none"


_distributions = cache(metadata.packages_distributions)


def _digest(files: Iterable[Path]) -> str:
    """Line ends do not count."""
    return hashlib.sha256(b"\0".join(path.read_bytes().replace(b"\r\n", b"\n") for path in files)).hexdigest()[:12]


def _files(place: Path) -> list[Path]:
    """With a package's data, such as a list of aliases, but not its templates or what Python and editors leave."""
    inside = (path for path in place.rglob("*") if path.suffix not in (".pyc", ".j2"))
    shown = (path for path in inside if "/." not in f"/{path.relative_to(place).as_posix()}")
    return sorted(filter(Path.is_file, [place, *shown]), key=Path.as_posix)


def _imported(file: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
