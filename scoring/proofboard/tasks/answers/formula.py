"""Tells which answers are numbers or formulas, whose punctuation is their meaning, as -2 is not 2.

With the option `keep_symbols`, these are compared as written, with no algebra.
"""

import re

from proofboard.files.fields import normalized
from proofboard.tasks.answers.markup import boxed_text

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_LAYOUT = re.compile(r"\\(?:left|right)\b|\\[!,;: ()\[\]]|\\(?=[$%])|(?<=\\)[dt](?=frac)|[\s$]|\.\Z")
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")


def is_formula(text: str) -> bool:
    """Whether a text has a digit or an operator, and no word."""
    return bool(re.search(r"[\d+=^\\]", text)) and not re.search(r"[^\W\d_]{3}|[^\0-\u2bff]", _COMMAND.sub(" ", text))


def without_layout(text: str) -> str:
    """A formula without what changes only its looks: spaces, LaTeX's layout, letter case and commas in thousands."""
    plain = _LAYOUT.sub("", normalized("NFKC", boxed_text(text) or text).strip()).replace("−", "-").replace("{,}", ",")
    return plain.replace(",", "") if _THOUSANDS.fullmatch(plain) else plain.casefold()
