"""Finds the logs of lm-eval and Inspect that a path stands for, and the model that they are of.

A path may be a log, a folder of logs, or lm-eval's results_TIME.json, which stands for the logs of that evaluation.
"""

import gzip
import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from proofboard.files import limits
from proofboard.files.harness_logs.inspect_ai import EVAL, read_inspect
from proofboard.files.harness_logs.lm_eval import RESULTS_NAME, SAMPLES_NAME, read_lm_eval
from proofboard.files.harness_logs.log import INSPECT, LM_EVAL, Log
from proofboard.files.records import SUFFIXES, format_of
from proofboard.problems import InputError, Problem

_RESULTS = "results"
_KEYS = {
    LM_EVAL: ("doc_id", "doc", "arguments", "resps", "filtered_resps"),
    INSPECT: ("version", "status", "eval", "task", "model", "dataset"),
    _RESULTS: ("results", "configs", "output_type"),
}
"""The keys that the start of each kind of file has."""
_FOLDER_DEPTH = 2


def _kind(file: Path) -> str | None:
    """The harness whose log a file is, or `_RESULTS` for lm-eval's totals, or None for any other file."""
    if format_of(file) == EVAL:
        return INSPECT
    if SAMPLES_NAME.fullmatch(file.name):
        return LM_EVAL
    if format_of(file) not in (".json", ".jsonl"):
        return None
    # A file that cannot be read is left to the reader of tables, which says why.
    with suppress(OSError, EOFError, zlib.error), (gzip.open if file.suffix == ".gz" else open)(file, "rb") as stream:
        data = stream.read(limits.MB)
        start = data.decode(json.detect_encoding(data), "ignore")
        for kind, keys in _KEYS.items():
            if all(re.search(rf'"{key}"\s*:', start) for key in keys):
                return kind
    return None


def _visible(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def _harness_files(folder: Path, depth: int = _FOLDER_DEPTH) -> list[Path]:
    """A folder's logs and results. If it has no file of data at all, those of the folders inside it."""
    paths = _visible(folder)
    files = [path for path in paths if path.is_file() and format_of(path) in (*SUFFIXES, EVAL)]
    if files or not depth:
        return [file for file in files if _kind(file)]
    return [file for path in paths if path.is_dir() for file in _harness_files(path, depth - 1)]


def log_files(path: Path) -> list[Path]:
    """The files of either harness that a path stands for, lm-eval's results among them. Empty for other data."""
    if path.is_dir():
        return _harness_files(path)
    kind = _kind(path) if path.exists() else None
    if kind == _RESULTS and (named := RESULTS_NAME.fullmatch(path.name)):
        beside = ((file, SAMPLES_NAME.fullmatch(file.name)) for file in _visible(path.parent))
        return [path, *(file for file, other in beside if other and other["time"] == named["time"])]
    return [path] if kind else []


def find_logs(path: Path) -> list[Log]:
    """The logs that a path stands for. Empty for other data, and an error for lm-eval's results with no samples."""
    kinds = {file: _kind(file) for file in log_files(path)}
    readers = {LM_EVAL: read_lm_eval, INSPECT: read_inspect}
    logs = [readers[kind](file) for file, kind in kinds.items() if kind in readers]
    if kinds and not logs:
        fix = "Run lm-eval again with --log_samples, and keep its samples_*.jsonl beside its results_*.json."
        raise InputError(Problem("holds only lm-eval's totals, and no samples", fix, path))
    return logs


def logs_of_one_entry(paths: Sequence[Path]) -> list[Log]:
    """The logs of all the paths. Refuses other data among them, and a copy of a log, which would be a second run."""
    found = [find_logs(path) for path in paths]
    if any(found) and not all(found):
        fix = "Give only logs, or only other files."
        raise InputError(Problem("is no log of lm-eval or Inspect, as the others are", fix, paths[found.index([])]))
    logs: dict[tuple[str, ...], Log] = {}
    for log in (log for own in found for log in own):
        first = logs.setdefault((log.model, log.task, log.evaluation), log)
        if first is not log:
            raise InputError(Problem(f"is of the same evaluation and task as {first.path.name}", "Keep one.", log.path))
    return list(logs.values())


def by_system(logs: Sequence[Log]) -> dict[str, list[Log]]:
    """The logs of each model. Those that name no model belong together only if one command wrote them."""
    systems: dict[str, list[Log]] = {}
    for log in logs:
        systems.setdefault(log.model or f"the model of {log.evaluation}", []).append(log)
    return systems


def model_of(path: Path) -> str | None:
    """The model whose logs a path stands for, if they name just one. Of a model on a disk, only its last folder."""
    with suppress(InputError):
        models = {log.model for log in find_logs(path)}
        if len(models) == 1:
            return _without_folders(models.pop()) or None
    return None


def _without_folders(model: str) -> str:
    provider, _, rest = model.partition("/")
    is_on_disk = "\\" in model or provider in ("", ".", "..", "~") or rest.startswith(("/", ".", "~"))
    return PureWindowsPath(model).name if is_on_disk else model


def system_name(path: Path) -> str | None:
    """A name for the system whose logs a path stands for: its model's, or else their folder's. None for other data."""
    files = log_files(path)
    if not files:
        return None
    return PureWindowsPath(model_of(path) or "").name or files[0].resolve().parent.name
