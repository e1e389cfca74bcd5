"""Names that become folders and URLs: those of benchmarks, versions, entries and probes."""

import re
import unicodedata

from proofboard.board import limits
from proofboard.problems import InputError, Problem, quoted

_NAME = re.compile(r"[A-Za-z0-9]+([._+-]{1,2}[A-Za-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

NAME_RULE = f"Use up to {limits.NAME_CHARACTERS} letters and digits, joined by - _ + or a dot."


def is_name(text: str) -> bool:
    """Whether the text is one folder, and the same one, on every system and in a URL."""
    return (
        len(text) <= limits.NAME_CHARACTERS
        and ".." not in text
        and bool(_NAME.fullmatch(text))
        and not _WINDOWS_DEVICE.fullmatch(text)
    )


def checked_name(text: str, what: str) -> str:
    if not is_name(text):
        raise InputError(Problem(f"{quoted(text)} cannot be the name of {what}", NAME_RULE))
    return text


def slug(text: str) -> str:
    """ "BM25 reader (v2)" as bm25-reader-v2. May be no name at all, as for text that is all Chinese."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+(?:\.[a-z0-9]+)*", letters))
