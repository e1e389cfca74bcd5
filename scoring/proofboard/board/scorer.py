"""A scorer of the board's own: `task: ./FILE.py:NAME`, a file in the version's folder. Nothing here runs it."""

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
    path: Path
    name: str
    """Of a class or a function in it."""

    @classmethod
    def at(cls, task: str, folder: Path) -> "Scorer":
        """With the file wherever the reference leads from `folder`, as on the command line."""
        if not (found := _REFERENCE.fullmatch(task)):
            raise Fault(f"{quoted(task)} names no class or function", "Write ./scorer.py:NAME.")
        if not (folder / found["path"]).is_file():
            raise Fault(f"there is no file {quoted(found['path'])}", "Put the scorer beside benchmark.yaml.")
        return cls(folder / found["path"], found["name"])

    @classmethod
    def of(cls, task: str, version: Path) -> "Scorer | None":
        """None for an installed task. Anywhere but in the version's folder, a team could change the file."""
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
        """Read once, so that what runs is what was hashed."""
        return self.path.read_bytes()

    @property
    def digest(self) -> str:
        return content_digest(self.path.name, self.code)[:12]


def scorer_of(version: Path) -> Scorer | None:
    """None also if the settings cannot be read or name no file that could be run."""
    with suppress(InputError, Fault):
        return Scorer.of(YamlFile.read(version / SETTINGS).parse(BenchmarkSettings).task, version)
    return None
