"""The task `graded`: each entry brings a score for each item, which a test harness or people gave it elsewhere.

There is no gold, and the board cannot recompute those scores. It only sums them, with intervals, slices and ranks.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from proofboard.board.benchmark import Item
from proofboard.board.documents.document import Document
from proofboard.board.rows import ID_SPELLINGS, Prediction, Row
from proofboard.board.settings import Fraction
from proofboard.board.submission import Submission
from proofboard.files.fields import PLAIN_WORDS, Line, Strict, as_text, one_line
from proofboard.files.mapping import OUTPUT_NAMES
from proofboard.language import tr
from proofboard.problems import Fault, quoted, some
from proofboard.queries import Seen
from proofboard.tasks.blocks import Block, Text
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.metric import Metric, Share

SCORE = Share(
    name="score",
    title="Score",
    meaning="The mean of the items' scores, which were given elsewhere.",
    part="score",
    graded_elsewhere=True,
)

_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]{1,2})?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"0,[0-9]+|1,00?")
"""A score as a spreadsheet writes it in much of Europe. 1,000 may be a thousand, and is not one."""

_SCORE_NAMES = ("score", "resolved", "reward", "passed", "pass", "correct", "is_correct", "success", "grade")
_ANSWER_NAMES = ("model_answer", "predicted_answer", *OUTPUT_NAMES, "answer")


def _number_or_word(value: Any) -> float | str | None:
    """A file's value as a number if it is one, or else as a word. None if it is empty."""
    if isinstance(value, list | dict):
        raise Fault(f"expected one score, found {quoted(value)}", "Name the score in it with --map score=PATH.")
    if isinstance(value, float) and 0 < value < 1:
        return value
    text = one_line(value)
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if _NUMBER.fullmatch(text) and len(text) < 100:
        # A sum of shares may pass an end by an error of rounding.
        return next((end for end in (0.0, 1.0) if abs(float(text) - end) < 1e-12), float(text))
    return text if text.casefold() not in ("", "nan") else None


def _grade_key(grade: float | str | None) -> str:
    """What all spellings of one grade share. Letter case does not count, nor does _ for a space, or 5.0 for 5."""
    return as_text(_number_or_word(grade)).replace("_", " ").casefold()


def _text_if_any(value: Any) -> str:
    """An answer is only shown, so one that is a list or an object is passed over."""
    return "" if isinstance(value, list | dict) else as_text(value)


class GradedOptions(Strict):
    grades: dict[Line, Fraction] = Field(
        {}, description="each grade that a file may have, with its score from 0 to 1, as {Right: 1, Refusal: 0}"
    )


class GradedPrediction(Prediction):
    spellings: ClassVar = {"id": ID_SPELLINGS, "score": _SCORE_NAMES, "answer": _ANSWER_NAMES}

    score: Annotated[float | str | None, BeforeValidator(_number_or_word)] = Field(
        description="a number from 0 to 1, true or false, one of the benchmark's grades, or null for none"
    )
    answer: Annotated[str, BeforeValidator(_text_if_any)] = Field("", description="the answer that was graded")

    @property
    def answered(self) -> bool:
        return self.score is not None


class ListedGradePrediction(GradedPrediction):
    """A prediction for a benchmark that lists its grades. Elsewhere, a `label` of 0 or 1 is likely to be the gold."""

    spellings: ClassVar = {**GradedPrediction.spellings, "score": (*_SCORE_NAMES, "label", "verdict")}


class Graded(Task[GradedOptions, Row, GradedPrediction]):
    name = "graded"
    summary = "What score did each item get elsewhere, from a test harness or from people?"
    source = "the benchmark's own graders"
    prediction_format = (
        "Each row has the item's `id` and its `score`: a number from 0 to 1, or true or false. "
        "It may also have the `answer` that was graded, which is only shown."
    )
    has_gold = False
    closed_book_refusal = "its answers are graded elsewhere"
    options_type, gold_type, prediction_type = GradedOptions, Row, GradedPrediction

    def __init__(self, options: GradedOptions, gold: Mapping[str, Row], documents: Mapping[str, Document]) -> None:
        super().__init__(options, gold, documents)
        self._grades: dict[str, str] = {}
        """Each listed grade as the options spell it, by its key."""
        for grade in options.grades:
            first = self._grades.setdefault(_grade_key(grade), grade)
            if first != grade:
                raise Fault(f"{quoted(first)} and {quoted(grade)} are the same grade", "Keep one.", "grades")
        if options.grades:
            self.prediction_type = ListedGradePrediction
            self.prediction_format = (
                "Each row has the item's `id`, and as its `score` one of the grades below. "
                "It may also have the `answer` that was graded, which is only shown."
            )

    @property
    def metrics(self) -> Sequence[Metric]:
        return [SCORE]

    @property
    def notes(self) -> Sequence[str]:
        listed = "; ".join(f"{grade} = {score:g}" for grade, score in self.options.grades.items())
        return [f"Each grade stands for a score: {listed}."] if listed else []

    def prediction_faults(self, prediction: GradedPrediction) -> Iterator[Fault]:
        score = prediction.score
        shown = quoted(score) if isinstance(score, str) else as_text(score)
        if self._grades:
            if _grade_key(score) not in self._grades:
                fix = f"Use one of {some(list(self.options.grades), 20)}. A maintainer lists them in `options.grades`."
                yield Fault(f"{shown} is not one of this benchmark's grades", fix, "score")
        elif isinstance(score, float):
            if not 0 <= score <= 1:
                fix = "For a scale such as 1 to 5, or -1 to 1, a maintainer sets `options.grades`."
                if score > 1:
                    fix = f"Divide percentages by 100. {fix}"
                yield Fault(f"{shown} is outside 0 to 1", fix, "score")
        elif str(score).endswith("%"):
            yield Fault(f"{shown} is a percentage", "Give a number from 0 to 1, such as 0.85 for 85%.", "score")
        elif _grade_key(score) not in PLAIN_WORDS:
            fix = "A maintainer can give each word its score in benchmark.yaml: options: {grades: {WORD: 1, OTHER: 0}}"
            yield Fault(f"{shown} is not a number from 0 to 1, true or false, or pass or fail", fix, "score")

    def adapt(self, prediction: GradedPrediction, submission: Submission) -> GradedPrediction:
        """The prediction with its score in one spelling: the listed grade, or else a number."""
        if self._grades:
            return prediction.model_copy(update={"score": self._grades[_grade_key(prediction.score)]})
        return prediction.model_copy(update={"score": self._score_of(prediction)})

    def _score_of(self, prediction: GradedPrediction) -> float:
        if self._grades:
            return self.options.grades[self._grades[_grade_key(prediction.score)]]
        if isinstance(prediction.score, float):
            return prediction.score
        return PLAIN_WORDS[_grade_key(prediction.score)]

    def grade(self, item: Item, gold: Row, prediction: GradedPrediction | None, seen: Seen) -> Grade:
        return Grade({"score": self._score_of(prediction)} if prediction else {})

    def example(self, item: Item) -> dict[str, Any]:
        grades = self.options.grades
        return {"id": item.id, "score": min(grades, key=lambda grade: grades[grade], default=0)}

    def describe_answer(
        self, case: Case[Row, GradedPrediction], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[Block]:
        if case.prediction.answer:
            yield Text(tr("Answer"), case.prediction.answer)
        yield Text(tr("Grade given elsewhere"), as_text(case.prediction.score))
