"""Reads a log of Inspect (UKGovernmentBEIS/inspect_ai): a .json file, or an .eval archive with a part for each sample.

Each epoch of a sample is a run.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.fields import as_text, one_line
from proofboard.files.harness_logs.archive import Archive
from proofboard.files.harness_logs.log import INSPECT, LETTERS, Content, Log, Sample, expecting, result_of
from proofboard.files.records import TOO_MANY_ROWS, Record, SourceRow, format_of, whole_json_value
from proofboard.files.text import read_text
from proofboard.problems import Fault, InputError, Problem, quoted, some

EVAL = ".eval"

_HEADERS = ("header.json", "_journal/start.json")
"""An evaluation that has not ended has only the second."""
_ATTACHMENT = re.compile(r"(?:attachment|tc)://(\w+)")
_GRADES = {"c": 1.0, "p": 0.5, "i": 0.0, "n": 0.0, "yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_SEVERAL_LETTERS = re.compile(r"[A-Z](?:[, ]*[A-Z])+")
_RESTATED = re.compile(r"ANSWER: [A-Z](?:, [A-Z])*")
_NEEDS_SEVERAL = Fault("needs several choices at once, and qa scores one", "Pass --skip-bad-rows.", "target")


def read_inspect(path: Path) -> Log:
    """Reads a log's header, and leaves its samples for later."""
    header = _archive_header(path) if format_of(path) == EVAL else whole_json_value(read_text(path), path)
    if not isinstance(header, dict):
        raise InputError(Problem("is cut short, or is not valid JSON", "Copy it again, once Inspect has ended.", path))
    with expecting(INSPECT, SourceRow({}, path, None)):
        spec = header["eval"]
        # A task from a package is named as inspect_evals/gsm8k, and the same one from a file as gsm8k.
        task = one_line(spec["task"]).rpartition("/")[2]
        model, read = one_line(spec["model"]), partial(_content, path, header, task)
        return Log(path=path, harness=INSPECT, task=task, model=model, evaluation=str(spec.get("run_id")), read=read)


def _archive_header(path: Path) -> Record:
    archive = Archive(path)
    for name in _HEADERS:
        if name in archive.names:
            return archive.json(name)
    raise InputError(Problem("is a zip archive with no header of Inspect's", "Give the log unchanged.", path))


def _records(path: Path, header: Record) -> Iterable[Record]:
    if format_of(path) != EVAL:
        return header.get("samples") or ()
    archive = Archive(path)
    return (archive.json(name) for name in archive.names if name.startswith("samples/") and name.endswith(".json"))


def _content(path: Path, header: Record, task: str) -> Content:
    samples: dict[tuple[str, int], Sample] = {}
    failed, with_media = [], []
    with expecting(INSPECT, SourceRow({}, path, None)):
        epochs = int(header["eval"].get("config", {}).get("epochs") or 1)
        steps = header.get("plan", {}).get("steps", ())
        shuffles = any(
            step["solver"].endswith("multiple_choice") and step.get("params", {}).get("shuffle") for step in steps
        )
        for number, record in enumerate(_records(path, header), 1):
            source = SourceRow({}, path, None, number)
            with expecting(INSPECT, source):
                sample = _sample(record, source, task, shuffles)
            if samples.setdefault((sample.id, sample.run), sample) is not sample:
                message = f"has epoch {sample.run} of the sample {quoted(sample.id)} twice"
                raise InputError(Problem(message, "Give each sample its own id, and run the task again.", path))
            if record.get("error"):
                failed.append(sample.id)
            if _has_media(record["input"]):
                with_media.append(sample.id)
    status = header.get("status", "started")
    if not samples:
        fix = "Run it again, without --no-log-samples." if status == "success" else f"Its status is {quoted(status)}."
        raise InputError(Problem("is a log with no samples", fix, path))
    complete = _with_every_epoch(samples, epochs, path)
    notes = []
    if status != "success":
        message = f"the evaluation did not finish (its status is {quoted(status)}), so samples may be missing"
        notes.append(Problem(message, "`inspect eval-retry` completes it.", path))
    if failed:
        message = f"{len(failed):,} samples ended in an error: {some(failed, 3)}"
        notes.append(Problem(message, "Inspect leaves them out, and here one with no output scores 0.", path))
    if len(complete) > len(samples):
        notes.append(Problem(f"{len(complete) - len(samples):,} epochs of samples are missing", "They score 0.", path))
    if with_media:
        message = f"{len(with_media):,} inputs hold images or other media"
        notes.append(Problem(message, "Only their text is read.", path))
    return Content(complete, notes)


def _with_every_epoch(samples: Mapping[tuple[str, int], Sample], epochs: int, path: Path) -> list[Sample]:
    """Each sample's epochs in order, with one that has no output in the place of each that it alone lacks."""
    runs = [run for _, run in samples]
    epochs = max(epochs, *runs)
    if min(runs) < 1 or epochs > limits.RUNS:
        raise InputError(Problem(f"has epochs outside 1 to {limits.RUNS}, which is the limit", "Run fewer.", path))
    if missing := sorted(set(range(1, epochs + 1)) - set(runs)):
        message = f"has no sample of epoch {some(missing)}, and was run with {epochs}"
        raise InputError(Problem(message, "`inspect eval-retry` completes it.", path))
    by_id = {sample.id: sample for sample in samples.values()}
    if len(by_id) * epochs > limits.ROWS:
        raise InputError(TOO_MANY_ROWS.at(path))
    return [
        samples.get((key, run)) or replace(other, run=run, output="", scores={}, cost_usd=None)
        for key, other in by_id.items()
        for run in range(1, epochs + 1)
    ]


def _sample(record: Record, source: SourceRow, task: str, shuffles: bool) -> Sample:
    text = partial(_text, attachments=record.get("attachments") or {})
    question, context = _question_and_context(record["input"], record.get("attachments") or {})
    choices = tuple(map(text, record.get("choices") or ()))
    target = record.get("target", "")
    targets = [result_of(as_text(each)) for each in (target if isinstance(target, list) else [target])]
    is_several = len(targets) > 1 or any(_SEVERAL_LETTERS.fullmatch(each) and each not in choices for each in targets)
    reply = record.get("output") or {}
    output = text(reply.get("completion") or "")
    if not output and reply.get("choices"):
        output = text(reply["choices"][0]["message"]["content"])
    if shuffles and not _RESTATED.fullmatch(output):
        # The solver restates an answer in the first order only if it can read it. Other letters mean other choices.
        output = ""
    costs = [usage.get("total_cost") for usage in (record.get("model_usage") or {}).values()]
    return Sample(
        source=source,
        task=task,
        id=one_line(record["id"]),
        run=int(record.get("epoch", 1)),
        question=question,
        context=context,
        choices=choices,
        targets=tuple(_as_letter(each, choices) for each in targets if each),
        flaw=_NEEDS_SEVERAL if choices and is_several else None,
        output=output,
        scores=dict(_scores(record)),
        cost_usd=sum(costs) if costs and None not in costs else None,
    )


def _as_letter(target: str, choices: tuple[str, ...]) -> str:
    letters = LETTERS[: len(choices)]
    if target not in letters and target in choices[: len(letters)]:
        return letters[choices.index(target)]
    return target


def _text(content: Any, attachments: Mapping[str, str]) -> str:
    """The text of a message's content, without its reasoning and media. A long text may be kept as an attachment."""
    if isinstance(content, list):
        return "\n".join(_text(part["text"], attachments) for part in content if part.get("type", "text") == "text")
    text = as_text(content)
    reference = _ATTACHMENT.fullmatch(text)
    return as_text(attachments[reference[1]]) if reference else text


def _question_and_context(given: Any, attachments: Mapping[str, str]) -> tuple[str, str]:
    """The input or, if that is a conversation, the user's last message and the turns before it."""
    if not isinstance(given, list):
        return _text(given, attachments), ""
    turns = [(each["role"], _text(each["content"], attachments)) for each in given if each["role"] != "system"]
    while turns and turns[-1][0] != "user":
        turns.pop()
    if not turns:
        return "", ""
    return turns[-1][1], "\n\n".join(f"{role}: {text}" for role, text in turns[:-1])


def _has_media(given: Any) -> bool:
    contents = [message["content"] for message in given] if isinstance(given, list) else []
    return any(part.get("type", "text") != "text" for each in contents if isinstance(each, list) for part in each)


def _scores(record: Record) -> Iterator[tuple[str, float]]:
    """Each scorer's value as a number, as Inspect's own metrics count it. A scorer may give several by name."""
    for scorer, score in (record.get("scores") or {}).items():
        value = score["value"]
        named = {f"{scorer}.{key}": each for key, each in value.items()} if isinstance(value, dict) else {scorer: value}
        for name, each in named.items():
            with suppress(TypeError, ValueError):
                number = float(_GRADES.get(str(each).lower(), each))
                if math.isfinite(number):
                    yield name, number
