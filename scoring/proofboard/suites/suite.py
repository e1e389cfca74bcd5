"""Reads and checks a version of a suite: its suite.yaml and, once it has opened, its frozen.json.

versions/suite_steps.py drafts, opens and closes one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from proofboard.board.frozen import STANDINGS, Frozen, checkout_digest
from proofboard.board.layout import SUITE, Board, reference_of
from proofboard.board.settings import ExportSettings, Format
from proofboard.files.fields import Line, Listed, Strict, Text
from proofboard.files.names import NAME_RULE, is_name
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem, quoted, refuse, some, suggestion
from proofboard.score.definition import Definition


class MemberSettings(Strict):
    """One of `members` in suite.yaml."""

    benchmark: Line = Field(description="a version of one of this board's benchmarks, as NAME@VERSION")
    weight: float = Field(1, ge=1e-9, le=1e9, description="its weight relative to the others: a number above 0")


def _member(value: Any) -> Any:
    """Lets a member with no weight be written as just its NAME@VERSION."""
    return {"benchmark": value} if isinstance(value, str) else value


class SuiteSettings(Strict):
    """The content of a version's suite.yaml."""

    format: Format
    title: Line = Field(description="the name that readers see")
    description: Text = Field("", description="a few sentences of plain text")
    members: Annotated[list[Annotated[MemberSettings, BeforeValidator(_member)]], Listed] = Field(
        min_length=1, description="a list such as [{benchmark: NAME@VERSION, weight: 1}]"
    )
    export: ExportSettings = Field(ExportSettings(), description="what `export` cannot know by itself")


@dataclass(frozen=True)
class Suite:
    """One version of a suite."""

    folder: Path
    file: YamlFile
    settings: SuiteSettings
    frozen: Frozen | None
    """None until `version open`."""
    members: list[Path]
    """The folder of each member."""

    @classmethod
    def read(cls, board: Board, folder: Path) -> "Suite":
        """Reads the version in a folder, and refuses it if it has problems or is not as it was frozen."""
        refuse(_place_problems(board, folder))
        file = YamlFile.read(folder / SUITE)
        settings = file.parse(SuiteSettings)
        members = [board.benchmarks.joinpath(*member.benchmark.split("@")) for member in settings.members]
        suite = cls(folder, file, settings, Frozen.read(folder), members)
        refuse([*suite._frozen_problems(), *suite._member_problems(board)])
        return suite

    @property
    def reference(self) -> str:
        return reference_of(self.folder)

    @property
    def weights(self) -> dict[str, float]:
        """Each member's weight as it is written, by its NAME@VERSION."""
        return {member.benchmark: member.weight for member in self.settings.members}

    @property
    def status(self) -> str:
        return str(self.frozen.settings["status"]) if self.frozen else "draft"

    @property
    def since(self) -> date | None:
        """The day on which it closed, or else opened."""
        if self.frozen is None:
            return None
        return date.fromisoformat(str(self.frozen.settings.get("closed", self.frozen.settings["opened"])))

    def problem_of(self, member: Path, message: str, fix: str) -> Problem:
        """A problem on the line of suite.yaml that names a member."""
        return self.file.problem(("members", self.members.index(member)), message, fix)

    def metric_problems(self, definition: Definition) -> Iterator[Problem]:
        """The problem, if any, that a member ranks by a metric that cannot be averaged with others."""
        metric, benchmark = definition.metrics[definition.rank_by], definition.benchmark
        if not (metric.is_share and metric.higher_is_better):
            why = "is better when lower" if metric.is_share else "is no share from 0 to 1"
            fix = "Leave it out of the suite, or give it another `rank_by`."
            yield self.problem_of(benchmark.folder, f"{benchmark.reference} ranks by {metric.name}, which {why}", fix)

    def _member_problems(self, board: Board) -> Iterator[Problem]:
        known, seen = [reference_of(version) for version in board.versions()], set()
        for position, reference in enumerate(member.benchmark for member in self.settings.members):
            at = ("members", position)
            if versions := [each for each in known if each.partition("@")[0] == reference]:
                yield self.file.problem(at, f"{quoted(reference)} names no version", f"Name one: {some(versions)}.")
            elif self.members[position] in board.left_out:
                yield self.file.problem(at, f"{reference} has a fault", "Mend that first.")
            elif reference not in known:
                fix = suggestion(reference, known) if known else "Add one with `proofboard import`."
                yield self.file.problem(at, f"this board has no benchmark {quoted(reference)}", fix)
            elif reference in seen:
                yield self.file.problem(at, f"names {reference} twice", "Name it once, with a larger `weight`.")
            seen.add(reference)

    def _frozen_problems(self) -> Iterator[Problem]:
        if self.frozen is None:
            return
        if self.frozen.settings["members"] != self.weights:
            new = f"proofboard version new {self.folder.parent.name}@NEW --from {self.folder.name}"
            fix = f"Restore them from git, and make the change in a new version: `{new}`."
            yield self.file.problem(("members",), f"have changed since {self.reference} opened", fix)
        path = self.folder / STANDINGS
        if self.frozen.closing and not (path.is_file() and checkout_digest(path) == self.frozen.files.get(STANDINGS)):
            yield Problem(f"is not as it was when {self.reference} closed", "Restore it from git.", path)


def _place_problems(board: Board, folder: Path) -> Iterator[Problem]:
    name = folder.parent.name
    if folder.name == SUITE:
        yield Problem("is not in a version's folder", f"Move it into suites/{name}/VERSION/, such as v1.", folder)
    elif not (is_name(name) and is_name(folder.name)):
        yield Problem("this cannot name a suite's version", NAME_RULE, folder)
    elif any(version.parent.name.lower() == name.lower() for version in board.versions()):
        yield Problem("has the name of a benchmark", "Give the suite's folder another name.", folder.parent)


def latest_of(versions: list[Path]) -> Path:
    """Of a suite's versions in their natural order, the one that opened last or, if none has, the last."""

    def opened(version: Path) -> str:
        frozen = Frozen.read(version)
        return str(frozen.settings["opened"]) if frozen else ""

    return sorted(versions, key=opened)[-1]


def find_suite(board: Board, reference: str, latest: bool = True) -> Path | None:
    """The folder of the suite NAME@VERSION, or None if NAME is no suite's.

    NAME alone is the only version or, if `latest` allows, that opened last.
    """
    name, _, version = reference.partition("@")
    if not board.has_suite(name):
        return None
    own = [folder for folder in board.suite_versions() if folder.parent.name == name]
    known = [reference_of(folder) for folder in own]
    matches = [folder for folder in own if version in ("", folder.name)]
    if not matches:
        raise InputError(Problem(f"this board has no suite {quoted(reference)}", suggestion(reference, known)))
    if len(matches) > 1 and not (latest and Frozen.read(latest_of(own))):
        raise InputError(Problem(f"{quoted(name)} has several versions", f"Name one: {some(known)}."))
    return latest_of(matches)
