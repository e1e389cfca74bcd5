"""Hashes of the code behind a result, so that changing the code outdates the result with no number to remember."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def code_digest(patterns: Iterable[str], *more: Path) -> str:
    """Of the package's files that match the patterns, and of any others. Line ends do not count."""
    files = [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern), key=Path.as_posix)]
    return hashlib.sha256("\0".join(path.read_text("utf-8") for path in [*files, *more]).encode()).hexdigest()[:12]
