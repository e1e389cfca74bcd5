"""Finds and hashes a board's own scorer: the file in a version's folder that `task: ./FILE.py:NAME` names.

Nothing here runs it. tasks/scorer_file.py does.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from proofboard.board.benchmark import SETTINGS
from proofboard.board.frozen import content_digest
from proofboard.board.settings import BenchmarkSettings, is_scorer
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import Fault, InputError, quoted

_REFERENCE = re.compile(r"(?P<path>.+\.py):(?P<name>[^\W\d]\w*)")


@dataclass(frozen=True)
class Scorer:
    """A Python file, and the name of the class or function in it that scores."""

    path: Path
    name: str

    @classmethod
    def at(cls, task: str, folder: Path) -> "Scorer":
        """The scorer that FILE.py:NAME names, wherever its path leads from `folder`, as on the command line."""
        if not (match := _REFERENCE.fullmatch(task)):
            raise Fault(f"{quoted(task)} names no class or function", "Write ./scorer.py:NAME.")
        if not (folder / match["path"]).is_file():
            raise Fault(f"there is no file {quoted(match['path'])}", "Put the scorer beside benchmark.yaml.")
        return cls(folder / match["path"], match["name"])

    @classmethod
    def of(cls, task: str, version: Path) -> "Scorer | None":
        """The scorer that a version's `task` names, or None if that is an installed task.

        The file must lie in the version's folder: anywhere else, a team could change it.
        """
        if not is_scorer(task):
            return None
        file = task.rpartition(":")[0].removeprefix("./")
        if re.search(r"[/\\:]", file) or (version / file).is_symlink():
            raise Fault(
                f"{quoted(file)} is not a file beside benchmark.yaml", "Put it there, and write ./FILE.py:NAME."
            )
        return cls.at(task, version)

    @property
    def reference(self) -> str:
        return f"./{self.path.name}:{self.name}"

    @cached_property
    def code(self) -> bytes:
        """The file's bytes. They are read once, so that what runs is what was hashed."""
        return self.path.read_bytes()

    @property
    def digest(self) -> str:
        return content_digest(self.path.name, self.code)[:12]


def scorer_of(version: Path) -> Scorer | None:
    """A version's own scorer. None if it has none, or if its settings cannot be read or name no file to run."""
    with suppress(InputError, Fault):
        return Scorer.of(YamlFile.read(version / SETTINGS).parse(BenchmarkSettings).task, version)
    return None
