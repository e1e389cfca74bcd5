"""The last number in a text, and whether it is the gold's."""

import re
from collections import deque
from fractions import Fraction

from proofboard.board.fields import normalized
from proofboard.tasks.answers.markup import without_markup

# A footnote's mark and a unit's exponent are no numbers of the answer's.
_ASIDE = re.compile(r"(?<=[\w.%] )\[\d{1,3}\]|(?<=[\w.%\]])\[\d{1,3}\]|(?<=[a-z])(?:\^-?\d|[²³])")
_THIN_SPACE = re.compile(r"(?<=\d)(?:\\[,;: ]|[\u00a0\u2009\u202f])(?=\d{3}(?!\d))")
_NUMBER = re.compile(
    r"(?:(?<![A-Za-z\d)%])-(?=[€£¥]?[\d.]))?[€£¥]?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d++)(?:\.\d++)?|(?<![\w.])\.\d++)"
    r"(?P<exponent>[eE][-+]?\d{1,3}(?!\d))?(?:/(?P<divisor>\d++)(?![.,]\d))?"
)
_LONGEST = 400


def _last(text: str) -> re.Match[str] | None:
    plain = _THIN_SPACE.sub("", _ASIDE.sub(" ", without_markup(text)))
    found = deque(_NUMBER.finditer(normalized("NFKC", plain).replace("−", "-").replace("⁄", "/")), maxlen=1)
    return found[0] if found and len(found[0][0]) <= _LONGEST else None


def last_number(text: str) -> str:
    """As it is written but for its commas, or nothing if the text has none."""
    return re.sub("[,€£¥]", "", found[0]) if (found := _last(text)) else ""


def value_of(text: str) -> Fraction | None:
    """Of the last number, exactly."""
    if (found := _last(text)) is None or not (divisor := int(found["divisor"] or 1)):
        return None
    value = Fraction(found["digits"].replace(",", "") + (found["exponent"] or "")) / divisor
    return -value if found[0].startswith("-") else value


def number_match(answer: str, gold: str, tolerance: str) -> float:
    """`tolerance` is a number, or a percentage of the gold such as "5%"."""
    given, wanted = value_of(answer), value_of(gold)
    if given is None or wanted is None:
        return 0.0
    allowed = Fraction(tolerance.removesuffix("%")) * (abs(wanted) / 100 if tolerance.endswith("%") else 1)
    return float(abs(given - wanted) <= allowed)
