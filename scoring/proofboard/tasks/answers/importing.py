"""Reads the accepted answers that an imported table holds as the text of a list, such as "['NYC', 'New York']"."""

from contextlib import suppress
from typing import Any

from proofboard.files.cells import parse_cell
from proofboard.files.fields import as_text
from proofboard.problems import Fault
from proofboard.tasks.abilities import Source


def _list_in(answer: Any) -> list[Any]:
    """The values of the flat list that a text spells out. Empty if it spells out none."""
    if not (isinstance(answer, str) and answer.startswith(("[", "array([", "{"))):
        return []
    with suppress(Fault):
        value = parse_cell(answer)
        if isinstance(value, dict):
            # SQuAD has the answers under `text`.
            value = value.get("text")
        if isinstance(value, list) and not any(isinstance(each, list | dict | tuple) for each in value):
            return value
    return []


def unpack_lists(source: Source, also_among_texts: bool) -> None:
    """Replaces each gold answer that is the text of a list by that list, if every gold answer is one.

    With `also_among_texts`, a file of cells may mix such lists with plain answers. `[0, 1]` may well be an interval, so
    numbers are a list only in a file of cells where every cell of the column holds a list.
    """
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
