"""The audit's check for gold boxes that lie over nothing.

A box that is off the page is refused earlier, when the gold is read.
"""

from proofboard.problems import quoted, some
from proofboard.score.definition import Definition
from proofboard.tasks import GoldBox
from proofboard.tasks.abilities import Audits
from proofboard.text.display import counted
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding
from proofboard.versions.audit.page_text import PageText

_FIX = "Correct it: a box is [x1, y1, x2, y2] from the top left, from 0 to 1000, and documents and pages count from 1."


def boxes_section(definition: Definition, positions: FilePositions, page_text: PageText) -> AuditSection:
    """Finds the gold boxes with neither text nor ink under them, and counts those that cannot be checked here."""
    benchmark, task = definition.benchmark, definition.task
    pages: dict[tuple[str, int], list[tuple[str, GoldBox]]] = {}
    for key, item in benchmark.items.items():
        for gold in Audits.of(task).gold_boxes(item, task.gold[key]):
            pages.setdefault((gold.document or "", gold.page), []).append((key, gold))
    if not pages:
        return AuditSection()

    findings, unchecked = [], 0
    for (name, number), on_page in sorted(pages.items()):
        blank = (
            page_text.blank(name, number, [gold.box for _, gold in on_page]) if name in benchmark.documents else None
        )
        if blank is None:
            unchecked += len(on_page)
            continue
        for key, gold in on_page:
            if gold.box in blank:
                message = (
                    f"the box of item {quoted(key)} is over nothing: page {number} of {quoted(name)} is blank there"
                )
                findings.append(
                    Finding("blank-box", positions.gold(key, message, _FIX, gold.field), (key,), defect=True)
                )
    findings.sort(key=lambda finding: finding.problem.line or 0)

    total = sum(map(len, pages.values()))
    facts = {"checked": total - unchecked, "blank": len(findings), "not_checked": unchecked}
    said = f"Gold boxes: {total - unchecked:,} of {total:,} checked, and {len(findings):,} over nothing."
    if unchecked:
        if page_text.absent:
            why = f"this machine lacks {some(sorted(page_text.absent))}"
            fix = f"Run `proofboard documents {benchmark.reference}`, and audit again."
        else:
            why, fix = "the version has no PDF for them", "Set `documents` to the PDFs that the items name."
        message = f"{counted(unchecked, 'gold box is', 'gold boxes are')} not checked, as {why}"
        findings.append(Finding("not-checked", positions.setting("documents", message, fix)))
    return AuditSection([said], findings, {"boxes": facts})
