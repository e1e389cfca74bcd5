"""Reads HotpotQA's questions, paragraphs and supporting sentences as the draft of an attribution benchmark."""

from pathlib import Path
from typing import Any

from proofboard import geometry
from proofboard.files.fields import as_list, as_text
from proofboard.files.mapping import follow, is_blank
from proofboard.files.records import SourceRow
from proofboard.files.tables import read_table
from proofboard.importers.draft import Draft, DraftRow, FieldOrigin
from proofboard.importers.draft_checks import check_types
from proofboard.problems import Fault, Problem, refuse, some
from proofboard.tasks.attribution.rows import AttributionGold

_GEOMETRIES = {"bridge": "forward-chain", "comparison": "comparison"}
_NEEDED = ("question", "answer", "supporting_facts")
_INSTRUCTIONS = """\
Answer each question from its `context`, with a few of its words or with yes or no, and cite the sentences that
support the answer. An item's id is HotpotQA's `_id`.
"""


def read_hotpotqa(source: Path) -> Draft:
    table = read_table(source, ["_id", "id", *_NEEDED, "context", "type", "level"])
    key = "_id" if table.has("_id") else "id"
    fix = f"Give HotpotQA's training or development set. This file has {some(list(table.names.values()), 12)}."
    refuse(Problem("no row has this field", fix, source, field=name) for name in (key, *_NEEDED) if not table.has(name))
    rows = [_row(row, key) for row in table.rows]
    values = {
        tag: {each for row in rows for each in row.item.get("tags", {}).get(tag, ())} for tag in ("type", "level")
    }
    slices = []
    if values["type"]:
        slices.append(geometry.TAG if values["type"] <= _GEOMETRIES.keys() else "type")
    if len(values["level"]) > 1:
        slices.append("level")
    settings = {
        "title": "HotpotQA",
        "description": "Questions that take two Wikipedia paragraphs to answer, with the sentences that support each "
        "answer, by the crowd workers of HotpotQA (Yang and others, 2018; CC BY-SA 4.0).",
        "task": "attribution",
        "slices": slices,
        "options": {"answer_metric": "exact_match"},
        "contamination": {"answer": 0.8},
    }
    return Draft(settings, _INSTRUCTIONS, rows, table.problems)


def _row(source: SourceRow, key: str) -> DraftRow:
    def value(name: str) -> Any:
        cell = follow(source.values, name)
        return None if is_blank(cell) else cell

    origins = {"id": FieldOrigin([source], key), "evidence": FieldOrigin([source], "supporting_facts")}
    row = DraftRow(source, origins=origins)
    try:
        row.id, kind = as_text(value(key)), as_text(value("type"))
        tags = {geometry.TAG: _GEOMETRIES.get(kind), "type": kind, "level": as_text(value("level"))}
        row.item = {"question": value("question"), "tags": {tag: [each] for tag, each in tags.items() if each}}
        context = value("context")
        row.item["context"] = as_list(context) if isinstance(context, str) else context
        facts = value("supporting_facts")
        if isinstance(facts, dict):
            # Hugging Face keeps the titles and the indices in two lists.
            facts = list(zip(facts["title"], facts["sent_id"], strict=True))
        pairs = dict.fromkeys((title, int(index)) for title, index in as_list(facts))
        if not (row.id and pairs):
            raise Fault("is empty", "Give it a value.", "evidence" if row.id else "id")
        row.gold = {"answer": value("answer"), "evidence": [{"passage": pair} for pair in pairs]}
    except Fault as fault:
        row.blame(fault)
    except (ValueError, TypeError, KeyError):
        row.blame(Fault("is no list of titles with indices", 'Give each as ["Title", 0].', "evidence"))
    else:
        check_types(row, AttributionGold)
    return row
