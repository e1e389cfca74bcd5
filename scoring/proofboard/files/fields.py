"""The pydantic types of the values that users write: text, dates, web addresses and lists.

Each type takes all the spellings that can mean only one thing, and refuses the rest with a `Fault`.
"""

import contextlib
import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from proofboard.files import limits
from proofboard.files.cells import parse_cell
from proofboard.problems import Fault, quoted

PLAIN_WORDS = {
    **dict.fromkeys(("true", "pass", "passed", "yes", "correct"), 1.0),
    **dict.fromkeys(("false", "fail", "failed", "no", "incorrect"), 0.0),
}
"""The words that stand for a score wherever a file has one."""

_RUN_OF_MARKS = re.compile(r"(.(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){64})", re.DOTALL)
_LIST_START = re.compile(r"""array\(\[|[\[(]\s*+([\]\[{"']|np\.|array\(|[-\d.,\s]*+[\])]$)""")
_DATE_FILLER = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*| \d\d?:\d\d.*|(?<=\d)(?:st|nd|rd|th)\b|(?<=sep)t\b|\bof\b|[-/.,年月日]"
)
_DATE_FORMATS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d", "%Y %B %d")


class Strict(BaseModel):
    """The base of settings, items and gold. It refuses an unknown key, which is most likely a typing mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """`unicodedata.normalize` in linear time.

    Python sorts a run of accents by insertion, so a run longer than any language has is cut up first.
    """
    if unicodedata.is_normalized(form, text):
        return text
    return "".join(unicodedata.normalize(form, part) for part in _RUN_OF_MARKS.split(text))


def as_text(value: Any) -> str:
    """Any single value as text. Null, and the NaN that pandas writes for it, are the empty text."""
    if isinstance(value, str):
        if value.isascii():
            return value.strip()
        # Output that was cut in the middle of an emoji leaves half a character, which no encoding can write.
        return normalized("NFC", value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).strip()
    if type(value) is int:
        return str(value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(int(value) if isinstance(value, float) and value.is_integer() else value)
    raise Fault(f"expected text, found {quoted(value)}", "Give one text, not a list or an object.")


def _not_empty(text: str) -> str:
    if not text:
        raise Fault("is empty", "Give it a value.")
    return text


def one_line(value: Any) -> str:
    """A single value as text, with each run of white space folded into one space."""
    return " ".join(as_text(value).split())


def _date(value: Any) -> date:
    text = one_line(value)
    # Longer runs of digits are timestamps, which can look like a date and a time.
    if "-" in text or len(text) == len("YYYYMMDD"):
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text).date()
    parts = _DATE_FILLER.sub(" ", text.lower()).strip()
    for spelling in _DATE_FORMATS:
        with contextlib.suppress(ValueError):
            return datetime.strptime(parts, spelling).date()
    raise Fault(
        f"{quoted(text)} is not a whole date with the year first or the month in words", "Write it as YYYY-MM-DD."
    )


def _web_address(text: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and text.isprintable() and " " not in text:
            return text
    raise Fault(f"{quoted(text)} is not a web address", "Give one that starts with https://.")


def as_list(value: Any) -> list[Any]:
    """A list, from a list, from a single value, or from a table cell that holds one as JSON or as pandas writes it."""
    elements = value if isinstance(value, list | tuple) else _elements(value)
    if len(elements) > limits.LIST_ELEMENTS:
        raise Fault(f"has more than {limits.LIST_ELEMENTS:,} elements, which is the limit", "Shorten the list.")
    return list(elements)


def _elements(value: Any) -> Sequence[Any]:
    if isinstance(value, dict):
        return [value]
    text = as_text(value)
    if text == "System.Object[]":
        raise Fault("is what PowerShell's Export-Csv leaves of a list", "Use ConvertTo-Json, which keeps it.")
    if not _LIST_START.match(text):
        return [text] if text else []
    if isinstance(parsed := parse_cell(text), list | tuple):
        return parsed
    if text.startswith("("):
        return [text]
    raise Fault(f"{quoted(text)} starts like a list but cannot be read as one", "Write it as a JSON array.")


Text = Annotated[str, BeforeValidator(as_text)]
FilledText = Annotated[str, BeforeValidator(as_text), AfterValidator(_not_empty)]
Line = Annotated[str, BeforeValidator(one_line), AfterValidator(_not_empty)]
"""Text that is not empty, with its white space folded: an id, a name, a tag."""
Date = Annotated[date, BeforeValidator(_date)]
WebAddress = Annotated[str, BeforeValidator(as_text), AfterValidator(_web_address)]


def is_unset(value: Any) -> bool:
    """Whether a field is None, false or empty, for pydantic's `exclude_if`.

    Hashes of stored results cover every field that is dumped, so an unused one must stay out.
    """
    return value is None or value is False or value in ("", ())


Listed = BeforeValidator(as_list)
"""Lets a field that is a list be written in any way that `as_list` reads."""
Keyword = BeforeValidator(lambda value: as_text(value).lower())
"""Lets a field that is one of some words be written in any letter case."""
