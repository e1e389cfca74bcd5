"""Reads what lm-evaluation-harness (EleutherAI) writes with --log_samples: a samples_TASK_TIME.jsonl for each task.

The model's name is in results_TIME.json beside it. A document has a row for each filter, and each of its `repeats` is a
run. `lm_eval_requests.py` reads a single row.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.cells import parse_cell
from proofboard.files.fields import as_text, one_line
from proofboard.files.harness_logs.lm_eval_requests import Requests, read_requests
from proofboard.files.harness_logs.log import LETTERS, LM_EVAL, Content, Log, Sample, expecting, result_of
from proofboard.files.records import NO_ROWS, TOO_MANY_ROWS, Record, SourceRow, read_records, whole_json_value
from proofboard.files.text import read_text
from proofboard.problems import Fault, InputError, Problem, quoted

_TIME = r"(?P<time>\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?)"
SAMPLES_NAME = re.compile(rf"samples_(?P<task>.+)_{_TIME}\.jsonl?(?:\.gz)?")
RESULTS_NAME = re.compile(rf".+_{_TIME}\.json")

_USUAL_METRICS = ("exact_match", "acc", "acc_norm", "f1")
"""For the logs of early releases, whose rows do not list their metrics."""
_LETTER = re.compile(r"\(?([A-Z])\)?")
_NO_CHOICE = Fault("is no position, letter or text of a choice", "Pass --skip-bad-rows.", "target")


def read_lm_eval(path: Path) -> Log:
    """Finds a log's task and model, and leaves its samples for later."""
    named = SAMPLES_NAME.fullmatch(path.name)
    task = one_line(named["task"] if named else path.name.partition(".json")[0].removeprefix("samples_"))
    model = _model(path, named["time"] if named else None)
    evaluation = named["time"] if named else str(path.absolute().parent)
    read = partial(_content, path, task)
    return Log(path=path, harness=LM_EVAL, task=task, model=model, evaluation=evaluation, read=read)


def _model(path: Path, time: str | None) -> str:
    """The name in the results of the same time or, failing that, of a folder that the harness named ORG__MODEL."""
    for file in sorted(path.parent.glob(f"*_{time}.json")) if time else ():
        results = None if SAMPLES_NAME.fullmatch(file.name) else whole_json_value(read_text(file), file)
        if isinstance(results, dict) and isinstance(results.get("model_name"), str):
            return one_line(results["model_name"])
    folder = path.absolute().parent.name
    return folder.replace("__", "/") if "__" in folder else ""


def _content(path: Path, task: str) -> Content:
    rows, scores = _rows_and_scores(path)
    requests = []
    for row in rows.values():
        with expecting(LM_EVAL, row):
            requests.append(read_requests(row.values))
    if any(len(each.outputs) > limits.RUNS for each in requests):
        raise InputError(Problem(f"has more than {limits.RUNS} repeats, which is the limit", "Run fewer.", path))
    if sum(len(each.outputs) for each in requests) > limits.ROWS:
        raise InputError(TOO_MANY_ROWS.at(path))
    if any(each.is_perplexity for each in requests):
        raise InputError(Problem("measures perplexity, and holds no answers", "Leave this task out.", path))
    targets = [_targets(row.values["target"]) for row in rows.values()]
    letters = _target_letters(requests, targets)
    samples = []
    for (key, row), asked, accepted, picks in zip(rows.items(), requests, targets, letters, strict=True):
        sample = Sample(
            source=SourceRow({}, path, row.line, row.number),
            task=task,
            id=key,
            question=asked.question,
            context=asked.context,
            choices=() if picks is None else asked.choices,
            targets=picks or accepted,
            flaw=_NO_CHOICE if picks == () else None,
            normalised_output=asked.normalised_output,
            only_tests_target=asked.only_tests_target,
            scores=scores[key],
        )
        samples += [replace(sample, run=run, output=output) for run, output in enumerate(asked.outputs, 1)]
    return Content(samples)


def _rows_and_scores(path: Path) -> tuple[dict[str, SourceRow], dict[str, dict[str, float]]]:
    """The first row of each document, and its scores under every filter."""
    try:
        records, problems = read_records(path, ["doc_id"])
    except InputError as error:
        if error.problems[0].message == NO_ROWS.message:
            raise InputError(Problem("is a log with no samples", "Run lm-eval again.", path)) from None
        raise
    if problems:
        fix = "If the file is cut short, copy it again or run lm-eval again."
        raise InputError(*(replace(each, fix=fix) if "valid JSON" in each.message else each for each in problems))
    rows: dict[str, SourceRow] = {}
    scores: dict[str, dict[str, float]] = {}
    for row in records:
        with expecting(LM_EVAL, row):
            key = one_line(row.values["doc_id"])
            first = rows.setdefault(key, row)
            is_same = all(row.values[name] == first.values[name] for name in ("doc", "target", "resps"))
            scores.setdefault(key, {}).update(_scores(row.values))
        if not is_same:
            message = f"{quoted(key)} is also on {first.where}, with another document or output"
            raise InputError(row.problem(Fault(message, "Keep each task and evaluation in its own file.", "doc_id")))
    return rows, scores


def _scores(row: Record) -> dict[str, float]:
    """A row's scores from 0 to 1, named as in the harness's results: exact_match,strict-match."""
    suffix = "" if row.get("filter", "none") == "none" else f",{row['filter']}"
    scores = {}
    for name in row.get("metrics", _USUAL_METRICS):
        with suppress(KeyError, TypeError, ValueError):
            if 0 <= float(row[name]) <= 1:
                scores[f"{name}{suffix}"] = float(row[name])
    return scores


def _targets(target: Any) -> tuple[str, ...]:
    """The accepted answers. The harness writes a list of them as Python prints it, but "[0, 1]" may be an interval."""
    with suppress(Fault):
        if isinstance(target, str) and target.startswith(("['", '["')):
            target = parse_cell(target) or target
        return tuple(result_of(as_text(each)) for each in (target if isinstance(target, list) else [target]))
    return (str(target),)


def _target_letters(requests: Sequence[Requests], targets: Sequence[tuple[str, ...]]) -> list[tuple[str, ...] | None]:
    """The letters of each document's right choices. None where it has no choices, and empty where none is right.

    One target cannot show whether "2" is a position or a text. So a task gets the reading that fits most of its
    documents and, of those that tie, the one that agrees most with the harness's own `acc`.
    """
    readings = [
        [_positions(how, asked, accepted) for asked, accepted in zip(requests, targets, strict=True)]
        for how in ("position", "letter", "text")
    ]

    def fit(reading: list[list[int]]) -> tuple[int, int]:
        pairs = zip(requests, reading, strict=True)
        return sum(map(bool, reading)), sum(asked.acc == (asked.pick in positions) for asked, positions in pairs)

    best = max(readings, key=fit)
    # A task that generates text may have choices in its documents which the model never saw.
    are_choices = 2 * sum(bool(at) and asked.shows_choices for asked, at in zip(requests, best, strict=True)) > len(
        best
    )
    return [
        tuple(LETTERS[at] for at in positions) if asked.choices and (are_choices or asked.pick is not None) else None
        for asked, positions in zip(requests, best, strict=True)
    ]


def _positions(how: str, asked: Requests, targets: tuple[str, ...]) -> list[int]:
    """The positions of the choices that the targets name, if they are read in this way."""
    if asked.implied_target is not None:
        return asked.implied_target
    count = min(len(asked.choices), len(LETTERS))
    if how == "position":
        numbers = [number.strip() for each in targets for number in each.strip("[]").split(",")]
        return [at for at in range(count) if str(at) in numbers]
    if how == "letter":
        letters = [letter[1] for each in targets if (letter := _LETTER.fullmatch(each))]
        return [at for at in range(count) if LETTERS[at] in letters]
    return [asked.choices.index(each) for each in targets if each in asked.choices[:count]]
