"""The last number in a text, and whether it is the gold's."""

import re
from collections import deque
from fractions import Fraction

from proofboard.files.fields import normalized
from proofboard.tasks.answers.markup import boxed, without_markup

# A footnote's mark and a unit's exponent are no numbers of the answer's.
_ASIDE = re.compile(r"(?<=[\w.%] )\[\d{1,3}\]|(?<=[\w.%\]])\[\d{1,3}\]|(?<=[a-z])(?:\^-?\d|[²³])|(?<=\d [ck]m)[23]\b")
_SPACED = re.compile(r"\s*+-?\d{1,3}(?: \d{3})++\.?\s*+")
_VULGAR = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_POWER = re.compile(r"(?:(?<=\d) ?(?:\\times|\\cdot|[×x]) ?|(?<![\d.]))10\^(-?\d{1,3})(?!\d)")
_THIN_SPACE = re.compile(r"(?<=\d)(?:\\[,;: ]|[\u00a0\u2009\u202f])(?=\d{3}(?!\d))")
_NUMBER = re.compile(
    r"(?:(?<![A-Za-z\d)%])-(?=[€£¥]?[\d.]))?[€£¥]?"
    r"(?:(?P<whole>\d{1,9}) (?=\d{1,2}/\d{1,3}(?![\d/])))?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d++)(?:\.\d++)?|(?<![\w.])\.\d++)"
    r"(?P<exponent>[eE][-+]?\d{1,3}(?!\d))?(?:/(?P<divisor>\d++)(?![.,]\d))?"
    r"(?P<symbol> ?(?:\\pi\b|π))?"
)
_SIGNS = str.maketrans("−–⁄", "--/")
_LONGEST = 400


def _last(text: str) -> re.Match[str] | None:
    """None also if that number is only a part of a value, as in √2 or 3π."""
    text = without_markup(boxed(text) or text)
    plain = _THIN_SPACE.sub("", _ASIDE.sub(" ", text.replace(" ", "") if _SPACED.fullmatch(text) else text))
    plain = normalized("NFKC", _VULGAR.sub(" ", plain)).translate(_SIGNS)
    if "^" in plain:
        plain = _POWER.sub(lambda power: f"{'1' * power[0].startswith('1')}e{power[1]}", plain)
    for found in deque(_NUMBER.finditer(plain), maxlen=1):
        is_part = found["symbol"] or plain.endswith(("\\sqrt", "√", "^"), 0, found.start())
        return None if is_part or len(found[0]) > _LONGEST else found
    return None


def last_number(text: str) -> str:
    """As it is written but for its commas, or nothing if the text has none."""
    return re.sub("[,€£¥]", "", found[0]) if (found := _last(text)) else ""


def value_of(text: str) -> Fraction | None:
    """Of the last number, exactly."""
    if (found := _last(text)) is None or not (divisor := int(found["divisor"] or 1)):
        return None
    value = Fraction(found["digits"].replace(",", "") + (found["exponent"] or "")) / divisor + int(found["whole"] or 0)
    return -value if found[0].startswith("-") else value


def number_match(answer: str, gold: str, tolerance: str) -> float:
    """`tolerance` is a number, or a percentage of the gold such as "5%"."""
    given, wanted = value_of(answer), value_of(gold)
    if given is None or wanted is None:
        return 0.0
    allowed = Fraction(tolerance.removesuffix("%")) * (abs(wanted) / 100 if tolerance.endswith("%") else 1)
    return float(abs(given - wanted) <= allowed)
