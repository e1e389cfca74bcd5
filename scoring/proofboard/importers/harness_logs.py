"""Reads the questions and targets in the logs of lm-eval or Inspect as the draft of a qa benchmark.

The task chooses metrics that suit the gold. What only a log shows is chosen here: the number of runs, and the part of
an output that is its answer.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import natural_order
from proofboard.files.harness_logs.finding import by_system, find_logs
from proofboard.files.harness_logs.log import ACC_NORM, LETTERS, Log, Sample
from proofboard.importers.draft import Draft, DraftRow, FieldOrigin
from proofboard.importers.draft_checks import check_types
from proofboard.problems import Fault, InputError, Problem, quoted, some
from proofboard.tasks import find_task
from proofboard.tasks.answers.markup import boxed_text

_TASK, _TAG = "qa", "task"
_INSTRUCTIONS = """\
Run {harness} on {tasks}{how}, and submit its log or its folder of logs. The board scores the model's raw output itself.
Any other file of predictions will do too: an item's id is its task, a slash, and its id in {harness}.
"""
_CHOICES, _NUMBERS, _TEXTS = "choices", "numbers", "texts"
_NUMBER = re.compile(r"-?[\d,]*\.?\d+")
_LETTER = re.compile(r"\(?[A-R]\)?")
_CUE = r"\banswer(?: is:?|:)"
_LAST_STATED_ANSWER = rf"(?is).*{_CUE}\s*([^\n]+)"
_ENOUGH_TO_TELL = 10


def find_harness_logs(sources: Sequence[Path], harness: str) -> list[Log]:
    """The logs that the sources stand for, each once. Refuses a source that has none of this harness."""
    logs: dict[Path, Log] = {}
    for source in sources:
        if not source.exists():
            raise InputError(Problem("does not exist", "Check the path.", source))
        found = find_logs(source)
        own = [log for log in found if log.harness == harness]
        if not own:
            other = found[0].harness.lower() if found else "table"
            raise InputError(Problem(f"holds no log of {harness}", f"Try `proofboard import {other}`.", source))
        logs |= {log.path.resolve(): log for log in own}
    return list(logs.values())


def read_harness_logs(logs: Sequence[Log], title: str, acc_norm: bool, given: Collection[str]) -> Draft:
    """The draft of a benchmark with every item of the logs. `given` are the settings that the maintainer has chosen."""
    samples = [sample for log in logs for sample in log.content.samples]
    items = _distinct_items(samples)
    tasks = sorted({log.task for log in logs})
    notes = [note.describe(Path.cwd()) for log in logs for note in log.content.notes]
    if len(systems := by_system(logs)) > 1:
        notes.append(f"The logs are of {some(list(systems))}. Only their items are taken, so submit each model apart.")
    elif len(logs) > len(tasks):
        notes.append("Several evaluations have the same task. Only their items are taken; as runs: --set runs=N")
    if len(tasks) > 1:
        notes.append(
            f"Each item has the tag {_TAG}, with one of {len(tasks)} values. "
            f"With average_over={_TAG} the score is the plain mean over tasks, and without it items weigh the same."
        )
    settings: dict[str, Any] = {"title": title, "task": _TASK}
    runs = {log.runs for log in logs}
    if len(runs) > 1 and "runs" not in given:
        message = f"the logs have from {min(runs)} to {max(runs)} runs of an item, and a benchmark has one number"
        raise InputError(Problem(message, "Import them apart, or choose with --set runs=N."))
    if max(runs) > 1 and "runs" not in given:
        settings["runs"] = max(runs)
        notes.append(f"The log has {max(runs)} runs of each item, and so must every entry.")
    if "predictions" not in given:
        notes += _ranking_notes(samples, acc_norm)
    if acc_norm:
        settings["predictions"] = {"map": {"answer": ACC_NORM}}
    by_task = {task: [sample for sample in items if sample.task == task] for task in tasks}
    notes += _constant_gold_notes(by_task)
    if "options.metrics" not in given and (options := _options(by_task, samples, given, notes)):
        settings["options"] = options
    how = f" with {settings['runs']} runs of each item" if "runs" in settings else ""
    named = ", ".join(f"`{task.replace('`', '')}`" for task in tasks)
    instructions = _INSTRUCTIONS.format(harness=logs[0].harness, tasks=named, how=how)
    return Draft(settings, instructions, [_row(sample, len(tasks) > 1) for sample in items], notes=notes)


def _distinct_items(samples: Sequence[Sample]) -> list[Sample]:
    """The first sample of each item, in the order of their ids. Refuses logs that have two items under one id."""
    first: dict[str, Sample] = {}
    for sample in samples:
        other = first.setdefault(sample.key, sample)
        if _substance(sample) != _substance(other):
            message = f"{quoted(sample.key)} has another question, choices or target on {other.source.place}"
            raise InputError(sample.source.problem(Fault(message, "Import the logs of one evaluation.")))
    return [first[key] for key in sorted(first, key=natural_order)]


def _substance(sample: Sample) -> object:
    """What makes an item, in whatever order its choices were shown."""
    texts = dict(zip(LETTERS, sample.choices, strict=False))
    return sample.question, sorted(sample.choices), {texts.get(target, target) for target in sample.targets}


def _row(sample: Sample, is_tagged: bool) -> DraftRow:
    row = DraftRow(sample.source, sample.key, origins={"answer": FieldOrigin([sample.source], "target")})
    item = {"question": sample.question, "choices": sample.choices, "context": sample.context}
    row.item = {name: value for name, value in item.items() if value}
    if is_tagged:
        row.item["tags"] = {_TAG: sample.task}
    accepted = _gold(sample)
    row.gold = {"answer": accepted[0] if len(accepted) == 1 else accepted}
    if sample.flaw:
        row.blame(sample.flaw)
    else:
        check_types(row, find_task(_TASK).gold_type)
    return row


def _gold(sample: Sample) -> list[str]:
    """The accepted answers. Of a worked solution, that is what it puts in a box."""
    return [boxed_text(target) or target for target in sample.targets]


def _ranking_notes(samples: Sequence[Sample], acc_norm: bool) -> Iterator[str]:
    """Says how choices that were ranked by log-likelihood give an answer."""
    is_ranked = any(sample.normalised_output for sample in samples)
    if acc_norm and not is_ranked:
        raise InputError(Problem("no log ranks choices by log-likelihood", "Leave it out.", field="--acc-norm"))
    if acc_norm:
        yield "A log's answer is the choice with the highest log-likelihood for each character, as for acc_norm."
    elif is_ranked:
        yield "A log's answer is the choice with the highest log-likelihood, as for acc. For acc_norm: --acc-norm"


def _constant_gold_notes(by_task: dict[str, list[Sample]]) -> Iterator[str]:
    """Finds the tasks with one target for all items. Without choices that is a placeholder, as in IFEval."""
    for task, items in by_task.items():
        if len(items) < _ENOUGH_TO_TELL or len({sample.targets for sample in items}) > 1:
            continue
        if not items[0].choices:
            message = f"every item of {quoted(task)} has the same target, so the harness scores it in another way"
            fix = "Leave it out, or bring its scores to a benchmark of the task graded."
            raise InputError(Problem(message, fix, items[0].source.path))
        yield f"The right choice is in the same place in every item of {quoted(task)}, which an entry could exploit."


def _kind(items: Sequence[Sample]) -> str:
    """What the gold of one task is: choices, numbers or texts."""
    golds = [each for sample in items for each in _gold(sample)]
    if all(sample.choices for sample in items) or (golds and all(map(_LETTER.fullmatch, golds))):
        return _CHOICES
    return _NUMBERS if golds and all(map(_NUMBER.fullmatch, golds)) else _TEXTS


def _options(
    by_task: dict[str, list[Sample]], samples: Sequence[Sample], given: Collection[str], notes: list[str]
) -> dict[str, Any]:
    """The options that the outputs call for, with a line in `notes`. Refuses tasks that no one metric can score."""
    if all(sample.only_tests_target for sample in samples):
        notes.append("Scored by exact_match, as the log says only whether the model would have written each target.")
        return {"metrics": ["exact_match"]}
    kinds = {_kind(items): task for task, items in by_task.items()}
    outputs = [sample.output for sample in samples if sample.output]
    # A third will do, as long solutions are often cut off before their box.
    are_boxed = 3 * sum(bool(boxed_text(output)) for output in outputs) > len(outputs)
    if len(kinds) > 1 and (_CHOICES in kinds or not are_boxed):
        mixed = " and ".join(f"{quoted(task)} has {kind}" for kind, task in kinds.items())
        fix = "Import the logs of each kind apart, and join those benchmarks in a suite. Or --set options.metrics=A,B"
        raise InputError(Problem(f"no one metric suits these tasks: as its gold, {mixed}", fix))
    if _CHOICES in kinds:
        notes.append("Scored by choice. For others: --set options.metrics=A,B")
        return {"metrics": ["choice"]}
    if _TEXTS not in kinds or "options.extract" in given:
        return {}
    if are_boxed:
        notes.append(
            r"Many outputs have a \boxed{} answer, so only that is scored. For all: --set options.extract=null"
        )
        return {"extract": "boxed"}
    if 2 * sum(bool(re.search(_CUE, output, re.IGNORECASE)) for output in outputs) > len(outputs):
        notes.append(
            'Most outputs say "answer is" or "answer:", so the rest of that line is scored. '
            "For all: --set options.extract=null"
        )
        return {"extract": {"pattern": _LAST_STATED_ANSWER}}
    return {}
