"""Reads the logs of lm-eval or Inspect as predictions for a benchmark, and holds the harness's scores against ours.

Only an id, a run, a cost and the model's output go on from a log, so an entry never holds the log's targets.
`files/harness_logs/` reads the formats.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from proofboard.board.benchmark import Benchmark, Item
from proofboard.board.settings import Reading
from proofboard.files.fields import one_line
from proofboard.files.harness_logs.finding import by_system, logs_of_one_entry
from proofboard.files.harness_logs.log import ACC_NORM, LETTERS, LM_EVAL, Log, Sample
from proofboard.files.records import SourceRow
from proofboard.files.tables import Table
from proofboard.problems import Fault, InputError, Problem, quoted, some
from proofboard.score.definition import Definition
from proofboard.score.prediction_files import ParsedFile, Reader, row_without_thoughts
from proofboard.tasks.answers.choice import chosen_letter, gold_letter
from proofboard.tasks.answers.markup import boxed_text
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.thoughts import without_thoughts

_Matched = list[tuple[str, Sample]]
"""Samples, each with the id of its item."""
_ANSWER = "answer"
_OUR_METRIC = {"f1": "token_f1"}
"""The harness's scores that are held against another metric than the headline."""
_ROUNDING = 0.005
_EXAMPLE_CHARACTERS = 55


def read_logs(paths: Sequence[Path], reader: Reader, definition: Definition) -> ParsedFile | None:
    """The predictions in the logs that the paths stand for. None for other data, or if the user says how to read it."""
    given, benchmark = reader.given, definition.benchmark
    if given.map or given.rows or given.match == "line" or _ANSWER not in reader.model.model_fields:
        return None
    path, every_log = paths[0], logs_of_one_entry(paths)
    if not every_log:
        return None
    logs = every_log
    if given.ignore_extra or benchmark.settings.predictions.ignore_extra:
        own_tasks = {key.partition("/")[0] for key in benchmark.items}
        logs = [log for log in logs if log.task in own_tasks] or logs
    samples = _samples_of_one_entry(logs, reader, path)
    by_question = given.match == "question" or (not given.match and all(s.key not in benchmark.items for s in samples))
    matched = _by_question(samples, benchmark) if by_question else [(sample.key, sample) for sample in samples]
    known = [(key, sample) for key, sample in matched if key in benchmark.items]
    if not known:
        tasks = some(sorted({log.task for log in logs}))
        message = f"no id or question of {tasks} is in {benchmark.reference}"
        raise InputError(Problem(message, f"Is it the right log? The ids are {some(list(benchmark.items), 3)}.", path))
    _refuse_other_items(known, definition)
    rows = [_row(key, sample, definition, reader.runs) for key, sample in matched]
    by_id = replace(
        reader, given=Reading(map={"id": "id", _ANSWER: _ANSWER}, match="id", ignore_extra=given.ignore_extra)
    )
    file = by_id.read(Table(rows), path)
    notes = [note for log in logs for note in log.content.notes]
    if shuffled := sum(_is_shuffled(sample, benchmark.items[key]) for key, sample in known):
        message = f"{shuffled:,} samples have their choices in another order than {benchmark.reference}"
        notes.append(Problem(message, "Each answer is kept as the letter that its choice has there.", path))
    if not logs[0].model:
        message = "no results_*.json of the same time is beside the samples, so the model is not known"
        notes.append(Problem(message, "Name it with --name and --base-model.", path))
    notes += _score_notes(known, logs[0].harness, definition, path)
    what = f"{len(logs):,} logs" if len(logs) > 1 else "a log"
    model = f" for {quoted(logs[0].model)}" if logs[0].model else ""
    summary = f"Read the raw output in {what} of {logs[0].harness}{model}"
    if reader.runs > 1:
        summary += f", as {reader.runs} runs"
    summary += f", and matched samples by {'question' if by_question else 'task and id'}."
    if len(logs) < len(every_log):
        summary += f" Left out {some(sorted({log.task for log in every_log} - {log.task for log in logs}))}."
    if len(known) < len(matched):
        summary += f" Left out {len(matched) - len(known):,} samples of other items."
    return replace(file, summary=summary, notes=[*file.notes, *notes], is_ours=False)


def score_notes(logs: Sequence[Log], definition: Definition) -> Iterator[str]:
    """For each model in the logs that a benchmark was imported from, how the harness's scores compare with ours."""
    for own in by_system(logs).values():
        # Two logs of one task are two evaluations, which have a figure each.
        is_repeated = len({log.task for log in own}) < len(own)
        for part in [[log] for log in own] if is_repeated else [own]:
            samples = (sample for log in part for sample in log.content.samples)
            known = [(sample.key, sample) for sample in samples if sample.key in definition.benchmark.items]
            name = part[0].model if part[0].model and not is_repeated else part[0].path.name
            for note in _score_notes(known, part[0].harness, definition, None):
                yield f"For {quoted(name)}, {note.describe()}"


def _samples_of_one_entry(logs: Sequence[Log], reader: Reader, path: Path) -> list[Sample]:
    """The samples of one model. Several logs of a task are its runs, if together they are as many as are needed."""
    if logs[0].harness == LM_EVAL:
        fix = "Name one evaluation's results_*.json, which stands for all its samples, or one samples_*.jsonl."
    else:
        fix = "Name one log, or a folder with one log of each task."
    if len(systems := by_system(logs)) > 1:
        raise InputError(Problem(f"holds the logs of several models: {some(list(systems))}", fix, path))
    benchmark, needed = reader.benchmark, reader.runs
    taker = "a probe" if reader.closed_book else benchmark.reference
    by_task: dict[str, list[Log]] = defaultdict(list)
    for log in logs:
        by_task[log.task].append(log)
    samples: list[Sample] = []
    for task, own in by_task.items():
        runs = 0
        for log in own:
            samples += [replace(sample, run=runs + sample.run) for sample in log.content.samples]
            runs += log.runs
        takes = f"{taker} takes {needed} {'run' if needed == 1 else 'runs'} of each item"
        if runs != needed and len(own) > 1:
            message = f"holds {len(own)} evaluations of {quoted(task)}, with {runs} runs in all, and {takes}"
            raise InputError(Problem(message, fix, path))
        if runs != needed:
            how = f"`repeats: {needed}` in its task" if own[0].harness == LM_EVAL else f"--epochs {needed}"
            message = f"{takes}, and this log has {runs}"
            raise InputError(Problem(message, f"Run {own[0].harness} with {how}.", own[0].path))
    if benchmark.seal and any(sample.only_tests_target for sample in samples):
        message = "holds no output, but only whether the model would have written each target"
        fix = "Its right answers would be copies of sealed gold. Run a task that generates text."
        raise InputError(Problem(message, fix, path))
    return samples


def _folded(text: str) -> str:
    return one_line(text).casefold()


def _folded_choices(choices: Sequence[str]) -> list[str]:
    return [_folded(choice) for choice in choices if choice]


def _by_question(samples: Sequence[Sample], benchmark: Benchmark) -> _Matched:
    """Gives each sample the item that asks its question, or its own id if none does.

    Items with one question are told apart by their choices and context, and then taken in order.
    """
    asking: dict[str, list[Item]] = defaultdict(list)
    for key in benchmark.in_order:
        asking[_folded(benchmark.items[key].question)].append(benchmark.items[key])
    keys: dict[tuple[Path, str], str] = {}
    taken: set[tuple[str, int]] = set()
    for sample in samples:
        place = sample.source.path, sample.id
        if place in keys:
            continue
        items = asking.get(_folded(sample.question), []) if sample.question else []
        items = [item for item in items if _has_choices_of(sample, item)] or items
        items = [item for item in items if item.context == sample.context] or items
        items = [item for item in items if (item.id, sample.run) not in taken] or items
        keys[place] = items[0].id if items else sample.key
        taken.add((keys[place], sample.run))
    return [(keys[sample.source.path, sample.id], sample) for sample in samples]


def _has_choices_of(sample: Sample, item: Item) -> bool:
    """Whether a sample has an item's choices, in any order. Where one of them lists none, nothing says otherwise."""
    if not (sample.choices and item.choices):
        return True
    return sorted(_folded_choices(sample.choices)) == sorted(_folded_choices(item.choices))


def _is_shuffled(sample: Sample, item: Item) -> bool:
    return bool(sample.choices and item.choices) and _folded_choices(sample.choices) != _folded_choices(item.choices)


def _refuse_other_items(known: _Matched, definition: Definition) -> None:
    """Refuses a log in which an id has another question, choices or gold than in the benchmark. It quotes no gold."""
    benchmark = definition.benchmark
    differing: dict[str, dict[str, Sample]] = defaultdict(dict)
    for key, sample in known:
        item = benchmark.items[key]
        if item.question and _folded(sample.question) != _folded(item.question):
            differing["another question"].setdefault(key, sample)
        elif not _has_choices_of(sample, item):
            differing["other choices"].setdefault(key, sample)
        elif not _has_gold_of(sample, item, definition):
            differing["another target"].setdefault(key, sample)
    problems = []
    for what, samples in differing.items():
        key, sample = next(iter(samples.items()))
        more = f", as have {len(samples) - 1:,} more" if len(samples) > 1 else ""
        fix = "Run the harness on the task, data and split that the benchmark was made from."
        if what == "another question":
            fix += " If the samples are only numbered otherwise, pass --match question."
        message = f"{quoted(key)} has {what} than in {benchmark.reference}{more}"
        problems.append(sample.source.problem(Fault(message, fix)))
    if problems:
        raise InputError(*problems)


def _has_gold_of(sample: Sample, item: Item, definition: Definition) -> bool:
    """Whether a target of the sample is an accepted answer. With no gold at hand, or no target, nothing is known."""
    gold = getattr(definition.task.gold.get(item.id), _ANSWER, None)
    if not gold or not any(sample.targets):
        return True
    choices = sample.choices if item.choices else ()
    theirs = {_meaning(boxed_text(target) or target, choices or item.choices) for target in sample.targets}
    if not theirs.isdisjoint(_meaning(each, item.choices) for each in each_of(gold)):
        return True
    # The two may be written otherwise, as 1,000 and 1000 are.
    headline = definition.task.headline
    return not item.choices and any(_grade(item, each, definition).get(headline) == 1 for each in sample.targets)


def _meaning(answer: str, choices: Sequence[str]) -> str:
    """An answer as it is compared: the text of the choice that it names, if it names one."""
    texts = dict(zip(LETTERS, choices, strict=False))
    return _folded(texts.get(gold_letter(answer, choices), answer) if choices else answer)


def _answer(key: str, sample: Sample, definition: Definition) -> str:
    """The sample's output or, if it had the item's choices in another order, the item's letter for its choice."""
    benchmark = definition.benchmark
    output = sample.output
    if benchmark.settings.predictions.map.get(_ANSWER) == ACC_NORM:
        output = sample.normalised_output or output
    item = benchmark.items.get(key)
    if not (item and _is_shuffled(sample, item)):
        return output
    letter = chosen_letter(without_thoughts(output), sample.choices)
    theirs, ours = (sorted(zip(map(_folded, each.choices), LETTERS, strict=False)) for each in (sample, item))
    return next((own for (_, other), (_, own) in zip(theirs, ours, strict=False) if other == letter), "")


def _row(key: str, sample: Sample, definition: Definition, runs: int) -> SourceRow:
    values: dict[str, Any] = {"id": key, _ANSWER: _answer(key, sample, definition)}
    if runs > 1:
        values["run"] = sample.run
    if sample.cost_usd is not None:
        values["cost_usd"] = sample.cost_usd
    return replace(sample.source, values=values)


def _grade(item: Item, answer: str, definition: Definition) -> Mapping[str, float]:
    """An answer's statistics. Empty for a task that needs a judge or more than an answer, or has no gold at hand."""
    task = definition.task
    needs = {name for name, info in task.prediction_type.model_fields.items() if info.is_required()}
    if definition.judges or definition.is_pooled or needs - {"id", _ANSWER} or item.id not in task.gold:
        return {}
    row = task.prediction_type.model_validate({"id": item.id, _ANSWER: answer})
    prediction = row_without_thoughts(row, definition.benchmark)
    if len(prediction.answer) > definition.benchmark.settings.max_answer_characters:
        # It is refused later, and would be slow to grade.
        return {}
    if not prediction.answered:
        return task.grade(item, task.gold[item.id], None, {}).statistics
    if any(True for _ in task.ask(item, task.gold[item.id], prediction, {})):
        return {}
    return task.grade(item, task.gold[item.id], prediction, {}).statistics


def _score_notes(known: _Matched, harness: str, definition: Definition, path: Path | None) -> Iterator[Problem]:
    """Holds each of the harness's scores against ours, on the samples that it scored. Sealed gold is left alone."""
    benchmark = definition.benchmark
    if benchmark.seal:
        return
    scored = [(key, sample, _answer(key, sample, definition)) for key, sample in known if sample.scores]
    if known and not scored:
        yield Problem(f"{harness} gave no scores", "The board scores the output all the same.", path)
    grades = [_grade(benchmark.items[key], answer, definition) for key, _, answer in scored]
    for name in dict.fromkeys(name for _, sample, _ in scored for name in sample.scores):
        metric = _OUR_METRIC.get(name.partition(",")[0], "")
        if metric not in (each.name for each in definition.task.metrics):
            metric = definition.task.headline
        runs: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
        for (key, sample, answer), grade in zip(scored, grades, strict=True):
            if name in sample.scores and metric in grade:
                runs[key].append((sample.scores[name], grade[metric], answer))
        if runs:
            yield _comparison(f"{harness}'s {quoted(name)}", metric, runs, path)


def _comparison(
    title: str, metric: str, runs: Mapping[str, list[tuple[float, float, str]]], path: Path | None
) -> Problem:
    """Words one comparison. For each run of an item, `runs` has the harness's score, ours, and the answer."""
    theirs = {key: fmean(run[0] for run in own) for key, own in runs.items()}
    ours = {key: fmean(run[1] for run in own) for key, own in runs.items()}
    message = f"{title} is {fmean(theirs.values()):.4g}, and our {metric} is {fmean(ours.values()):.4g}"
    differing = [key for key in runs if abs(theirs[key] - ours[key]) > _ROUNDING]
    if not differing:
        return Problem(message, f"They agree on every item that it scored ({len(runs):,}).", path)
    key = differing[0]
    answer = one_line(max(runs[key], key=lambda run: abs(run[0] - run[1]))[2])
    ending = answer if len(answer) <= _EXAMPLE_CHARACTERS else f"...{answer[-_EXAMPLE_CHARACTERS:]}"
    return Problem(
        message,
        f"They differ on {len(differing):,} of {len(runs):,} items, such as {quoted(key)}, where {quoted(ending)} "
        f"gets {theirs[key]:.3g} there and {ours[key]:.3g} here. The board shows ours.",
        path,
    )
