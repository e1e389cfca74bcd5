"""Finds the last number in a text and compares it with the gold's, for the qa metric `number`."""

import re
from collections import deque
from fractions import Fraction

from proofboard.files.fields import normalized
from proofboard.tasks.answers.markup import boxed_text, without_markup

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


def _find_last_number(text: str) -> re.Match[str] | None:
    """The match of the last number in a text, or in its last box if it has one.

    None if there is no number, or it is too long, or it is only a part of a value, as in √2 or 3π.
    """
    text = without_markup(boxed_text(text) or text)
    if _SPACED.fullmatch(text):
        text = text.replace(" ", "")
    plain = _THIN_SPACE.sub("", _ASIDE.sub(" ", text))
    plain = normalized("NFKC", _VULGAR.sub(" ", plain)).translate(_SIGNS)
    if "^" in plain:
        plain = _POWER.sub(_as_exponent, plain)
    last = deque(_NUMBER.finditer(plain), maxlen=1)
    if not last:
        return None
    number = last[0]
    is_part = number["symbol"] or plain.endswith(("\\sqrt", "√", "^"), 0, number.start())
    return None if is_part or len(number[0]) > _LONGEST else number


def _as_exponent(power: re.Match[str]) -> str:
    """Writes the power in "3 × 10^5" as "e5", and "10^5" alone as "1e5"."""
    has_no_factor = power[0].startswith("1")
    return f"1e{power[1]}" if has_no_factor else f"e{power[1]}"


def last_number(text: str) -> str:
    """The last number in a text as it is written, but for commas and a currency sign; "" if there is none."""
    match = _find_last_number(text)
    return re.sub("[,€£¥]", "", match[0]) if match else ""


def value_of(text: str) -> Fraction | None:
    """The exact value of the last number in a text. None if there is none, or it divides by 0."""
    match = _find_last_number(text)
    if match is None:
        return None
    divisor = int(match["divisor"] or 1)
    if divisor == 0:
        return None
    value = Fraction(match["digits"].replace(",", "") + (match["exponent"] or "")) / divisor + int(match["whole"] or 0)
    return -value if match[0].startswith("-") else value


def number_match(answer: str, gold: str, tolerance: str) -> float:
    """1 if the answer's last number is within `tolerance` of the gold's, else 0.

    `tolerance` is a number, or a percentage of the gold such as "5%".
    """
    given, wanted = value_of(answer), value_of(gold)
    if given is None or wanted is None:
        return 0.0
    allowed = Fraction(tolerance.removesuffix("%"))
    if tolerance.endswith("%"):
        allowed *= abs(wanted) / 100
    return float(abs(given - wanted) <= allowed)
