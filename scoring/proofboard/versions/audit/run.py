"""Runs the checks of an audit, in their order. Each returns an `AuditSection`, and `report.py` puts them together."""

from dataclasses import replace
from pathlib import Path

from proofboard.board.benchmark import GOLD, Benchmark
from proofboard.board.layout import Board
from proofboard.board.rows import read_rows
from proofboard.contamination.probe_tests import compute_splits
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, ServiceError
from proofboard.score.definition import Definition
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.registry import task_of
from proofboard.text.report import ReportLines
from proofboard.versions.audit.acceptances import Acceptances
from proofboard.versions.audit.boxes import boxes_section
from proofboard.versions.audit.clues import clues_section
from proofboard.versions.audit.composition import labels_section, slices_section, splits_section
from proofboard.versions.audit.duplicates import duplicates_section
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding
from proofboard.versions.audit.gaming import gaming_section
from proofboard.versions.audit.gold_entry import gold_entry_section
from proofboard.versions.audit.page_text import PageText
from proofboard.versions.audit.power import power_section
from proofboard.versions.audit.report import Audit
from proofboard.versions.scans import scan_problems


def audit(board: Board, definition: Definition, runner: Runner) -> Audit:
    """Runs every check on a version.

    A budget on the runner is spent on the probes, the gold and the gaming entries, and never on the board's entries.
    """
    benchmark = definition.benchmark
    benchmark.refuse_public_log("an audit")
    definition, acceptances = definition.unlocked(), Acceptances.read(benchmark.folder)
    positions, page_text = FilePositions(definition), PageText(benchmark.documents)
    sections = [
        duplicates_section(definition, positions),
        boxes_section(definition, positions, page_text),
        _probes_section(board, definition, runner),
    ]
    sections.append(
        AuditSection(findings=[Finding("scan", problem, defect=True) for problem in scan_problems(definition)])
    )
    leaderboard = Leaderboard.of(board, definition, Runner(runner.store, progress=runner.progress))
    sections += [
        check(leaderboard, positions) for check in (splits_section, slices_section, labels_section, power_section)
    ]
    sections += [
        gold_entry := gold_entry_section(definition, positions, runner),
        clues_section(definition, positions, is_gold_graded=bool(gold_entry.facts)),
        gaming_section(leaderboard, positions, page_text, runner),
        _cost_section(benchmark, runner),
    ]
    return Audit(benchmark, sections, acceptances)


def audit_folder(board: Board, folder: Path, runner: Runner) -> Audit:
    """Audits a version whose gold may have rows that nothing can be scored on, such as a box off the page.

    Those are defects, and the other rows are still examined, so that one run is enough to mend them all.
    """
    benchmark = Benchmark.read(folder)
    benchmark.refuse_public_log("an audit")
    try:
        definition = Definition.read(folder)
    except InputError as error:
        if not all(problem.path == folder / GOLD and problem.line for problem in error.problems):
            raise
        return _partial_audit(benchmark, error)
    return audit(board, definition, runner)


def _partial_audit(benchmark: Benchmark, error: InputError) -> Audit:
    """Reports the gold rows that `error` blames as defects, and checks the other rows' duplicates and boxes."""
    task = task_of(benchmark.settings.task, benchmark.folder)
    gold = read_rows(benchmark.folder / GOLD, task.gold_type)
    faulty = {problem.line for problem in error.problems}
    sound = {key: gold.by_id[key] for key in benchmark.items if key in gold.by_id and gold.lines[key] not in faulty}
    try:
        sound_task = task(benchmark.file.parse(task.options_type, "options"), sound, benchmark.documents)
    except ValueError:
        raise error from None
    rest = Definition(replace(benchmark, items={key: benchmark.items[key] for key in sound}), sound_task, ())
    positions = FilePositions(rest)
    refused = AuditSection(
        ["Some gold cannot be scored. Until it is mended, only the other rows' duplicates and boxes are examined."],
        [Finding("gold", problem, defect=True) for problem in error.problems],
    )
    sections = [
        refused,
        duplicates_section(rest, positions),
        boxes_section(rest, positions, PageText(benchmark.documents)),
    ]
    return Audit(benchmark, sections, Acceptances.read(benchmark.folder))


def _probes_section(board: Board, definition: Definition, runner: Runner) -> AuditSection:
    """Tests the probes, so that later checks know the splits. Waiting for a judge with no budget is no failure."""
    try:
        compute_splits(board, definition, runner)
    except ServiceError as error:
        waits = runner.budget is None and runner.pending
        return AuditSection(failures=[] if waits else [f"the probes are not tested: {error}"])
    return AuditSection()


def _cost_section(benchmark: Benchmark, runner: Runner) -> AuditSection:
    """Reports what it would take to ask the judges all that the audit left unasked."""
    lines = [f"{observer}: {usage}" for observer, usage in runner.pending.items()]
    facts = {"unjudged": {name: {"calls": usage.calls, "usd": usage.usd} for name, usage in runner.pending.items()}}
    title = f"To judge the rest, `proofboard audit {benchmark.reference} --judge` would take about:"
    return AuditSection([ReportLines([title, *lines])] if lines else [], facts=facts)
