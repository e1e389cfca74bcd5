"""Reads and freezes a version's wording, which is every word of ours that its models are sent.

Keys of paid replies hash the wording, so `version open` writes it to prompts/wording.json. A version that was opened
without that file goes by first_wording.json, which must therefore never change. Reword in prompts.py, which reaches
only new drafts.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from proofboard.board.benchmark import PROMPTS
from proofboard.board.frozen import FROZEN, unreadable_error
from proofboard.board.settings import FORMAT, Format
from proofboard.board.submission import visible_paths
from proofboard.files.atomic import write_file
from proofboard.files.fields import Strict
from proofboard.files.text import read_text
from proofboard.observers.chat import prompts
from proofboard.problems import InputError, Problem, suggestion

WORDING = "wording.json"
FIRST = Path(__file__).with_name("first_wording.json")

_PLACEHOLDER = re.compile(r"\{\{? ?[a-z_]+ ?\}\}?")


class Wording(Strict):
    """The content of wording.json: the default prompts, the guard against orders in the material, and the forms."""

    format: Format = FORMAT
    prompts: dict[str, str]
    guard: str
    rules: dict[str, str]
    """For each form of reply, the words that ask for it."""
    schemas: dict[str, str]
    """Each form's JSON schema, as text, since the order of the keys is part of what is sent."""

    @classmethod
    def current(cls) -> "Wording":
        """The wording of this release, from prompts.py."""
        rules = {form: prompts.rule(form) for form in prompts.FIELDS}
        schemas = {form: json.dumps(prompts.schema(form)) for form in prompts.FIELDS}
        return cls(prompts=prompts.DEFAULTS, guard=prompts.GUARD, rules=rules, schemas=schemas)

    @classmethod
    def of(cls, version: Path) -> "Wording":
        """Reads a version's wording."""
        if (path := version / PROMPTS / WORDING).exists():
            return cls._read(path)
        return cls._read(FIRST) if (version / FROZEN).exists() else cls.current()

    @classmethod
    def _read(cls, path: Path) -> "Wording":
        """Reads a file of wording. A prompt or a form that was added after it was written is this release's."""
        try:
            then, now = cls.model_validate_json(read_text(path)), cls.current()
        except ValidationError as error:
            raise unreadable_error(path, error) from None
        parts = ("prompts", "rules", "schemas")
        return then.model_copy(update={part: getattr(now, part) | getattr(then, part) for part in parts})

    def keep(self, version: Path, asks_models: bool) -> None:
        """Writes wording.json, unless the version asks no model and the first wording would say the same."""
        if asks_models or self != self._read(FIRST):
            write_file(version / PROMPTS / WORDING, self.model_dump_json(indent=1) + "\n", durable=True)


@dataclass(frozen=True)
class Prompts:
    """What a version's models are told: its wording, and the benchmark's own prompts."""

    wording: Wording
    own: dict[str, str]
    """The prompts that the benchmark has put in place of the wording's, by name."""

    def __getitem__(self, name: str) -> str:
        """The text of a prompt. A task's own prompt has no name: its text is passed as `name`, and comes back."""
        return self.own.get(name) or self.wording.prompts.get(name, name)

    def instruction(self, name: str, form: str | None) -> str:
        """The whole system message: the prompt, the guard, and any form's rule and schema."""
        # Some servers ignore response_format, so the schema is stated here too.
        reply = [f"{self.wording.rules[form]} {self.wording.schemas[form]}"] if form else []
        return "\n\n".join([self[name], self.wording.guard, *reply])

    def schema(self, form: str) -> dict[str, Any]:
        """A form's schema for response_format. An enum of integers becomes bounds: Gemini's enums take only strings."""
        schema: dict[str, Any] = json.loads(self.wording.schemas[form])
        for field in schema["properties"].values():
            if field["type"] == "integer" and (values := field.pop("enum", None)):
                field |= {"minimum": min(values), "maximum": max(values)}
        return schema


def read_prompts(version: Path) -> Prompts:
    """Reads a version's wording and its prompts/NAME.md files. Refuses an unknown or empty one, or a placeholder."""
    wording, own = Wording.of(version), {}
    for path in visible_paths(version / PROMPTS):
        if path.name == WORDING:
            continue
        if path.suffix != ".md" or path.stem not in wording.prompts:
            names = [f"{name}.md" for name in wording.prompts]
            raise InputError(Problem("is not a prompt", suggestion(path.name, names), path))
        if not (text := read_text(path).strip()):
            raise InputError(Problem("is empty", "Write the instruction, or delete the file for the default.", path))
        if placeholder := _PLACEHOLDER.search(text):
            fix = "Remove it: the material follows the prompt, in a message of its own."
            line = text.count("\n", 0, placeholder.start()) + 1
            raise InputError(Problem(f"{placeholder[0]} would not be filled in", fix, path, line))
        if text != wording.prompts[path.stem]:
            own[path.stem] = text
    return Prompts(wording, own)


def freeze_prompts(version: Path, judged: bool, reviewed: bool) -> None:
    """Writes the wording of a version that opens.

    A judge's prompts are also written out one by one, to be read, and to be edited in the next draft.
    """
    wording = Wording.of(version)
    wording.keep(version, judged or reviewed)
    if not judged:
        return
    for name in prompts.JUDGING:
        path = version / PROMPTS / f"{name}.md"
        if not path.exists():
            write_file(path, wording.prompts[name] + "\n", durable=True)
