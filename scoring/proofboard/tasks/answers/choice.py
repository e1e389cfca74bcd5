"""Reads which of an item's choices an answer picks. Where it picks none or several, none is guessed."""

import itertools
import re
from collections.abc import Sequence

from proofboard.board.context import LETTERS
from proofboard.files.fields import normalized
from proofboard.tasks.answers.markup import boxed_text, without_markup

_CUE = re.compile(
    r"\b(?P<final>final )?(?:answers?|(?:correct|best|right|closest|my) (?:option|choice))"
    r"(?:(?: (?:to|that|which|for) [^.\n]{1,60}?)?,? (?:is|are|would be|should be|must be|will be)\b\s*+:?"
    r"|\"?\s*+[:=]|(?=\n))"
    r"|\bI(?: would| will|'d|'ll)? (?:choose|pick|select|go with)\b"
    r"|(?:答案|正确选项)\s*+[是为:]:?|故选:?|^选|(?<!#)####(?= ?[A-Z]\s*+\Z)"
    r"|\b(?=(?:option|choice|answer) \(?(?-i:[A-Z])\)? is (?:the )?(?:correct|right|best)\b)\w+",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\s*+(?:(?:therefore|thus|likely|most likely|probably|clearly|option|choice|letter|选项)[\s,:]*+){0,3}[\"']?",
    re.IGNORECASE,
)
# "A" and "I" are words too, so with no bracket those count only where no word follows.
_LETTER = (
    r"(?:[(\[]\s*+([A-Za-z])\s*+[)\]]"
    r"|([B-HJ-Z]|[AI](?! +(?!(?:or|and|because|since|as|is)\b)[a-z]))(?![A-Za-z\d]|['’.=-]\w)\)?)"
)
_FIRST = re.compile(_LETTER)
_ANOTHER = re.compile(rf"\s*+(?:,\s*+(?:or|and)\b|or\b|and\b|[,/&、或和])\s*+(?:option |choice )?{_LETTER}")
_BARE = re.compile(r"""[(\["'\s]*+([A-Za-z])[)\]"'.:\s。]*+""")
_HEDGE = re.compile(
    r"\b(?:if|whether|suppose|thought|(?:might|may|could) think)(?: that)?(?: the)?(?: correct)? \Z", re.IGNORECASE
)
_LEADING = re.compile(
    r"(?:\([A-Z]\)|[A-Z](?:[.):](?!\w)|\n|\Z| because\b| is (?:the )?(?:correct|right|best|answer)\b))"
)
_CORRECTION = re.compile(
    r"\b(?:wait|actually|however|on second thought|correction|mistake|was (?:wrong|incorrect))\b", re.IGNORECASE
)
_CONCLUSION = re.compile(r"\b(?:corresponds to|matches|which is|closest to) (?:option|choice) \(?([A-Z])\)?[.\s]*+\Z")
_LISTED = re.compile(r"\n\(?[B-Z][.)] ")
_MOST_CUES = 20
_NEXT_QUESTION = re.compile(r"\n[ \t]*+(?:Question|Q)\s*+\d*+:")


def _fold(text: str) -> str:
    return " ".join(without_markup(normalized("NFKC", text)).split()).rstrip(".。").casefold()


def _after_filler(text: str) -> int:
    """The position after the words such as "therefore" or "option" that a text starts with."""
    filler = _FILLER.match(text)
    return filler.end() if filler else 0


def _letter_by_text(text: str, choices: Sequence[str]) -> str:
    """The letter of the choice that has this text, or "" if none has or different ones have.

    Texts are compared exactly as written, and failing that with no regard to markup and letter case.
    """
    for form in (str.strip, _fold):
        wanted = form(text)
        if not wanted:
            continue
        if matches := [at for at, choice in enumerate(choices) if form(choice) == wanted]:
            return LETTERS[matches[0]] if len({choices[at] for at in matches}) == 1 else ""
    return ""


def chosen_letter(answer: str, choices: Sequence[str]) -> str:
    """The letter of the choice that an answer picks, or "". With no `choices` at hand, any letter may be one."""
    letters = LETTERS[: len(choices)] if choices else LETTERS
    text = without_markup(normalized("NFKC", answer)).strip()
    bare = _BARE.fullmatch(text)
    if bare and bare[1] in letters:
        return bare[1]
    if letter := _letter_by_text(answer, choices) or (bare[1].upper() if bare else ""):
        return letter if letter in letters else ""
    letter = _letter_after_cue(text, choices)
    if letter is None and (concluded := _CONCLUSION.search(text[-200:])):
        letter = concluded[1]
    if letter is None:
        # An answer that goes through the choices line by line starts with the first, and has not picked it.
        leads = _LEADING.match(text, _after_filler(text)) and not any(
            _LEADING.match(line.lstrip()) for line in text.split("\n")[1:200]
        )
        statement = without_markup(boxed_text(answer)).strip()
        if not statement and leads:
            statement = text[:2000]
        letter = _leading_letter(statement, choices) or ""
    return letter if letter in letters else ""


def _letter_after_cue(text: str, choices: Sequence[str]) -> str | None:
    """The letter that follows a cue such as "the answer is". Empty if several do, and None if none does.

    Models ramble on after their answer, so a later cue counts only if it is called final or follows a correction.
    """
    letter, end = None, 0
    for cue in itertools.islice(_CUE.finditer(text), _MOST_CUES):
        between = text[end : cue.start()]
        if letter is not None and _NEXT_QUESTION.search(between):
            break
        counts = letter is None or cue["final"] or _CORRECTION.search(between)
        if not counts or _HEDGE.search(between[-40:]):
            continue
        stated = _leading_letter(text[cue.end() : cue.end() + 2000], choices)
        if stated is not None:
            letter, end = stated, cue.end()
    return letter


def _leading_letter(text: str, choices: Sequence[str]) -> str | None:
    """The letter of the choice that a text starts with. Empty if it names several, and None if it names none."""
    start = _after_filler(text)
    line = text[start:].partition("\n")[0]
    bare = _BARE.fullmatch(line)
    if not bare and (by_text := _letter_by_text(line, choices)):
        return by_text
    if bare and bare[1].islower():
        return bare[1].upper()
    if not (first := _FIRST.match(text, start)):
        return None
    letter = (first[1] or first[2]).upper()
    if _LEADING.match(text, start) and _LISTED.match(text, start + len(line)):
        return None
    other = _ANOTHER.match(text, first.end())
    return "" if other and (other[1] or other[2]).upper() != letter else letter


def gold_letter(gold: str, choices: Sequence[str]) -> str:
    """The letter of a gold answer that is a letter or a choice's text, or else ""."""
    return chosen_letter(gold, choices) if _BARE.fullmatch(gold) else _letter_by_text(gold, choices)
