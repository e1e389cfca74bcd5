"""A mapping from our fields to paths in somebody's rows, as `--map FIELD=PATH` gives it for data and predictions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from proofboard.board.paths import ABSENT, Spread, is_blank
from proofboard.problems import Fault, Problem, quoted, refuse, suggestion

TAGS = "tags"

ID_NAMES = (
    *("id", "claim_id", "question_id", "qid", "_id", "uid", "uuid", "item_id", "example_id", "sample_id"),
    *("instance_id", "query_id", "unique_id", "task_id", "questionid", "custom_id"),
)
QUESTION_NAMES = ("question", "claim", "query", "problem", "prompt", "input")
OUTPUT_NAMES = (
    *("pred", "preds", "prediction", "predicted", "model_predict", "model_prediction", "response", "model_response"),
    *("output", "outputs", "model_output", "model_outputs", "completion", "generation", "generated_text"),
    *("generated_answer", "hypothesis", "hyp", "prediction_text", "llm_output", "llm_response", "raw_output"),
)


def target_of(given: str) -> str:
    return given.replace("[]", "")


def checked_mapping(pairs: Iterable[tuple[str, str]], fields: Mapping[str, FieldInfo], of: str) -> dict[str, str]:
    """Paths by target. A target is a field, `tags.NAME`, or `FIELD.PART` for a list of objects."""
    parts = {name: [f"{name}.{part}" for part in _parts(info.annotation)] for name, info in fields.items()}
    known = [*fields, *[f"{TAGS}.NAME"] * (TAGS in fields), *(part for some in parts.values() for part in some)]
    mapping: dict[str, str] = {}
    problems = []
    for given, path in pairs:
        target = target_of(given)
        name, _, part = target.partition(".")
        is_tag = name == TAGS and TAGS in fields and bool(part)
        if not (is_tag or target in known):
            message, fix = f"is not a field of this task's {of}", suggestion(target, known)
        elif target in mapping:
            message, fix = "is mapped twice", "Keep one."
        elif any(other.partition(".")[0] == name and name in (other, target) for other in mapping):
            message, fix = f"{quoted(name)} is mapped both whole and in parts", "Keep one of the two."
        else:
            mapping[target] = path
            continue
        problems.append(Problem(message, fix, field=f"--map {given}"))
    refuse(problems)
    return mapping


def mapped(targets: Iterable[str], read: Callable[[str], Any], faults: list[Fault]) -> dict[str, Any]:
    """One row's value for each field, given what `read` finds for each target. Adds what goes wrong to `faults`."""
    values: dict[str, Any] = {}
    parts: dict[str, dict[str, Any]] = {}
    for target in targets:
        name, _, part = target.partition(".")
        try:
            value = read(target)
        except Fault as fault:
            faults.append(Fault(fault.message, fault.fix, target))
            continue
        if part and name != TAGS:
            parts.setdefault(name, {})[part] = value
        elif isinstance(value, Spread):
            values[target] = [None if each is ABSENT else each for each in value]
        elif value is not ABSENT:
            values[target] = value
    for name, of_field in parts.items():
        try:
            values[name] = _objects(of_field)
        except Fault as fault:
            faults.append(Fault(fault.message, fault.fix, f"{name}.{next(iter(of_field))}"))
    return values


def _objects(parts: dict[str, Any]) -> list[dict[str, Any]]:
    """Lists are paired off element by element, and a single value holds for every element."""
    lengths = {part: len(value) for part, value in parts.items() if isinstance(value, Spread)}
    if len(set(lengths.values())) > 1:
        counts = " and ".join(f"{count} for {part}" for part, count in lengths.items())
        raise Fault(f"the lists cannot be paired, as there are {counts}", "Give lists of one length.")
    objects = (
        {part: value[at] if isinstance(value, Spread) else value for part, value in parts.items()}
        for at in range(max(lengths.values(), default=1))
    )
    filled = [{part: value for part, value in each.items() if not is_blank(value)} for each in objects]
    return [each for each in filled if each or lengths]


def _parts(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield from annotation.model_fields
    for inner in get_args(annotation):
        yield from _parts(inner)
