"""The outcome of an audit: its findings sorted into defects, advice and accepted defects, as text and as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import Benchmark
from proofboard.problems import Problem, printable
from proofboard.text.display import counted
from proofboard.text.report import Report, ReportLines
from proofboard.versions.audit.acceptances import Acceptances
from proofboard.versions.audit.findings import AuditSection, Finding


@dataclass(frozen=True)
class Audit:
    """The sections of one audit of a version, with the defects that its audit.yaml accepts."""

    benchmark: Benchmark
    sections: Sequence[AuditSection]
    acceptances: Acceptances

    @property
    def defects(self) -> list[Problem]:
        """The defects that are not accepted, which stop the version from opening."""
        return [finding.problem for finding in self._defects]

    @property
    def advice(self) -> list[Problem]:
        return [finding.problem for finding in self._advice]

    @property
    def failures(self) -> list[str]:
        """Why something that was to be scored is not."""
        return [failure for section in self.sections for failure in section.failures]

    @property
    def report(self) -> Report:
        """What was measured. The defects and the advice are not in it."""
        opening = f"Audit of {self.benchmark.reference}, with {counted(len(self.benchmark.items), 'item')}."
        accepted = Counter((finding.check, self.acceptances.reason(finding)) for finding in self._accepted)
        lines = [f"Accepted: {counted(n, f'{check} defect')}. {reason}" for (check, reason), n in accepted.items()]
        blocks = [block for section in self.sections for block in section.blocks]
        if lines:
            blocks.append(ReportLines(lines))
        return Report([opening, *blocks])

    @property
    def summary(self) -> str:
        reference, defects = self.benchmark.reference, self._defects
        defect_count = counted(len(defects), "defect") if defects else "no defect"
        said = (
            f"{reference} has {defect_count}, and {counted(len(self._advice), 'piece of advice', 'pieces of advice')}."
        )
        if any(finding.about for finding in defects):
            said += f" To keep what is intended: proofboard audit {reference} --accept REASON"
        return said

    def accepting(self, reason: str) -> "Audit":
        """Writes the present defects into the version's audit.yaml, and returns the audit with those accepted."""
        return replace(self, acceptances=self.acceptances.adding(self._defects, reason))

    def record(self, root: Path) -> dict[str, Any]:
        """The whole audit as JSON values, with paths relative to `root`."""

        def as_json(finding: Finding) -> dict[str, Any]:
            problem = finding.problem
            path = problem.path.relative_to(root) if problem.path and problem.path.is_relative_to(root) else None
            file = printable(path.as_posix()) if path else None
            place = {"file": file, "line": problem.line, "field": problem.field}
            words = {"message": problem.message, "fix": problem.fix}
            return {"check": finding.check, "about": list(finding.about), **place, **words}

        return {
            "benchmark": self.benchmark.name,
            "version": self.benchmark.version,
            "items": len(self.benchmark.items),
            "defects": [as_json(finding) for finding in self._defects],
            "advice": [as_json(finding) for finding in self._advice],
            "accepted": [as_json(finding) | {"reason": self.acceptances.reason(finding)} for finding in self._accepted],
            "failures": self.failures,
            **{key: value for section in self.sections for key, value in section.facts.items()},
        }

    @property
    def _findings(self) -> list[Finding]:
        return [finding for section in self.sections for finding in section.findings]

    @property
    def _defects(self) -> list[Finding]:
        return [finding for finding in self._findings if finding.defect and not self.acceptances.reason(finding)]

    @property
    def _accepted(self) -> list[Finding]:
        return [finding for finding in self._findings if self.acceptances.reason(finding)]

    @property
    def _advice(self) -> list[Finding]:
        needless = (Finding("accepted", problem) for problem in self.acceptances.needless(self._findings))
        return [*(finding for finding in self._findings if not finding.defect), *needless]
