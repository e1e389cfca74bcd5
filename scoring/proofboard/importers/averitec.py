"""Reads one of AVeriTeC's claim files (train.json, dev.json) as the draft of a verdict benchmark."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from proofboard.board.rows import Prediction, folded, spelled_rows
from proofboard.files.fields import Date, FilledText, Line, Listed, Text, as_text
from proofboard.files.records import read_records
from proofboard.importers.draft import Draft, DraftRow
from proofboard.problems import Fault, quoted, refuse, suggestion
from proofboard.tasks.evidence_texts import Pieces

_CONFLICTING = "Conflicting Evidence/Cherrypicking"
_LABELS = ["Supported", "Refuted", "Not Enough Evidence", _CONFLICTING]
_ALIASES = {"Conflicting Evidence/Cherry-picking": _CONFLICTING}

_INSTRUCTIONS = f"""\
Each item is a real claim. Decide whether it is *{"*, *".join(_LABELS[:-1])}* or *{_LABELS[-1]}*, and give the
evidence that you relied on as questions with their answers, the most useful first.

An item's id is the claim's position in AVeriTeC's file, counted from 0. `published` is the day of the claim: use no
source that appeared after it.
"""


def _day_first(value: Any) -> Any:
    """A date in AVeriTeC's form, such as 31-10-2020, in ISO form. Any other value is left for validation."""
    with suppress(ValueError):
        return datetime.strptime(as_text(value), "%d-%m-%Y").date().isoformat()
    return value or None


def _label(text: str) -> str:
    known = {label.casefold(): label for label in _LABELS} | {alias.casefold(): to for alias, to in _ALIASES.items()}
    if text.casefold() not in known:
        raise Fault(f"{quoted(text)} is not one of AVeriTeC's labels", suggestion(text, _LABELS))
    return known[text.casefold()]


class _Claim(Prediction):
    spellings: ClassVar = {"id": ("claim_id", "id")}

    claim: FilledText = Field(description="the claim")
    label: Annotated[Line, AfterValidator(_label)] = Field(description="the gold label")
    questions: Pieces = Field(description="a list of questions with their answers")
    claim_date: Annotated[Date | None, BeforeValidator(_day_first)] = None
    claim_types: Annotated[tuple[Text, ...], Listed] = ()


def read_averitec(source: Path) -> Draft:
    records, problems = read_records(source, ["claim"])
    for position, record in enumerate(records):
        record.values = {"id": position} | folded(record.values)
    rows = spelled_rows(source, _Claim, records, problems)
    refuse(rows.problems)

    claims = rows.by_id.values()
    settings = {
        "title": "AVeriTeC",
        "description": "Real-world claims, with labels and question-and-answer evidence by the annotators of AVeriTeC "
        "(Schlichtkrull, Guo and Vlachos, 2023; CC BY-NC 4.0).",
        "task": "verdict",
        "slices": ["claim_type"] if any(any(claim.claim_types) for claim in claims) else [],
        "options": {"labels": _LABELS, "aliases": _ALIASES, "similarity": "meteor"},
        "contamination": {"evidence": {"meteor": 0.25}},
    }
    drafted = [
        DraftRow(
            rows.sources[claim.id],
            claim.id,
            {"question": claim.claim, "tags": {"claim_type": claim.claim_types}}
            | ({"published": claim.claim_date.isoformat()} if claim.claim_date else {}),
            {"label": claim.label, "evidence": claim.questions},
        )
        for claim in claims
    ]
    return Draft(settings, _INSTRUCTIONS, drafted)
