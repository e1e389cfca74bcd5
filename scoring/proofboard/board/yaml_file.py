"""YAML settings files, read with their line numbers.

Every scalar stays text until a field's type reads it, so `team: No` is not false and `1.10` is not 1.1.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from proofboard.board import limits
from proofboard.board.text import read_text, refuse_code_fence
from proofboard.board.validation import Location, ModelT, faults, field_name
from proofboard.problems import InputError, Problem

_NULLS = ("", "~", "null", "Null", "NULL")
_TOO_DEEP = f"is nested more than {limits.NESTING} deep, which is the limit"


@dataclass
class YamlFile:
    path: Path
    text: str = field(repr=False)
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Location, int] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        text = read_text(path, limits.YAML_BYTES).replace("\u00a0", " ")
        refuse_code_fence(text, path)
        try:
            node = yaml.compose(text, Loader=yaml.BaseLoader)
        except RecursionError:
            raise InputError(Problem(_TOO_DEEP, "Flatten it.", path)) from None
        except yaml.YAMLError as error:
            mark = getattr(error, "context_mark", None) if "':'" in str(error) else None
            mark = mark or getattr(error, "problem_mark", None)
            message = f"this is not valid YAML ({getattr(error, 'problem', None) or getattr(error, 'reason', '')})"
            fix = 'Put a space after each colon, indent with spaces, and quote a value that holds ": " or a symbol.'
            raise InputError(Problem(message, fix, path, mark.line + 1 if mark else None)) from None
        if not isinstance(node, yaml.MappingNode):
            raise InputError(Problem("holds no settings", 'Write them as "key: value", one on each line.', path, 1))
        file = cls(path, text)
        file.values = file._plain(node, ())
        return file

    def parse(self, model: type[ModelT], *under: str) -> ModelT:
        """The file as a model, or only the part of it `under` some keys."""
        values: Any = self.values
        for key in under:
            values = values.get(key, {}) if isinstance(values, dict) else values
        try:
            return model.model_validate(values)
        except ValidationError as error:
            found = [self.problem((*under, *at), fault.message, fault.fix) for at, fault in faults(error, model)]
            raise InputError(*found) from None

    def with_values(self, values: dict[str, str | None]) -> str:
        """The file's text with some plain top-level values set, or removed by None. Its comments stay."""
        node, text = yaml.compose(self.text, Loader=yaml.BaseLoader), self.text
        if not isinstance(node, yaml.MappingNode) or node.flow_style or re.search(r"^\.\.\.", text, re.MULTILINE):
            return to_yaml({key: value for key, value in (self.values | values).items() if value is not None})
        indent, left = " " * node.start_mark.column, dict(values)
        for key_node, child in reversed(node.value):
            if (key := key_node.value.strip()) in left:
                start, end, value = key_node.start_mark.index, child.end_mark.index, left.pop(key)
                if value is None:
                    start, end = start - len(indent), (text + "\n").index("\n", end) + 1
                text = text[:start] + (_line(key, value) if value else "") + text[end:]
        added = "".join(f"{indent}{_line(key, value)}\n" for key, value in left.items() if value)
        return text.rstrip("\n") + "\n" + added

    def problem(self, location: Location, message: str, fix: str) -> Problem:
        parents = (location[:length] for length in range(len(location), 0, -1))
        line = next((self.lines[parent] for parent in parents if parent in self.lines), None)
        return Problem(message, fix, self.path, line, field_name(location) or None)

    def _plain(self, node: yaml.Node, location: Location) -> Any:
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > limits.NESTING:
            raise InputError(Problem(_TOO_DEEP, "Flatten it, and let no alias refer to itself.", self.path))
        if len(self.lines) > limits.YAML_VALUES:
            message = f"holds more than {limits.YAML_VALUES:,} values once aliases are expanded, which is the limit"
            raise InputError(Problem(message, "Use fewer aliases.", self.path))
        if isinstance(node, yaml.ScalarNode):
            if node.style is None and re.match(r" +#\d", self.text[node.end_mark.index :][:20]):
                raise InputError(
                    self.problem(location, 'would end at the "#", which starts a comment', "Put it in quotes.")
                )
            return None if node.style is None and node.value in _NULLS else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(child, (*location, index)) for index, child in enumerate(node.value)]
        values = {}
        for key_node, child in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                raise InputError(Problem("a key is not plain text", "Put quotes around the value.", self.path, line))
            key = key_node.value.strip()
            if (*location, key) in self.lines:
                raise InputError(self.problem((*location, key), f"is given again on line {line}", "Keep one."))
            self.lines[(*location, key)] = line
            # A key that was left blank means the same as no key.
            if (value := self._plain(child, (*location, key))) is not None:
                values[key] = value
        return values


def _line(key: str, value: str) -> str:
    return f"{key}: {value}" if value not in _NULLS else f'{key}: "{value}"'


def to_yaml(values: dict[str, Any]) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=116)
