"""The qa task's options and the rows of its gold. A prediction is a `board.rows.FreeAnswer`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from proofboard.board.context import Clues
from proofboard.board.rows import Row
from proofboard.files.fields import Keyword, Line, Listed
from proofboard.tasks.answers.rows import Accepted, AnswerOptions


def _split_names(listed: tuple[str, ...]) -> tuple[str, ...]:
    """The distinct metric names, in lower case. No name holds a comma or a space, so `a, b` without brackets is two."""
    return tuple(dict.fromkeys(" ".join(listed).replace(",", " ").lower().split()))


MetricNames = Annotated[tuple[Line, ...], Listed, AfterValidator(_split_names)]


class QAOptions(AnswerOptions):
    metrics: MetricNames = Field(
        ("exact_match", "token_f1"), min_length=1, description="a list of metrics, of which the first is the headline"
    )
    tokenize: Annotated[Literal["13a", "intl", "zh", "char", "none"], Keyword] = Field(
        "13a", description="sacrebleu's tokeniser for BLEU"
    )


class QAGold(Row):
    answer: Accepted = Field(description="the gold answer, or a list of accepted ones")
    clues: Clues = Field((), description="a list of the texts that give the answer")
