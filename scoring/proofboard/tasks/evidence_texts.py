"""Reads evidence as a list of texts, from each of the shapes in which fact-checking tools write it.

`Pieces` is the type of such a field, in the verdict task's rows and in probes.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator

from proofboard.board.rows import folded
from proofboard.files import limits
from proofboard.files.fields import as_list, as_text
from proofboard.files.records import Record
from proofboard.problems import Fault, quoted

EVIDENCE_SPELLINGS = ("pred_evidence", "predicted_evidence", "evi", "evidence", "evidences")

# FEVER-8's CSV ends a question with the first, and its answer with the second.
_QUESTION_END, _ANSWER_END = "\t\t\n", "\t\t\n\n"
_NO_ANSWER = "No answer could be found."


def as_pieces(value: Any) -> list[str]:
    """The pieces of evidence in a text, a list of texts or objects, or a cell of FEVER-8's CSV, without empty ones."""
    if isinstance(value, str) and _QUESTION_END in value:
        value = [pair.replace(_QUESTION_END, " ") for pair in value.split(_ANSWER_END)]
    pieces: list[str] = []
    room = limits.ROW_CHARACTERS
    for element in as_list(value):
        if isinstance(element, dict):
            for piece in filter(None, _pieces_of_object(folded(element))):
                pieces.append(piece)
                room -= len(piece)
                if room < 0:
                    message = f"is longer than {limits.ROW_CHARACTERS:,} characters with each answer's question"
                    raise Fault(f"{message}, which is the limit", "Give fewer answers.")
        elif piece := as_text(element):
            pieces.append(piece)
    return pieces


def _pieces_of_object(element: Record) -> Iterator[str]:
    if "question" in element:
        # AVeriTeC: each answer makes a piece. Its gold nests the answers; most systems give one beside the question.
        if "answers" in element:
            answers = as_list(element["answers"])
        elif "answer" in element:
            answers = [element]
        else:
            answers = []
        question = as_text(element["question"])
        for answer in [_answer_text(answer) for answer in answers] or [_NO_ANSWER]:
            yield f"{question} {answer}".strip()
    elif "evidence" in element:
        yield as_text(element["evidence"])
    elif "text" in element:
        yield as_text(element["text"])
    else:
        fix = 'Give a text, or an object with "question" and "answer".'
        raise Fault(f"{quoted(element)} is not a piece of evidence", fix)


def _answer_text(answer: Any) -> str:
    """The text of one of AVeriTeC's answers. A yes or a no is followed by its explanation."""
    if not isinstance(answer, dict):
        return as_text(answer)
    text = as_text(answer.get("answer"))
    if answer.get("answer_type") == "Boolean" and "boolean_explanation" in answer:
        return f"{text}. {as_text(answer['boolean_explanation'])}"
    return text


Pieces = Annotated[tuple[str, ...], BeforeValidator(as_pieces)]
