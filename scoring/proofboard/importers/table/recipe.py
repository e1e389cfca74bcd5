"""Reads and writes import.yaml: how a version was read from its table, so that the next can be read the same way."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field

from proofboard.board.settings import FORMAT, Format
from proofboard.files.fields import Line, Strict, Text
from proofboard.files.mapping import target_of
from proofboard.files.yaml_file import YamlFile, to_yaml

RECIPE = "import.yaml"


class Recipe(Strict):
    format: Format = FORMAT
    map: dict[Line, Text] = Field({}, description="a path for each field, as given with --map")
    rows: Text = Field("", description="the path given with --rows")
    join_on: Text = Field("", description="the key given with --on")
    extract_gold: Text = Field("", description="what was given with --extract-gold")
    date_order: Literal["dmy", "mdy"] | None = Field(None, description="what was given with --date-order")
    source_ids: bool = Field(False, description="true if each id has the name of its source file in front")

    @classmethod
    def read(cls, version: Path) -> "Recipe":
        return YamlFile.read(version / RECIPE).parse(cls) if (version / RECIPE).exists() else cls()

    def under(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        """The recipe's mapping with `pairs` laid over it.

        A field that is mapped whole replaces its parts, and a part replaces the whole.
        """
        given = {target_of(target) for target, _ in pairs}
        wholes = {target.partition(".")[0] for target in given}
        replaced = {old for old in self.map if old in given | wholes or old.partition(".")[0] in given}
        return [*((target, path) for target, path in self.map.items() if target not in replaced), *pairs]

    def files(self) -> dict[str, str | bytes]:
        """import.yaml by its name, or no file if all is at its default, as when the columns have our own names."""
        values = self.model_dump(exclude_defaults=True)
        return {RECIPE: to_yaml({"format": FORMAT} | values)} if values else {}
