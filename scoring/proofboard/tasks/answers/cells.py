"""Accepted answers that a table holds as the text of a list, such as "['NYC', 'New York']"."""

from contextlib import suppress
from typing import Any

from proofboard.files.cells import unpacked
from proofboard.files.fields import as_text
from proofboard.problems import Fault
from proofboard.tasks.abilities import Source


def _listed(answer: Any) -> list[Any]:
    with suppress(Fault):
        found = isinstance(answer, str) and answer.startswith(("[", "array([", "{")) and unpacked(answer)
        # SQuAD has them under `text`.
        found = found.get("text") if isinstance(found, dict) else found
        if isinstance(found, list) and not any(isinstance(each, list | dict | tuple) for each in found):
            return found
    return []


def unpack_lists(source: Source, also_among_texts: bool) -> None:
    """`[0, 1]` may well be an interval, so numbers are a list only where every cell of the column holds one."""
    lists = [_listed(gold["answer"]) for gold in source.golds]
    whole, count = all(lists), 0
    if not (whole or (source.has_cells and also_among_texts)):
        return
    for gold, found in zip(source.golds, lists, strict=True):
        if found and ((source.has_cells and whole) or all(isinstance(each, str) for each in found)):
            gold["answer"] = [as_text(each) for each in found]
            count += 1
    if count:
        source.notes.append(f"{count:,} answers are the text of a list, and are read as lists of accepted answers.")
