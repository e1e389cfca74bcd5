"""Reads reported.yaml, the figures that a paper gives. They cannot be recomputed, so are listed and never ranked."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from proofboard.files.fields import Line, Listed, Strict, Text, WebAddress
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import Fault, quoted, refuse, suggestion

REPORTED = "reported.yaml"


def _percentage(text: str) -> str:
    """Checks a percentage, and keeps it as text so that it has as many decimals as its source."""
    number = text.removesuffix("%").strip()
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", number) or float(number) > 100:
        raise Fault(f"{quoted(text)} is not a percentage", "Write it as 56.7, with a point.")
    if 0 < float(number) <= 1 and number == text:
        raise Fault(f"{number} may be a fraction", f"Write {100 * float(number):g} if it is, and {number}% if not.")
    return number


class Reported(Strict):
    """One system's figures from one source."""

    name: Line = Field(description="the system's name")
    source: Line = Field(description="where the figures stand, such as a paper and its table")
    url: WebAddress | None = Field(None, description="the address of the source")
    scores: dict[Line, Annotated[Line, AfterValidator(_percentage)]] = Field(
        min_length=1, description="a percentage for each metric, as {accuracy: 56.7}"
    )
    note: Text = Field("", description="how the source's set-up differs")


class _ReportedFile(Strict):
    figures: Annotated[list[Reported], Listed] = Field(description="a list of {name, source, scores}")


def read_reported(version: Path, metrics: Collection[str]) -> list[Reported]:
    """The figures in a version's reported.yaml, if it has one. Refuses a score that is not among `metrics`."""
    if not (version / REPORTED).exists():
        return []
    file = YamlFile.read(version / REPORTED)
    figures = file.parse(_ReportedFile).figures
    refuse(
        file.problem(("figures", at, "scores", name), "is not a metric of this benchmark", suggestion(name, metrics))
        for at, reported in enumerate(figures)
        for name in reported.scores
        if name not in metrics
    )
    return figures
