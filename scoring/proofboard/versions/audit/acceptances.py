"""Reads and writes audit.yaml, which lists the defects that a maintainer has looked at and means to keep."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from proofboard.board.benchmark import natural_order
from proofboard.board.settings import FORMAT, Format
from proofboard.files.atomic import write_file
from proofboard.files.fields import Keyword, Line, Listed, Strict
from proofboard.files.yaml_file import YamlFile, to_yaml
from proofboard.problems import Problem, some
from proofboard.versions.audit.findings import Finding

ACCEPTED = "audit.yaml"


class Acceptance(Strict):
    check: Annotated[Literal["duplicate", "conflict", "blank-box", "unreachable", "gaming"], Keyword] = Field(
        description="the check that finds it"
    )
    about: Annotated[tuple[Line, ...], Listed] = Field(description="a list of ids, or of names of gaming entries")
    reason: Line = Field(description="why it is intended")


class _File(Strict):
    format: Format
    accept: Annotated[tuple[Acceptance, ...], Listed] = Field((), description="a list of {check, about, reason}")


@dataclass(frozen=True)
class Acceptances:
    """The accepted defects in one version's audit.yaml."""

    path: Path
    listed: Sequence[Acceptance]

    @classmethod
    def read(cls, version: Path) -> "Acceptances":
        path = version / ACCEPTED
        return cls(path, YamlFile.read(path).parse(_File).accept if path.exists() else ())

    def reason(self, finding: Finding) -> str | None:
        """Why a defect is accepted, or None if it is not.

        All that the defect is about must be listed, so that a third copy of an item is a new defect.
        """
        reasons = [self._reasons.get((finding.check, name)) for name in finding.about]
        return reasons[0] if finding.defect and reasons and all(reasons) else None

    def adding(self, defects: Sequence[Finding], reason: str) -> "Acceptances":
        """Adds these defects to the file, and returns all that it then accepts."""
        about: dict[str, set[str]] = {}
        for defect in defects:
            about.setdefault(defect.check, set()).update(defect.about)
        added = [
            {"check": check, "about": sorted(names, key=natural_order), "reason": reason}
            for check, names in about.items()
            if names
        ]
        if added:
            kept = [each.model_dump(mode="json") for each in self.listed]
            write_file(self.path, to_yaml({"format": FORMAT, "accept": [*kept, *added]}))
        return self.read(self.path.parent)

    def needless(self, findings: Sequence[Finding]) -> Iterator[Problem]:
        """A problem for each acceptance with ids that have no such defect, since they would hide a later one.

        Checks that may need a judge are passed over: their ids may be needed again when it is asked.
        """
        defects = {(finding.check, name) for finding in findings if finding.defect for name in finding.about}
        for position, each in enumerate(self.listed):
            if each.check in ("gaming", "unreachable"):
                continue
            if names := [name for name in each.about if (each.check, name) not in defects]:
                message = f"no {each.check} defect was found for {some(names)}"
                yield YamlFile.read(self.path).problem(("accept", position), message, "Remove what is mended.")

    @cached_property
    def _reasons(self) -> dict[tuple[str, str], str]:
        return {(each.check, name): each.reason for each in self.listed for name in each.about}
