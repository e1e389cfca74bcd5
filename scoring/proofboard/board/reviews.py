"""Reads and writes the logs of pairwise reviews and votes that are kept with a version.

A log remembers the questions, answers and owners that it is about. reviews/logs.py makes logs and checks them against
the entries.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from proofboard.board.frozen import unreadable_error
from proofboard.board.rows import ID_SPELLINGS, Prediction
from proofboard.board.settings import FORMAT, Format
from proofboard.board.submission import visible_paths
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json
from proofboard.files.fields import Line, Strict, as_text
from proofboard.files.text import read_text
from proofboard.problems import Fault, quoted

REVIEWS, VOTES = "reviews", "votes"
"""The folders of a version that hold logs. Votes are people's, and never enter a score."""
ASKED_BY = "asked_by"
"""The tag that names the reviewer who wrote an item's question."""

Verdict = Literal[1, 2, 3]
A_WINS: Verdict = 1
B_WINS: Verdict = 2
TIE: Verdict = 3
OUTCOMES = {A_WINS: 1.0, B_WINS: 0.0, TIE: 0.5}
"""The share of a win that each verdict gives A."""

Verdicts = Annotated[tuple[Verdict, ...], Field(min_length=1, max_length=3)]
"""One verdict on the answers as a whole; or one on correctness, one on visual understanding, and CLIP's if asked."""


def _verdict(value: object) -> int:
    text = as_text(value)
    # pandas writes 2.0 in a column that once had a gap.
    if not re.fullmatch(r"[123](\.0*)?", text):
        raise Fault(f"is {quoted(text)}", "Give 1 if A wins, 2 if B wins, or 3 for a tie. Leave a failed review out.")
    return int(text[0])


class ReviewRow(Prediction):
    """One row of a file of reviews or votes to import, with the fields that PRD's logs have."""

    spellings: ClassVar = {
        "id": (*ID_SPELLINGS, "question id"),
        "model_a": ("model_a", "model a"),
        "model_b": ("model_b", "model b"),
    }

    reviewer: Line = Field(description="the entry that reviewed, or who voted")
    model_a: Line = Field(description="the entry whose answer was shown first")
    model_b: Line = Field(description="the entry whose answer was shown second")
    score: Annotated[Verdict, BeforeValidator(_verdict)] = Field(description="1 if A wins, 2 if B wins, 3 for a tie")

    @property
    def key(self) -> str:
        """A key that no other row has, since rows may repeat: several people vote on one pair."""
        return str(id(self))


class Review(NamedTuple):
    """One reviewer's verdicts on the answers of the entries `a` and `b` to one item."""

    item: str
    reviewer: str
    a: str
    b: str
    verdicts: Verdicts


class Reviewed(Strict):
    """An entry as it was when it was reviewed."""

    team: str
    """The team that the entry itself named, which is only a record."""
    owner: str | None = None
    answers: tuple[str, ...]
    """A hash of its answer to each of the log's items."""


class Sitting(Strict):
    """What one reviewer said on one item."""

    id: str
    reviewer: str
    pairs: tuple[tuple[str, str, Verdicts], ...]


class ReviewLog(Strict):
    """One file of reviews or votes. `by` says who gets the credit for them."""

    format: Format = FORMAT
    by: str
    items: dict[str, str]
    """A hash of each item's question and documents, by id."""
    entries: dict[str, Reviewed]
    sittings: tuple[Sitting, ...]

    @model_validator(mode="after")
    def _check_answer_counts(self) -> "ReviewLog":
        if any(len(entry.answers) != len(self.items) for entry in self.entries.values()):
            raise ValueError("an entry needs one hash for each item")
        return self

    @classmethod
    def read(cls, path: Path) -> "ReviewLog":
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable_error(path, error) from None

    def write(self, path: Path) -> None:
        """Writes the log with a line for each entry and each sitting, so that a diff shows what a round has changed."""
        head = to_json(self.model_dump(include={"format", "by", "items"})).removesuffix("}")
        entries = ",\n".join(
            f"{to_json(key)}: {entry.model_dump_json(exclude_none=True)}" for key, entry in self.entries.items()
        )
        sittings = ",\n".join(sitting.model_dump_json() for sitting in self.sittings)
        write_file(path, f'{head},\n"entries": {{\n{entries}\n}},\n"sittings": [\n{sittings}\n]}}\n')

    def reviews(self) -> Iterator[Review]:
        return (Review(each.id, each.reviewer, *pair) for each in self.sittings for pair in each.pairs)


def sittings_of(reviews: Iterable[Review]) -> tuple[Sitting, ...]:
    """Groups reviews by item and reviewer, in a fixed order."""
    grouped: dict[tuple[str, str], list[tuple[str, str, Verdicts]]] = {}
    for item, reviewer, a, b, verdicts in sorted(reviews):
        grouped.setdefault((item, reviewer), []).append((a, b, verdicts))
    return tuple(Sitting(id=item, reviewer=reviewer, pairs=tuple(pairs)) for (item, reviewer), pairs in grouped.items())


def log_files(version: Path, kind: str) -> dict[str, Path]:
    """A version's logs by name. `kind` is `REVIEWS` or `VOTES`."""
    return {path.stem: path for path in visible_paths(version / kind) if path.suffix == ".json"}
