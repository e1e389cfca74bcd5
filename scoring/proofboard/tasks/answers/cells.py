"""Accepted answers that a table holds as the text of a list, such as "['NYC', 'New York']"."""

from contextlib import suppress
from typing import Any

from proofboard.files.cells import unpacked
from proofboard.files.fields import as_text
from proofboard.problems import Fault
from proofboard.tasks.abilities import Source


def _list_in(answer: Any) -> list[Any]:
    if not (isinstance(answer, str) and answer.startswith(("[", "array([", "{"))):
        return []
    with suppress(Fault):
        value = unpacked(answer)
        if isinstance(value, dict):
            # SQuAD has the answers under `text`.
            value = value.get("text")
        if isinstance(value, list) and not any(isinstance(each, list | dict | tuple) for each in value):
            return value
    return []


def unpack_lists(source: Source, also_among_texts: bool) -> None:
    lists = [_list_in(gold["answer"]) for gold in source.golds]
    all_are_lists, count = all(lists), 0
    if not (all_are_lists or (source.has_cells and also_among_texts)):
        return
    takes_numbers = source.has_cells and all_are_lists
    for gold, values in zip(source.golds, lists, strict=True):
        if values and (takes_numbers or all(isinstance(each, str) for each in values)):
            gold["answer"] = [as_text(each) for each in values]
            count += 1
    if count:
        source.notes.append(f"{count:,} answers are the text of a list, and are read as lists of accepted answers.")
