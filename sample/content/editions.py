"""Turns a family's text into one of its editions, by choosing among alternatives and filling in facts."""

import re
from string import Template
from typing import Any

EDITIONS = 3


def edition_of(family: dict[str, Any], edition: int) -> dict[str, Any]:
    """The family with every `<a|b|c>` and `$fact` resolved, and that edition's facts and general knowledge."""
    facts: dict[str, str] = {}
    for name, alternatives in family["facts"].items():
        values = _choose(alternatives, edition).split("; ")
        if len(values) == 1:
            facts[name] = values[0]
        else:
            facts.update({f"{name}{number}": value for number, value in enumerate(values, 1)})

    def fill(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: fill(value) for key, value in node.items()}
        if isinstance(node, list):
            return [fill(value) for value in node]
        return Template(re.sub(r"<([^<>]*)>", lambda match: _choose(match[1], edition), node)).substitute(facts)

    return {**fill(family), "facts": facts, "general_knowledge": family["general_knowledge"][edition]}


def _choose(alternatives: str, edition: int) -> str:
    options = alternatives.split("|")
    if len(options) != EDITIONS:
        raise ValueError(f"{alternatives!r} needs {EDITIONS} alternatives, one for each edition")
    return options[edition]
