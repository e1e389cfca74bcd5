"""Parses the list or object that a table's cell holds as JSON, or as Python, pandas and NumPy print it."""

import ast
import contextlib
import json
import re
import warnings
from typing import Any

from proofboard.files import limits
from proofboard.problems import Fault

_QUOTED = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
# NumPy prints no commas between elements, and Python would join two strings into one.
_SPELLING = re.compile(
    rf"""({_QUOTED}|\}})(\s++(?=['"{{]))?|(?:np\.\w++|array)(?=\()|,\s*+dtype=(?:{_QUOTED}|[<\w]++)|(nan)""", re.DOTALL
)
_STRING = re.compile(_QUOTED, re.DOTALL)
_BARE_NUMBERS = re.compile(r"\[([-+\d.e\s]++)\]")
# Python's parser takes a kilobyte for each token, so it gets no code, and nothing that could hide some in a string.
_SKELETON = re.compile(r"(?:[-+\d\s.e,:()\[\]{}]|u?'(?!')|True|False|None)*+")


def parse_cell(text: str) -> Any:
    """The value that a cell's text spells as JSON or as a Python literal, or None if it is neither."""
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    if numbers := _BARE_NUMBERS.fullmatch(text):
        text = f"[{','.join(numbers[1].split())}]"
    text = _SPELLING.sub(_respell, text)
    skeleton = _STRING.sub("'", text)
    if not _SKELETON.fullmatch(skeleton):
        return None
    if len(skeleton) > limits.PYTHON_CHARACTERS:
        message = f"has more than {limits.PYTHON_CHARACTERS:,} characters outside its texts, which is the limit"
        raise Fault(message, "Write it as JSON.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return None


def _respell(match: re.Match[str]) -> str:
    """Rewrites a match of `_SPELLING` for Python: nan as None, a missing comma added, and NumPy's own words gone."""
    element, gap, nan = match.groups("")
    if nan:
        return "None"
    return element + "," if gap else element
