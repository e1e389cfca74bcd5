"""Every word of ours that a version's models are sent. Keys of paid replies hash it, so an open version keeps its own.

`version open` writes it to prompts/wording.json. A version that was opened without that file goes by
first_wording.json, which must therefore never change. Reword in prompts.py, which reaches only new drafts.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from proofboard.board.benchmark import PROMPTS
from proofboard.board.frozen import FROZEN, unreadable
from proofboard.board.settings import FORMAT, Format
from proofboard.board.submission import visible
from proofboard.files.atomic import write_file
from proofboard.files.fields import Strict
from proofboard.files.text import read_text
from proofboard.observers.chat import prompts
from proofboard.problems import InputError, Problem, suggestion

WORDING = "wording.json"
FIRST = Path(__file__).with_name("first_wording.json")

_PLACEHOLDER = re.compile(r"\{\{? ?[a-z_]+ ?\}\}?")


class Wording(Strict):
    format: Format = FORMAT
    prompts: dict[str, str]
    guard: str
    rules: dict[str, str]
    """For each form of reply, the words that ask for it."""
    schemas: dict[str, str]
    """As text, since the order of the keys is part of what is sent."""

    @classmethod
    def current(cls) -> "Wording":
        rules = {form: prompts.rule(form) for form in prompts.FIELDS}
        schemas = {form: json.dumps(prompts.schema(form)) for form in prompts.FIELDS}
        return cls(prompts=prompts.DEFAULTS, guard=prompts.GUARD, rules=rules, schemas=schemas)

    @classmethod
    def of(cls, version: Path) -> "Wording":
        """A prompt or a form that has been added since the version was opened is today's."""
        path, now = version / PROMPTS / WORDING, cls.current()
        if not (path.exists() or (version / FROZEN).exists()):
            return now
        try:
            then = cls.model_validate_json(read_text(path if path.exists() else FIRST))
        except ValidationError as error:
            raise unreadable(path, error) from None
        parts = ("prompts", "rules", "schemas")
        return then.model_copy(update={part: getattr(now, part) | getattr(then, part) for part in parts})

    def keep(self, version: Path, asks_models: bool) -> None:
        """A version that asks no model is spared the file where the first wording would say the same."""
        if asks_models or self != Wording.model_validate_json(read_text(FIRST)):
            write_file(version / PROMPTS / WORDING, self.model_dump_json(indent=1) + "\n", durable=True)


@dataclass(frozen=True)
class Prompts:
    wording: Wording
    own: dict[str, str]
    """Those that the benchmark has put in place of the wording's."""

    def __getitem__(self, name: str) -> str:
        """A task's own prompt is its own name."""
        return self.own.get(name) or self.wording.prompts.get(name, name)

    def instruction(self, name: str, form: str | None) -> str:
        # Some servers ignore response_format, so the schema is stated here too.
        reply = [f"{self.wording.rules[form]} {self.wording.schemas[form]}"] if form else []
        return "\n\n".join([self[name], self.wording.guard, *reply])

    def schema(self, form: str) -> dict[str, Any]:
        """For response_format, with a run of integers as its bounds: Gemini takes only strings in an enum."""
        schema: dict[str, Any] = json.loads(self.wording.schemas[form])
        for field in schema["properties"].values():
            if field["type"] == "integer" and (values := field.pop("enum", None)):
                field |= {"minimum": min(values), "maximum": max(values)}
        return schema


def read_prompts(version: Path) -> Prompts:
    wording, own = Wording.of(version), {}
    for path in (path for path in visible(version / PROMPTS) if path.name != WORDING):
        if path.suffix != ".md" or path.stem not in wording.prompts:
            names = [f"{name}.md" for name in wording.prompts]
            raise InputError(Problem("is not a prompt", suggestion(path.name, names), path))
        if not (text := read_text(path).strip()):
            raise InputError(Problem("is empty", "Write the instruction, or delete the file for the default.", path))
        if found := _PLACEHOLDER.search(text):
            fix = "Remove it: the material follows the prompt, in a message of its own."
            raise InputError(
                Problem(f"{found[0]} would not be filled in", fix, path, text.count("\n", 0, found.start()) + 1)
            )
        if text != wording.prompts[path.stem]:
            own[path.stem] = text
    return Prompts(wording, own)


def freeze_prompts(version: Path, judged: bool, reviewed: bool) -> None:
    """A judge's prompts are also written out one by one, to be read, and to be edited in the next draft."""
    wording = Wording.of(version)
    wording.keep(version, judged or reviewed)
    for name in prompts.JUDGING if judged else ():
        if not (path := version / PROMPTS / f"{name}.md").exists():
            write_file(path, wording.prompts[name] + "\n", durable=True)
