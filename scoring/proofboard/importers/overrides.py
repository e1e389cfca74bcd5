"""`--set KEY=VALUE`: lays settings from the command line over those that a command chose."""

from collections.abc import Iterable
from typing import Any

import yaml

from proofboard.problems import InputError, Problem, quoted


def apply_overrides(settings: dict[str, Any], pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The settings with each pair applied in turn.

    A pair is a dotted key and its value, which may be a YAML list or mapping, or blank.
    """
    for key, text in pairs:
        if not text and "." not in key and key != "exclude":
            # As in the file itself, a key that is left blank is no key.
            settings = {name: value for name, value in settings.items() if name != key}
            continue
        value: Any = text
        if text.startswith(("[", "{")) and not key.endswith(".pattern"):
            try:
                value = yaml.load(text, Loader=yaml.BaseLoader)
            except (yaml.YAMLError, RecursionError):
                message, fix = f"{quoted(text)} is not valid YAML", "Write [a, b] or {key: value}."
                raise InputError(Problem(message, fix, field=f"--set {key}")) from None
        if key == "exclude":
            # What the importer excluded cannot be imported, so the list only grows.
            value = [*settings.get(key, []), *(value if isinstance(value, list) else [text])]
        settings = _with_value(settings, key.split("."), value)
    return settings


def _with_value(settings: Any, keys: list[str], value: Any) -> Any:
    """A copy of the settings with `value` at the path `keys`. In a list, it is set in every member."""
    if not keys:
        return value
    if isinstance(settings, list):
        return [_with_value(each, keys, value) for each in settings]
    before = settings if isinstance(settings, dict) else {}
    return before | {keys[0]: _with_value(before.get(keys[0]), keys[1:], value)}
