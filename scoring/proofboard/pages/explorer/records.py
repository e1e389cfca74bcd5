"""Turns a task's blocks into the JSON that site/assets/items/blocks.js shows, cutting what is too long."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from proofboard.language import tr
from proofboard.tasks.blocks import Block, Context, Decision, Decisions, Heading, Passages, Places, Ruling, Text, Texts

Record = dict[str, Any]

LONGEST_TEXT, LONGEST_LIST = 20_000, 200
"""The most characters in a text and rows in a list, so that one wordy entry does not fill the site."""
LONGEST_CONTEXT = 100_000


def record_of(blocks: Iterable[Block], may_quote: bool) -> Record:
    """The record of one item's blocks: `blocks`, `marks` on pages, and `passages` to mark in the `context`.

    Empty fields are left out. Unless `may_quote` is set, no quote of the documents gets in.
    """
    every = list(blocks)
    marks = [mark for block in every if isinstance(block, Places) for mark in block.marks[:LONGEST_LIST]]
    record = {
        "blocks": [_block(b, may_quote) for b in every if isinstance(b, Heading | Text | Texts | Decisions)],
        "marks": [[m.document, m.page, [round(edge, 1) for edge in m.box], m.label, int(m.minor)] for m in marks],
        "passages": [pair for b in every if isinstance(b, Passages) for pair in islice(b.labels.items(), LONGEST_LIST)],
        "context": [row for block in every if isinstance(block, Context) and may_quote for row in _context(block)],
    }
    return {key: value for key, value in record.items() if value}


def _block(block: Heading | Text | Texts | Decisions, may_quote: bool) -> Record:
    if isinstance(block, Heading):
        return {"title": block.title, "outcome": [block.outcome.merit, block.outcome.title]}
    withheld = block.quotes and not may_quote
    if isinstance(block, Decisions):
        rows = list(block.rows[:LONGEST_LIST])
        if more := len(block.rows) - len(rows):
            rows.append(Decision(tr("{n} more", n=f"{more:,}"), []))
        return {"title": block.title, "rows": [_row(row, withheld) for row in rows]}
    if withheld:
        return {"title": block.title, "withheld": True}
    if isinstance(block, Text):
        return {"title": block.title, "text": _cut(block.text, LONGEST_TEXT)}
    return {"title": block.title, "texts": list(_cut_list(block))}


def _context(block: Context) -> Iterator[list[Any]]:
    """Yields each title, with the id and text of the passages under it, until `LONGEST_CONTEXT` is used up."""
    room = LONGEST_CONTEXT
    for (title, _), passages in groupby(
        block.passages, lambda each: (each.title, each.id.rpartition("#")[0] or each.id)
    ):
        if room > 0:
            texts = [[each.id, _cut(each.text, LONGEST_TEXT)] for each in passages]
            room -= sum(len(text) for _, text in texts)
            yield [title, texts]


def _row(row: Decision, withheld: bool) -> list[Any]:
    rulings = [[r.by, r.verdict, r.good, "" if withheld else _reason(r)] for r in row.rulings]
    return [_cut(row.subject, LONGEST_TEXT), row.note, rulings]


def _reason(ruling: Ruling) -> str:
    """The lexical judge's reasons are our own words, so they are translated. A model's are not."""
    return _cut(tr(ruling.reason) if ruling.by == "lexical" else ruling.reason, LONGEST_TEXT)


def _cut_list(block: Texts) -> Iterator[str]:
    texts = block.texts[:LONGEST_LIST]
    each = LONGEST_TEXT if sum(map(len, texts)) <= LONGEST_TEXT else LONGEST_TEXT // len(texts)
    yield from (_cut(text, each) for text in texts)
    if more := len(block.texts) - len(texts):
        yield tr("{n} more", n=f"{more:,}")


def _cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return text[:length] + tr("… (and {n} more characters)", n=f"{len(text) - length:,}")
