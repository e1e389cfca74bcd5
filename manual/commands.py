"""The commands and their options, as `--help` gives them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import typer.main

from manual.markdown import prose, table
from proofboard.cli import app

_SHARED_BY = 3
"""An option that this many commands take is described once for all."""


class Parameter(NamedTuple):
    usage: str
    help: str
    is_argument: bool
    required: bool

    @property
    def row(self) -> list[str]:
        return [f"`{self.usage}`", prose(self.help)]


def _leaves(command: Any, words: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "list_commands"):
        yield " ".join(words), command
        return
    context = command.context_class(command)
    for name in command.list_commands(context):
        yield from _leaves(command.get_command(context, name), (*words, name))


@cache
def commands() -> dict[str, Any]:
    """By the words that follow `proofboard`, such as "version open"."""
    return dict(_leaves(typer.main.get_command(app)))


def _parameters(command: Any) -> Iterator[Parameter]:
    for parameter in command.params:
        if is_argument := parameter.param_type_name == "argument":
            usage = parameter.metavar
        else:
            usage = re.sub("[<>]", "", parameter.get_help_record(command.context_class(command))[0])
        has_default = parameter.default is not None and not isinstance(parameter.default, bool)
        text = parameter.help + f" Default: {parameter.default}." * has_default
        yield Parameter(usage, text, is_argument, parameter.required)


@cache
def _shared() -> list[Parameter]:
    counts = Counter(parameter for command in commands().values() for parameter in _parameters(command))
    return [parameter for parameter, count in counts.items() if count >= _SHARED_BY]


def shared_options() -> str:
    return table(["Argument or option", "Meaning"], (each.row for each in sorted(_shared(), key=_arguments_first)))


def _arguments_first(parameter: Parameter) -> bool:
    return not parameter.is_argument


def sections(*names: str) -> str:
    """The name of a group, such as `version`, stands for each of its commands."""
    return "\n\n".join(_section(words) for name in names for words in commands() if words.split()[0] == name)


def _section(words: str) -> str:
    parameters = sorted(_parameters(commands()[words]), key=_arguments_first)
    needed = [each for each in parameters if each.required or each.is_argument]
    parts = [
        f"### {words}",
        f"`{' '.join(['proofboard', words, *(each.usage for each in needed)])}`",
        prose(commands()[words].help),
    ]
    if shared := [f"`{each.usage.split()[0]}`" for each in parameters if each in _shared() and each not in needed]:
        parts[-1] += f" [Shared options](#shared-options): {', '.join(shared)}."
    if own := [each.row for each in parameters if each not in _shared()]:
        parts.append(table(["Takes", "Meaning"], own))
    return "\n\n".join(parts)
