"""Declares the arguments and options that several commands take, so that each has one name and one help text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.problems import printable

if TYPE_CHECKING:
    from proofboard.board.service_settings import ChatModel
    from proofboard.board.settings import Reading
    from proofboard.observers.runner import Shard

Reference = Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="The benchmark.")]
File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="Predictions: JSON, CSV, Parquet, xlsx or plain lines, or a folder of their parts."
    ),
]
To = Annotated[str, typer.Option("--to", metavar="NAME[@VERSION]", help="The benchmark.")]
BoxOrder = Annotated[Literal["xyxy", "yxyx"] | None, typer.Option(help="yxyx if the system gives boxes y first.")]
Remote = Annotated[
    str | None, typer.Option("--board", metavar="OWNER/REPO", help="A board on GitHub, in place of a clone.")
]
TrustScorer = Annotated[
    str | None, typer.Option(metavar="HASH", help="With --board: agree to run the board's own scorer, by its hash.")
]
Map = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="FIELD=PATH", help="Where a field is in a row of predictions, as answer=pred. May be repeated."
    ),
]
RowsAt = Annotated[
    str | None, typer.Option("--rows", metavar="PATH", help="Where the rows are inside an object, or their sheet.")
]
Match = Annotated[
    Literal["id", "question", "line"] | None,
    typer.Option(help="How a row finds its item. Default: by id, or else by question."),
]
IgnoreExtra = Annotated[
    bool, typer.Option("--ignore-extra", help="Leave out the rows of items that the benchmark lacks.")
]
Format = Annotated[Literal["table", "json"], typer.Option(help="How to print it. In JSON, shares are fractions.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A line for the version's changelog.md.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only count the calls, and estimate their price.")]
MaxUsd = Annotated[
    float | None,
    typer.Option(
        min=0, metavar="DOLLARS", help="Stop at this cost. An entry or a probe is begun only if all of it fits."
    ),
]
MaxCalls = Annotated[int | None, typer.Option(min=0, metavar="N", help="Stop at so many calls, in the same way.")]
Unblock = Annotated[bool, typer.Option("--unblock", help="Ask again what has failed three runs in a row.")]
Split = Annotated[
    Literal["all", "clean", "flagged"] | None, typer.Option(help="Default: the split that the benchmark ranks on.")
]
Private = Annotated[
    bool, typer.Option("--private", help="With the key to sealed gold: all that the seal withholds. Do not publish.")
]
Share = Annotated[
    str | None,
    typer.Option(
        "--shard",
        metavar="I/N",
        help="Only ask the Ith of N shares of the work. Together they give what one run does.",
    ),
]
BASE_URL = typer.Option(metavar="URL", help="Ask the model at this OpenAI-compatible endpoint.")
KeyVariable = Annotated[str | None, typer.Option(metavar="VARIABLE", help="The variable that holds the key.")]
ModelSettings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="A setting as for a chat judge, such as concurrency=4. May be repeated."
    ),
]


def chat_model(model: str, base_url: str, api_key_env: str | None, settings: list[str] | None) -> "ChatModel":
    """Validates `--model`, `--base-url`, `--api-key-env` and `--set` as the settings of a chat model."""
    from proofboard.board.service_settings import ChatModel
    from proofboard.files.validation import validated
    from proofboard.importers.overrides import apply_overrides

    values = {"model": model, "base_url": base_url, "api_key_env": api_key_env}
    return validated(ChatModel, apply_overrides(values, pairs_of(settings, "--set", "KEY=VALUE")))


def shard_of(text: str | None) -> "Shard | None":
    """Reads the value of `--shard`."""
    from proofboard.observers.runner import Shard

    if not text:
        return None
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text.strip())
    if not (match and 0 < int(match[1]) <= int(match[2])):
        raise typer.BadParameter("write I/N with I from 1 to N, as in 2/4", param_hint="--shard")
    return Shard(int(match[1]), int(match[2]))


@dataclass(frozen=True)
class ReadingOptions:
    """The options that say how to read a file of predictions."""

    mapping: Map = None
    rows: RowsAt = None
    match: Match = None
    ignore_extra: IgnoreExtra = False

    def settings(self) -> "Reading":
        """Validates the options, and returns them in the form of `predictions` in benchmark.yaml."""
        from proofboard.board.settings import Reading
        from proofboard.files.validation import validated

        pairs = pairs_of(self.mapping, "--map", "FIELD=PATH")
        if len(dict(pairs)) < len(pairs):
            raise typer.BadParameter("names one field twice", param_hint="--map")
        values = {"map": dict(pairs), "rows": self.rows, "match": self.match, "ignore_extra": self.ignore_extra}
        return validated(Reading, values)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options as one parameter. Typer is shown each field as a parameter."""
    groups: dict[str, Any] = {}
    parameters: list[Parameter] = []
    for parameter in signature(command).parameters.values():
        if is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            parameters += signature(groups[parameter.name]).parameters.values()
        else:
            parameters.append(parameter)

    @wraps(command)
    def grouped(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    grouped.__signature__ = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in parameters])  # type: ignore[attr-defined]
    grouped.__annotations__ = {each.name: each.annotation for each in parameters}
    return grouped


def pairs_of(values: Iterable[str] | None, option: str, form: str = "TAG=VALUE") -> list[tuple[str, str]]:
    """Splits each value of a repeated option at its first `=`. `option` and `form` are for the usage error."""
    if bad := [value for value in values or () if "=" not in value]:
        raise typer.BadParameter(f"write {form}, not {printable(bad[0])}", param_hint=option)
    return [(tag.strip(), value.strip()) for tag, _, value in (pair.partition("=") for pair in values or ())]
