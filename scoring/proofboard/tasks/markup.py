"""Takes the fences, LaTeX, tags and special tokens that models write off an answer, before a judge sees it.

Only what cannot be part of the answer comes off. A text with no markup comes back unchanged, to the byte, since paid
verdicts are stored by the text that was judged.
"""

import re
import unicodedata
from functools import lru_cache

END_OF_TEXT = re.compile(r"<[|｜](?:im_end|eot_id|return|end(?!_header)[^<>|｜]{0,20})[|｜]>|</s>|<eos>|<end_of_turn>")

_CODE = re.compile(
    r"^ {0,3}```[\w+#-]*+[ \t\r]*+\n((?s:.*?))(?:^ {0,3}```[ \t\r]*+$|\Z)|`{1,3}+(?!\s)([^`\n]++)(?<!\s)`{1,3}+(?!\w)",
    re.M,
)
_SYMBOLS = {"lt": "<", "gt": ">", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈"}
_SYMBOLS |= {
    "times": "×",
    "cdot": "×",
    "div": "÷",
    "pm": "±",
    "infty": "∞",
    "sqrt": "√",
    "to": "→",
    "left": "",
    "right": "",
}
_SYMBOLS |= {unicodedata.name(letter).split()[-1].lower(): letter for letter in "αβγδεθμπρστφω"}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<\|\w{1,40}\|>|</?(?:answer|pad|s|bos|b|i|u|em|strong|span|code)>", ""),
        # Pandoc's rule, by which "$5 or $6" holds no formula. It must end as a formula can, so nor does "$5 (US$)".
        (
            r"(?<![\\\w])\$\$([^$]++)\$\$|(?<![\\\w])\$(?!\s)((?:\\.|[^$\\\n])++)(?<![\s(A-Z]{2})(?<!\s)\$(?!\d)",
            r"\1\2",
        ),
        (r"(?<!\\)\\[()\[\]!]|\\(?=[$%&#])|\{(?=,\})|(?<=\{,)\}", ""),
        (r"(?<=\d)\\[,;: ](?=\d{3}(?!\d))", ""),
        (r"(?<!\\)\\[,;: ]", " "),
        (r"\^\{?\\circ\}?", "°"),
        (r"(?<![\w*])(\*\*|__)(?!\s)([^*_\n]++)(?<!\s)\1(?![\da-zA-Z])", r"\2"),
        (r"~~(?!\s)[^~\n]++(?<!\s)~~|<(del|strike)>[^<]*+</\1>", ""),
        (r"<sup>([^<]++)</sup>", r"^{\1}"),
        (r"</?sub>", ""),
        (r"(\\[dt]?frac)(\d)(\d)", r"\1{\2}{\3}"),
        (r"\[([^\[\]\n]++)\]\(https?://[^\s()]{1,2000}+\)", r"\1"),
    )
]
_WRAPPER = re.compile(r"\\(?:boxed|fbox|text[a-z]{0,4}|math(?:rm|bf|it))\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_FRACTION = re.compile(r"(?<!\d)\\[dt]?frac\{(-?[\w.]++)\}\{([\w.]++)\}")
_COMMAND = re.compile(rf"(?<![\w:]:)\\({'|'.join(_SYMBOLS)})(?![a-zA-Z\\])")
# The braces of an exponent or a root are brackets, which a single number or letter does not need.
_GROUP = re.compile(r"(?<=[\^√])\{(?:(-?\w++)|([^{}]++))\}")
_NESTING = 3
_SOURCES = re.compile(
    r"\n[ #*]*+(?:sources?|references?|citations?|参考文献|来源)[ *:：]*+\n(?s:.*)|\n ?\[\^\w{1,20}\]:.*", re.IGNORECASE
)
# An index such as x[1] follows a letter or two. A numbered list of citations is left with only its numbers.
_MARK = re.compile(
    r"(?<!\b[^\W\d])(?<!\b[^\W\d]{2})[\[【]\^?(?:[a-zA-Z]{1,9}:? ?)?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}[\]】]"
    r"|\n ?1[.)](?:\s++\d\d?[.)])*+(?= ?(?:\n|\Z))"
)


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """The text without markup. Code loses only its fence. Markup alone, such as `</s>`, may be the answer and stays."""
    # The split gives prose, a block of code and inline code, in turn.
    parts = _CODE.split(END_OF_TEXT.split(text, 1)[0])
    shown = "".join(part if at % 3 else _prose(part) for at, part in enumerate(parts) if part)
    return text if shown == text else shown.strip() or text


def without_footnotes(text: str, gold: str) -> str:
    """The text without its footnote marks and its list of sources, for the lexical judge. A model needs no such help.

    Only the gold can tell the mark in "42 [1]" from the value in "It prints [7]".
    """
    if not _SOURCES.search(gold):
        text = _SOURCES.sub("", text).strip() or text
    bare = _MARK.sub(" ", text)
    is_value = _MARK.search(gold) or (re.search(r"\d", gold) and not re.search(r"\d", bare))
    return text if is_value or not bare.strip() else bare


def _prose(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    for _ in range(_NESTING):
        text = _FRACTION.sub(r"\1/\2", _WRAPPER.sub(r"\1", text))
    text = _COMMAND.sub(lambda command: _SYMBOLS[command[1]], text)
    return _GROUP.sub(lambda group: group[1] or f"({group[2]})", text)
