"""Reads the report of SWE-bench's harness, which lists the ids that were resolved, as a row of grades for each item."""

from collections.abc import Iterable
from pathlib import Path

from proofboard.files.records import SourceRow, format_of, whole_json_value, within_limits
from proofboard.files.text import read_text
from proofboard.problems import InputError, Problem

_AGAIN = "Have the harness write its report again."


def report_rows(path: Path, items: Iterable[str]) -> list[SourceRow]:
    """A row for each id that the report says was submitted, or else for each of `items`. Empty for other files."""
    report = whole_json_value(read_text(path), path) if format_of(path) == ".json" else None
    if not isinstance(report, dict) or "id" in report or "instance_id" in report:
        return []
    resolved, submitted = report.get("resolved_ids", report.get("resolved")), report.get("submitted_ids", list(items))
    if not all(isinstance(ids, list) and all(isinstance(key, str) for key in ids) for ids in (resolved, submitted)):
        return []
    if "submitted_ids" in report and not set(resolved or ()) <= set(submitted):
        raise InputError(Problem("lists ids as resolved that it does not list as submitted", _AGAIN, path))
    if isinstance(other := report.get("resolved"), list) and sorted(other, key=str) != sorted(resolved or ()):
        raise InputError(Problem('has other ids under "resolved" than under "resolved_ids"', _AGAIN, path))
    grades = dict.fromkeys(submitted, False) | dict.fromkeys(resolved or (), True)
    rows = [{"id": key, "resolved": grade} for key, grade in grades.items()]
    return within_limits([SourceRow(row, path, None, number) for number, row in enumerate(rows, 1)], path)
