"""Puts a draft on the board as a version: whole, and only if the board will be able to read it.

The files are written to a temporary folder and read back with the board's own reader, whose faults are traced to the
source's rows. The order of those rows goes into order.txt, so that a prediction file with a line for each can be
matched.
"""

import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from proofboard.board.benchmark import EXCLUDE, GOLD, INSTRUCTIONS, ITEMS, ORDER, SETTINGS, natural_order
from proofboard.board.documents import cache
from proofboard.board.documents.manifest import MANIFEST
from proofboard.board.reported import read_reported
from proofboard.board.settings import FORMAT
from proofboard.board.submission import visible_paths
from proofboard.contamination.probe_tests import settings_problems
from proofboard.files import limits
from proofboard.files.atomic import new_folder, write_file
from proofboard.files.canonical import to_json, to_json_lines
from proofboard.files.fields import as_list
from proofboard.files.yaml_file import to_yaml
from proofboard.importers.draft import Copy, Draft, DraftRow
from proofboard.importers.draft_checks import check_ids
from proofboard.importers.sampling import Sampling, with_sample
from proofboard.problems import Fault, InputError, Problem, condense, refuse, some
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Checks

_DOCUMENTS_FOLDER = "documents"
_NAMED_ROWS = 30


def write_version(draft: Draft, folder: Path, sample: Sampling | None = None, skip_bad_rows: bool = False) -> int:
    """Writes the version, and returns the number of its items."""
    check_ids(draft.rows)
    try:
        with new_folder(folder, replace=False) as place:
            _copy_sibling_settings(folder, place)
            rows, definition = _sound_rows(draft, place, skip_bad_rows)
            if sample and sample.size < len(rows):
                rows = _draw_sample(draft, rows, definition, sample)
            elif sample:
                draft.notes.append(f"There are only {len(rows):,} items, so the sample is all of them.")
            if len(rows) < len(definition.benchmark.items):
                _write_files(draft, rows, place)
                _read_back(place, rows)
                refuse(problem for row in rows for problem in row.problems)
            _write_order(draft, place)
            _store_documents(draft, rows, place)
    except BaseException:
        with suppress(OSError):
            folder.parent.rmdir()
        raise
    return len(rows)


def _copy_sibling_settings(folder: Path, place: Path) -> None:
    """Copies the settings of the benchmark's other versions next to the temporary folder `place`.

    The board's reader looks beside a version for the one that it follows.
    """
    for other in visible_paths(folder.parent):
        if (other / SETTINGS).is_file():
            write_file(place.with_name(other.name) / SETTINGS, (other / SETTINGS).read_bytes())


def _sound_rows(draft: Draft, place: Path, skip_bad_rows: bool) -> tuple[list[DraftRow], Definition]:
    """Writes the rows that the board can read, and returns them with their definition.

    The board's reader stops at the first kind of fault, so it is run again on the rest until it finds none. Faulty rows
    are raised or, with `skip_bad_rows`, noted.
    """
    excluded = set(as_list(draft.settings.get("exclude")))
    candidates = [row for row in draft.rows if row.id not in excluded]
    definition = None
    settings_errors: tuple[Problem, ...] = ()
    while definition is None:
        rows = [row for row in candidates if not row.problems]
        if not rows:
            break
        rows.sort(key=lambda row: natural_order(row.id))
        _write_files(draft, rows, place)
        try:
            definition = _read_back(place, rows)
        except InputError as error:
            settings_errors = error.problems
            break
    row_errors = [*draft.problems, *dict.fromkeys(problem for row in candidates for problem in row.problems)]
    row_errors.sort(key=lambda problem: (str(problem.path), problem.line or 0))
    if row_errors and not (skip_bad_rows and rows):
        told = condense(row_errors)
        problems = [*settings_errors, *told[: limits.BAD_ROWS]]
        if len(told) > limits.BAD_ROWS:
            message = f"only the first {limits.BAD_ROWS:,} of {len(told):,} errors are listed"
            problems.append(Problem(message, "Mend these first."))
        raise InputError(*problems)
    if definition is None:
        raise InputError(*settings_errors or [Problem("no item is left to import", "Exclude fewer.")])
    named = row_errors if len(row_errors) <= _NAMED_ROWS else condense(row_errors)
    draft.notes += [f"Skipped {problem.describe(Path.cwd())}" for problem in named]
    return rows, definition


def _draw_sample(draft: Draft, rows: list[DraftRow], whole: Definition, sample: Sampling) -> list[DraftRow]:
    """Draws the sample, says so in the description, and keeps the options that the task inferred from all rows."""
    strata = sample.strata(rows, whole.benchmark.slices)
    how = f"{sample.size:,} of {len(rows):,} items, drawn with seed {sample.seed}"
    if strata:
        how += f" and stratified by {some(strata, 10)}"
    draft.notes.append(f"The sample is {how}.")
    draft.settings["description"] = with_sample(draft.settings.get("description", ""), how)
    if inferred := Checks.of(whole.task).inferred_options:
        draft.settings["options"] = {**inferred, **draft.settings.get("options", {})}
    return sorted(sample.draw(rows, strata), key=lambda row: natural_order(row.id))


def _copies(draft: Draft, rows: list[DraftRow]) -> list[Copy]:
    names = {name for row in rows for name in row.item.get("documents", ())}
    return [draft.copies[name] for name in sorted(names & draft.copies.keys())]


def _write_files(draft: Draft, rows: list[DraftRow], place: Path) -> None:
    """Writes the version's files, with these rows as its items.

    Documents are only listed here, so that nothing large is copied before all is known to be sound.
    """
    copies = _copies(draft, rows)
    settings = {"format": FORMAT, **draft.settings}
    if copies:
        settings["documents"] = MANIFEST
    write_file(place / SETTINGS, to_yaml(settings))
    write_file(place / ITEMS, to_json_lines({"id": row.id} | row.item for row in rows))
    write_file(place / GOLD, to_json_lines({"id": row.id} | row.gold for row in rows))
    left_out = {row.id for row in draft.rows} - {"", *(row.id for row in rows), *as_list(draft.settings.get("exclude"))}
    optional: dict[str, str | bytes] = {
        INSTRUCTIONS: draft.instructions,
        MANIFEST: to_json_lines(copy.listing.record() for copy in copies),
        EXCLUDE: "".join(f"{key}\n" for key in sorted(left_out, key=natural_order)),
        **draft.files,
    }
    for name, text in optional.items():
        if text:
            write_file(place / name, text)


def _read_back(place: Path, rows: list[DraftRow]) -> Definition | None:
    """Reads the written version as the board would. None if only rows are at fault, which are then blamed.

    No message names the files in `place`, as they will be gone.
    """
    try:
        definition = Definition.read(place)
        refuse(settings_problems(definition))
        read_reported(place, definition.reportable)
    except InputError as error:
        others = []
        for problem in error.problems:
            if problem.line and problem.path in (place / ITEMS, place / GOLD):
                rows[problem.line - 1].blame(Fault(problem.message, problem.fix, problem.field))
            elif problem.path == place / SETTINGS and problem.field:
                fix = f"{problem.fix} (To give a setting here: --set KEY=VALUE.)"
                if problem.message.endswith("needs a judge"):
                    fix = "Pass --judge-model and --judge-url, or --judge lexical."
                    fix += " For short answers with evidence: --set options.answer_metric=exact_match"
                others.append(Problem(problem.message, fix, field=f"the setting {problem.field}"))
            else:
                name = Path(problem.path.name) if problem.path else None
                others.append(replace(problem, path=name, line=None))
        if others:
            raise InputError(*others) from None
        return None
    return definition


def _store_documents(draft: Draft, rows: list[DraftRow], place: Path) -> None:
    """Copies the documents into the user's cache if others can get them from somewhere, and else into the board."""
    copies = _copies(draft, rows)
    if draft.settings.get("documents") == MANIFEST or draft.settings.get("mirror"):
        for copy in copies:
            cache.store_copy(copy.listing, copy.path)
    elif copies:
        for copy in copies:
            (place / _DOCUMENTS_FOLDER / copy.listing.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy.path, place / _DOCUMENTS_FOLDER / copy.listing.name)
        (place / MANIFEST).unlink()
        write_file(place / SETTINGS, to_yaml({"format": FORMAT, **draft.settings, "documents": _DOCUMENTS_FOLDER}))


def _write_order(draft: Draft, place: Path) -> None:
    """Writes order.txt, with the ids in the order of the source's rows.

    The natural order of the ids needs no file. An empty one says that the order is withheld.
    """
    rows = draft.source_rows or draft.rows
    ids = [row.id for row in rows]
    if ids != sorted(set(ids), key=natural_order):
        golds = [to_json(list(row.gold.values())[:1]) for row in rows if not row.problems]
        write_file(place / ORDER, "" if _are_sorted(golds) else "".join(f"{key}\n" for key in ids))


def _are_sorted(golds: list[str]) -> bool:
    """Whether gold values come in runs, or mostly rise or fall.

    Their order would then tell teams something of them, which it must not if they are ever sealed.
    """
    keys = list(map(natural_order, golds[:: 1 + len(golds) // 2000]))
    alike = sum(count * (count - 1) for count in Counter(golds).values()) / max(len(golds), 1)
    repeats = sum(a == b for a, b in pairwise(golds))
    if repeats - alike > max(4, (len(golds) - alike) / 2):
        return True
    steps = [a < b for a, b in pairwise(keys) if a != b]
    return len(steps) > 20 and not 0.1 < sum(steps) / len(steps) < 0.9
