"""Strips the Markdown, LaTeX and special tokens that models put around an answer, before a qa metric reads it.

The text that a judge is shown is stripped more sparingly, in `tasks/markup.py`.
"""

import re

from proofboard.tasks.markup import END_OF_TEXT

_MARKUP = re.compile(
    r"<\|\w{1,40}\|>|</?[a-z]{1,20}>"  # Special tokens and tags
    r"|\\(?:boxed|fbox|text[a-z]{0,4}|math[a-z]{2,4}|left|right|displaystyle)\b|\\[!()\[\]]|\\(?=[$%])"
    r"|(?<![\d*])\*++|\*++(?!\d)|[`${}]|(?<![^\W_])_++|_++(?![^\W_])"
)
_FRACTION = re.compile(r"(\d?)\\[dt]?frac\s*+(?:\{([^{}]{1,40})\}|(\d))\s*+(?:\{([^{}]{1,40})\}|(\d))")
_TAGGED = re.compile(r"<answer>([^<]*+(?:<(?!/?answer>)[^<]*+)*+)</answer>")
_PADDING = re.compile(r"<(?:pad|s|bos)>")
_BOX_OPENING = re.compile(r"\\\w+\s*+(?:\{|([^\s$]+))")
_BRACE = re.compile(r"\\.|[{}]")


def without_wrappers(text: str) -> str:
    """The text up to any end-of-text token and without padding tokens, or what its last <answer> tag holds."""
    if "<" not in text:
        return text
    text = _PADDING.sub("", END_OF_TEXT.split(text, 1)[0])
    tagged: list[str] = _TAGGED.findall(text)
    return (tagged[-1] if tagged else text).strip()


def without_markup(text: str) -> str:
    """The text without tags, emphasis and LaTeX's wrappers, and with each LaTeX fraction written as 1/2."""
    return _MARKUP.sub("", _FRACTION.sub(_with_slash, text))


def _with_slash(fraction: re.Match[str]) -> str:
    """A LaTeX fraction written as 1/2. The whole part of a mixed number is kept apart from it by a space."""
    whole, *parts = fraction.groups()
    slashed = "/".join(filter(None, parts))
    return f"{whole} {slashed}" if whole else slashed


def boxed_text(text: str) -> str:
    r"""What the last \boxed{...} in a text holds, or "" if there is none or it is never closed."""
    start = max(text.rfind("\\boxed"), text.rfind("\\fbox"))
    if start < 0:
        return ""
    opening = _BOX_OPENING.match(text, start)
    if not opening:
        return ""
    if opening[1]:
        return opening[1]
    depth = 1
    for brace in _BRACE.finditer(text, opening.end()):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return text[opening.end() : brace.start()].strip()
    return ""
