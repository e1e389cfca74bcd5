"""Other people's formats, made into a benchmark version."""

from collections.abc import Callable
from pathlib import Path

from proofboard.importers.averitec import read_averitec
from proofboard.importers.draft import Draft

IMPORTERS: dict[str, Callable[[Path], Draft]] = {"averitec": read_averitec}
