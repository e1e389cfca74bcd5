"""A benchmark version that has been read from elsewhere and is not yet on the board."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import GOLD, INSTRUCTIONS, ITEMS, SETTINGS
from proofboard.board.settings import FORMAT
from proofboard.board.writing import new_folder, to_json_lines, write_file
from proofboard.board.yaml_file import to_yaml
from proofboard.score.definition import Definition


@dataclass(frozen=True)
class Draft:
    settings: dict[str, Any]
    instructions: str
    items: list[dict[str, Any]]
    gold: list[dict[str, Any]]

    def write(self, folder: Path) -> None:
        """Writes the version whole, and only if the board will be able to read it."""
        with new_folder(folder) as draft:
            write_file(draft / SETTINGS, to_yaml({"format": FORMAT, **self.settings}))
            write_file(draft / INSTRUCTIONS, self.instructions)
            write_file(draft / ITEMS, to_json_lines(self.items))
            write_file(draft / GOLD, to_json_lines(self.gold))
            Definition.read(draft)
