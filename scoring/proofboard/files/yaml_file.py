"""Reads YAML files of settings with their line numbers, so that each problem names its line, and edits them.

Every scalar stays text until a field's type reads it, so `team: No` is not false and `1.10` is not 1.1.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from proofboard.files import limits
from proofboard.files.text import read_text, refuse_code_fence
from proofboard.files.validation import MISSING, Location, ModelT, faults, field_name
from proofboard.problems import Fault, InputError, Problem, quoted, refuse

_NULLS = ("", "~", "null", "Null", "NULL")
_TOO_DEEP = f"is nested more than {limits.NESTING} deep, which is the limit"
_MERGE = "<<"
_GENERAL_FIX = 'Put a space after each colon, indent with spaces, and quote a value that holds ": " or a symbol.'
_FIXES = {
    "\t": "Use spaces in place of tabs.",
    "^---": "Remove this --- line, which starts a second document.",
    "：": 'Write ": " after a key, not the wide "：".',
    "[“”]|: ‘": "Put straight quotes around a value, not curly ones.",
    r'".*\\': "Put single quotes around a value that holds a backslash.",
}
"""The fix for a syntax error, by a pattern that the faulty line matches."""


class _Loader(yaml.BaseLoader):
    """A loader that stops at the limit of nesting, since each open bracket adds to the cost of all that follows."""

    depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self.depth += 1
        if self.depth > limits.NESTING + 1:
            raise RecursionError
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def _compose(text: str, path: Path) -> yaml.MappingNode:
    """Parses a text into YAML's nodes, and refuses one that is not valid or holds no mapping."""
    try:
        node = yaml.compose(text, Loader=_Loader)
    except RecursionError:
        raise InputError(Problem(_TOO_DEEP, "Flatten it.", path)) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        message = f"holds the control character {quoted(text[error.position])}"
        raise InputError(Problem(message, "Remove it.", path, line)) from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if "':'" in (error.problem or "") and error.context_mark:
            mark = error.context_mark
        assert mark
        written = text[mark.index - mark.column :].partition("\n")[0][:1000]
        fix = next((fix for sign, fix in _FIXES.items() if re.search(sign, written)), _GENERAL_FIX)
        cause = (error.problem or "").removeprefix("but ")[:200]
        raise InputError(Problem(f"this is not valid YAML ({cause})", fix, path, mark.line + 1)) from None
    except (ValueError, OverflowError):
        message = "this is not valid YAML (the number of an escape or a directive is too large)"
        raise InputError(Problem(message, "Put single quotes around a value that holds a backslash.", path)) from None
    if not isinstance(node, yaml.MappingNode):
        raise InputError(Problem("holds no settings", 'Write them as "key: value", one on each line.', path, 1))
    return node


@dataclass
class YamlFile:
    """A YAML file's values, with the line of each by its location, which is the keys and indexes that lead to it."""

    path: Path
    text: str = field(repr=False)
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Location, int] = field(default_factory=dict)
    not_text: dict[Location, str] = field(default_factory=dict)
    """The type of each value that a usual YAML reader takes for a null, bool, int, float or timestamp."""
    tags: dict[Location, str] = field(default_factory=dict)
    """YAML tags, such as MkDocs' !ENV. They are for other programs, and an error only in the part that is parsed."""

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        text = read_text(path, limits.YAML_BYTES).replace("\u00a0", " ")
        refuse_code_fence(text, path)
        file = cls(path, text)
        file.values = file._read_node(_compose(text, path), ())
        return file

    def parse(self, model: type[ModelT], *under: str) -> ModelT:
        """Validates the file as a model, or only the part of it `under` some keys."""
        values: Any = self.values
        for key in under:
            values = values.get(key, {}) if isinstance(values, dict) else values
        refuse(
            self.problem(at, f"starts with the YAML tag {quoted(tag)}", "Give the value itself, in quotes.")
            for at, tag in self.tags.items()
            if at[: len(under)] == under
        )
        try:
            return model.model_validate(values)
        except ValidationError as error:
            raise InputError(*(self._problem_of((*under, *at), fault) for at, fault in faults(error, model))) from None

    def _problem_of(self, location: Location, fault: Fault) -> Problem:
        if fault.message == MISSING and self.not_text.get(location) == "null":
            return self.problem(
                location, "is null, which means no value", f"{fault.fix} If it is text, put it in quotes."
            )
        return self.problem(location, fault.message, fault.fix)

    def with_values(self, values: dict[str, str | None]) -> str:
        """The file's text with some plain top-level values set, or removed by None. Its comments stay."""
        node, text = _compose(self.text, self.path), self.text
        if node.flow_style or re.search(r"^\.\.\.", text, re.MULTILINE):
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
        """A problem on the line of a location or, if the file lacks that, of the nearest one that encloses it."""
        parents = (location[:length] for length in range(len(location), 0, -1))
        line = next((self.lines[parent] for parent in parents if parent in self.lines), None)
        return Problem(message, fix, self.path, line, field_name(location) or None)

    def _read_node(self, node: yaml.Node, location: Location) -> Any:
        """A node as dicts, lists and texts, within the limits. Records its lines, tags and types on the way."""
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > limits.NESTING:
            raise InputError(Problem(_TOO_DEEP, "Flatten it, and let no alias refer to itself.", self.path))
        if len(self.lines) > limits.YAML_VALUES:
            message = f"holds more than {limits.YAML_VALUES:,} values once aliases are expanded, which is the limit"
            raise InputError(Problem(message, "Use fewer aliases.", self.path))
        if not node.tag.startswith("tag:yaml.org"):
            self.tags[location] = node.tag
        if isinstance(node, yaml.ScalarNode):
            return self._read_scalar(node, location)
        if isinstance(node, yaml.SequenceNode):
            return [self._read_node(child, (*location, index)) for index, child in enumerate(node.value)]
        values: dict[str, Any] = {}
        for key_node, child in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                raise InputError(Problem("a key is not plain text", "Put quotes around the value.", self.path, line))
            key = key_node.value.strip()
            if (*location, key) in self.lines:
                raise InputError(self.problem((*location, key), f"is given again on line {line}", "Keep one."))
            self.lines[(*location, key)] = line
            # A key that was left blank means the same as no key.
            if (value := self._read_node(child, (*location, key))) is not None:
                values[key] = value
        return self._merge_keys(values, location) if _MERGE in values else values

    def _read_scalar(self, node: yaml.ScalarNode, location: Location) -> Any:
        """A scalar's text, or None for a null. One in quotes or in a block is always text."""
        if node.style is not None:
            return node.value
        if re.match(r" +#\d", self.text[node.end_mark.index : node.end_mark.index + 20]):
            message = 'would end at the "#", which starts a comment'
            raise InputError(self.problem(location, message, "Put it in quotes."))
        kind = _usual_type(node.value)
        if node.value and kind != "str":
            self.not_text[location] = kind
        return None if node.value in _NULLS else node.value

    def _merge_keys(self, values: dict[str, Any], location: Location) -> dict[str, Any]:
        """Adds to a mapping the keys of `<<: *other` that it does not give itself, not even as blank."""
        others = values.pop(_MERGE)
        for other in others if isinstance(others, list) else [others]:
            if not isinstance(other, dict):
                raise InputError(self.problem((*location, _MERGE), "has no keys to merge", "Write <<: *NAME."))
            values = {key: value for key, value in other.items() if (*location, key) not in self.lines} | values
        return values


def _usual_type(text: str) -> str:
    """The type that a usual YAML reader gives a value with no quotes, such as "bool" or "str"."""
    tag: str = yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    return tag.rpartition(":")[2]


def _line(key: str, value: str) -> str:
    return f"{key}: {value}" if value not in _NULLS else f'{key}: "{value}"'


def to_yaml(values: dict[str, Any]) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=116)
