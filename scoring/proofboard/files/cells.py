"""The list or object that a table's cell holds as JSON, or as Python, pandas and NumPy print it."""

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


def unpacked(text: str) -> Any:
    """None if the text is no such thing."""
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    if numbers := _BARE_NUMBERS.fullmatch(text):
        text = f"[{','.join(numbers[1].split())}]"
    text = _SPELLING.sub(lambda found: "None" if found[3] else (found[1] or "") + ("," if found[2] else ""), text)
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
