"""Opens a board's folder, and says where its versions, suites, entries, results and site are.

A version is passed around as the path of its folder, which benchmark.py reads. submission.py reads an entry's folder.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from proofboard.board.benchmark import SETTINGS, natural_order
from proofboard.board.frozen import FROZEN, Frozen
from proofboard.board.settings import BenchmarkSettings, Format
from proofboard.board.submission import is_submitted, visible_paths
from proofboard.files.fields import Line, Listed, Strict
from proofboard.files.names import NAME_RULE, checked_name, is_name
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem, quoted, refuse, some, suggestion

CONFIG = "mkdocs.yml"
ORIGINS = "origins.json"
SUITE = "suite.yaml"
PAGES_LIMIT_MB = 1000
_MKDOCS_TEXTS = [("site_name",), ("site_description",), ("site_author",), ("copyright",), ("theme", "language")]


def _split_names(listed: tuple[str, ...]) -> tuple[str, ...]:
    """Splits at commas and spaces, which no name holds, so that `a, b` without brackets is two names."""
    return tuple(",".join(listed).replace(",", " ").split())


class BoardSettings(Strict):
    """The settings of the whole board, which stand under `extra.proofboard` in mkdocs.yml."""

    format: Format
    order: Annotated[tuple[Line, ...], Listed, AfterValidator(_split_names)] = Field(
        (), description="a list of the benchmarks to show first"
    )
    accent: Line | None = Field(
        None,
        pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-z]+)$",
        description='a colour, as "#7c3aed" or teal',
    )
    site_limit_mb: float = Field(PAGES_LIMIT_MB, gt=0, description="the most megabytes that the site's host takes")
    entry_cap_usd: float = Field(25, ge=0, description="the most dollars that a workflow spends on judging one entry")


@dataclass(frozen=True)
class Board:
    """A folder with a mkdocs.yml, in which benchmarks, submissions and results lie."""

    root: Path
    settings: BoardSettings
    left_out: Mapping[Path, tuple[Problem, ...]] = field(default_factory=dict, compare=False, kw_only=True)
    """The faulty drafts that the board goes on without, each with its problems."""

    @classmethod
    def open(cls, root: Path) -> "Board":
        root = root.resolve()
        if not (root / CONFIG).is_file():
            fix = "Run this in a board's folder, name one with -C DIR, or make one with `proofboard init DIR`."
            if above := [folder for folder in root.parents if (folder / CONFIG).is_file()]:
                fix = f"Run this in {above[0]}."
            raise InputError(Problem(f"is not a board, as it has no {CONFIG}", fix, root))
        file = YamlFile.read(root / CONFIG)
        kinds = {at: file.not_text[at] for at in _MKDOCS_TEXTS if at in file.not_text}
        refuse(
            file.problem(at, f"is text, but MkDocs would read it as the type {kind}", "Put it in quotes.")
            for at, kind in kinds.items()
            if kind != "null"
        )
        return cls(root, file.parse(BoardSettings, "extra", "proofboard"))

    @property
    def benchmarks(self) -> Path:
        return self.root / "benchmarks"

    @property
    def suites(self) -> Path:
        return self.root / "suites"

    @property
    def submissions(self) -> Path:
        return self.root / "submissions"

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def site(self) -> Path:
        return self.root / "site"

    @property
    def templates(self) -> Path:
        return self.root / "templates"

    def versions(self) -> list[Path]:
        """The folder of every benchmark version that is not left out, with the benchmarks in `order` first."""
        order = self.settings.order

        def position(benchmark: Path) -> int:
            return order.index(benchmark.name) if benchmark.name in order else len(order)

        versions = []
        for benchmark in sorted(_folders(self.benchmarks), key=position):
            if (benchmark / SETTINGS).exists():
                if benchmark / SETTINGS in self.left_out:
                    continue
                fix = f"Move the benchmark's files into benchmarks/{benchmark.name}/VERSION/."
                raise InputError(Problem("is not in a version's folder", fix, benchmark / SETTINGS))
            for version in sorted(_folders(benchmark), key=lambda folder: natural_order(folder.name)):
                if version in self.left_out:
                    continue
                if not (is_name(benchmark.name) and is_name(version.name)):
                    raise InputError(Problem("this cannot name a benchmark version", NAME_RULE, version))
                versions.append(version)
        return versions

    def suite_versions(self) -> list[Path]:
        """The folder of every suite's version that is not left out. A suite.yaml outside one is listed in its stead."""
        versions = []
        for suite in _folders(self.suites):
            if (suite / SUITE).exists():
                versions.append(suite / SUITE)
            versions += sorted(_folders(suite), key=lambda folder: natural_order(folder.name))
        return [version for version in versions if version not in self.left_out]

    def has_suite(self, name: str) -> bool:
        """Whether a name is a suite's. If a benchmark has it too, it is the benchmark's, and the suite is at fault."""
        is_taken = any(version.parent.name == name for version in self.versions())
        return not is_taken and any(version.parent.name == name for version in self.suite_versions())

    def version(self, reference: str, latest: bool = True) -> Path:
        """The folder of NAME@VERSION. NAME alone is the only version or, if `latest` allows, that opened last."""
        name, _, version = reference.partition("@")
        versions = self.versions()
        known = [reference_of(folder) for folder in versions]
        matches = [folder for folder in versions if folder.parent.name == name and version in ("", folder.name)]
        if not matches:
            if self.has_suite(name):
                fix = "Name one of the members in its suite.yaml."
                raise InputError(Problem(f"{quoted(name)} is a suite, and no benchmark", fix))
            fix = suggestion(reference, known) if known else "Add one with `proofboard import`."
            raise InputError(Problem(f"this board has no benchmark {quoted(reference)}", fix))
        if len(matches) == 1:
            return matches[0]
        if latest and _settings(self.latest(name)).opened:
            return self.latest(name)
        choices = some([reference_of(folder) for folder in matches])
        raise InputError(Problem(f"{quoted(name)} has several versions", f"Name one: {choices}."))

    def latest(self, name: str) -> Path:
        """The folder of a benchmark's version that opened last.

        Of several that opened on one day, or never, it is the last that no other follows.
        """
        own = [folder for folder in self.versions() if folder.parent.name == name]
        readable = {}
        for folder in own:
            try:
                readable[folder] = _settings(folder)
            except InputError:
                # A draft would not be the latest beside a version that has opened, so its fault stops nothing.
                if (folder / FROZEN).exists() or not any((each / FROZEN).exists() for each in own):
                    raise
        last = max((settings.opened for settings in readable.values() if settings.opened), default=None)
        newest = [folder for folder, settings in readable.items() if settings.opened == last]
        followed = {readable[folder].follows for folder in newest}
        unfollowed = [folder for folder in newest if folder.name not in followed]
        return (unfollowed or newest)[-1]

    def new_version(self, reference: str) -> Path:
        """The folder for a NAME@VERSION that does not exist yet."""
        name, _, version = reference.partition("@")
        if not version:
            raise InputError(Problem(f"{quoted(reference)} names no version", "Write NAME@VERSION, as in reports@v1."))
        folder = self.benchmarks / checked_name(name, "a benchmark") / checked_name(version, "a version")
        if self.has_suite(name):
            raise InputError(Problem(f"{quoted(name)} is the name of a suite", "Choose another name."))
        if reference.lower() in (reference_of(other).lower() for other in self.versions()):
            raise InputError(Problem("exists already", "Choose another version, or remove that folder.", folder))
        return folder

    def submissions_of(self, version: Path) -> Path:
        return self.submissions / version.parent.name / version.name

    def results_of(self, version: Path) -> Path:
        return self.results / version.parent.name / version.name

    def entries(self, version: Path) -> list[Path]:
        """The folder of every entry to a benchmark version."""
        return _folders(self.submissions_of(version))

    def strays(self) -> Iterator[Problem]:
        """Submission files that no benchmark version would ever read, each with the place where it belongs."""
        homes = {self.submissions_of(version) for version in [*self.versions(), *self.left_out]}
        for path in sorted(self.submissions.rglob("*")):
            parts = path.relative_to(self.submissions).parts
            placed = len(parts) > 3 and self.submissions.joinpath(*parts[:2]) in homes
            if is_submitted(path) and not placed and not any(part.startswith(".") for part in parts):
                yield Problem("is in the wrong folder", self.right_place(path), path)
        for version in self.versions():
            frozen = Frozen.read(version)
            if frozen and frozen.closing:
                closing = frozen.closing
                known = {*closing.unscored, *(name for name, e in closing.entries.items() if e.version == version.name)}
                message, fix = f"came after {reference_of(version)} had closed", "Submit it to a version that is open."
                yield from (Problem(message, fix, entry) for entry in self.entries(version) if entry.name not in known)

    def right_place(self, path: Path) -> str:
        """The fix for a submission file that lies in the wrong folder."""
        versions = self.versions()
        named = [folder for folder in versions if folder.parent.name in path.parts] or versions
        named = [folder for folder in named if folder.name in path.parts] or named
        home = "/".join(named[0].parts[-2:]) if len(named) == 1 else "NAME/VERSION"
        taken = {self.root.name, self.submissions.name, *(part for folder in versions for part in folder.parts[-2:])}
        entry = path.parent.name if path.parent.name not in taken and is_name(path.parent.name) else "ENTRY"
        choices = f" This board has {some([reference_of(folder) for folder in named])}." if len(named) > 1 else ""
        return f"It belongs in submissions/{home}/{entry}/.{choices}"


def reference_of(version: Path) -> str:
    """NAME@VERSION for a version's folder."""
    return f"{version.parent.name}@{version.name}"


def _settings(version: Path) -> BenchmarkSettings:
    return YamlFile.read(version / SETTINGS).parse(BenchmarkSettings)


def _folders(parent: Path) -> list[Path]:
    return [path for path in visible_paths(parent) if path.is_dir()]
