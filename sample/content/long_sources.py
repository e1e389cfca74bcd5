"""Reads the files in chronicles/ into long sources, each with its questions."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from sample.content.editions import edition_of
from sample.content.routine import Dice, routine_entries

NOTICE = "Model-written fictional sample. The place, its records and its figures are invented."
LENGTHS = {"3k-words": 3_000, "8k-words": 8_000, "18k-words": 18_000}
"""One for each edition, so that every length has questions of the same difficulty."""
CONCLUSION, STEP, TRAP = 2, 1, -1

# Where a question's clues lie, in hundredths of the source, by how many there are.
_STRETCHES = {2: ((2, 35), (65, 99)), 3: ((2, 22), (42, 58), (78, 99))}


@dataclass(frozen=True)
class RubricQuestion:
    geometry: str
    text: str
    clues: tuple[str, ...]
    decoys: tuple[str, ...]
    criteria: tuple[tuple[str, int], ...]
    general_knowledge: bool

    @property
    def answer(self) -> str:
        return " ".join(text for text, weight in self.criteria if weight > 0)


@dataclass(frozen=True)
class LongSource:
    name: str
    form: str
    context: str
    text: str
    questions: tuple[RubricQuestion, ...]

    @property
    def file(self) -> str:
        return f"{self.name}.md"


@cache
def long_sources() -> tuple[LongSource, ...]:
    paths = sorted((Path(__file__).parent / "chronicles").glob("*.yaml"))
    families = [yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths]
    return tuple(
        _source(edition_of(family, edition), context) for family in families for edition, context in enumerate(LENGTHS)
    )


def _source(spec: dict[str, Any], context: str) -> LongSource:
    name = spec["facts"]["place"].lower().replace(" ", "-")
    known = spec["general_knowledge"]
    questions = [_question(geometry, each, general_knowledge=False) for geometry, each in spec["questions"].items()]
    questions.append(_question(known["geometry"], known, general_knowledge=True))
    entries = _entries(spec["routine"], questions, LENGTHS[context], Dice(name))
    start, step = date(int(spec["facts"]["year"]), 1, 7), timedelta(int(spec["days_apart"]))
    blocks = [f"# {spec['title']}", f"*{NOTICE}*"]
    for number, entry in enumerate(entries):
        day = start + number * step
        blocks += [f"## {day.day} {calendar.month_name[day.month]} {day.year}", " ".join(entry)]
    return LongSource(name, spec["form"], context, "\n\n".join(blocks) + "\n", tuple(questions))


def _question(geometry: str, spec: dict[str, Any], *, general_knowledge: bool) -> RubricQuestion:
    steps = [step for clue in spec["clues"] for step in re.findall("«(.*?)»", clue)]
    criteria = [(spec["answer"], CONCLUSION), *((f"{step[0].upper()}{step[1:]}.", STEP) for step in steps)]
    if "trap" in spec:
        criteria.append((spec["trap"], TRAP))
    clues = tuple(re.sub("[«»]", "", clue) for clue in spec["clues"])
    decoys = tuple(spec.get("decoys", ()))
    return RubricQuestion(geometry, spec["ask"], clues, decoys, tuple(criteria), general_knowledge)


def _entries(patterns: list[str], questions: list[RubricQuestion], length: int, dice: Dice) -> list[list[str]]:
    """Routine entries, with the clues in their order and the decoys anywhere before the last of them."""
    words = sum(len(text.split()) for question in questions for text in question.clues + question.decoys)
    entries: list[list[str]] = []
    routine = routine_entries(patterns, dice)
    while words < length:
        entries.append(next(routine))
        # The date that heads an entry has three words.
        words += 3 + sum(len(sentence.split()) for sentence in entries[-1])
    for question in questions:
        placed = [*zip(question.clues, _STRETCHES[len(question.clues)], strict=True)]
        for text, (first, last) in placed + [(decoy, (0, 64)) for decoy in question.decoys]:
            entry = entries[dice.between(first * len(entries), last * len(entries)) // 100]
            entry.insert(dice.between(1, len(entry)), text)
    return entries
