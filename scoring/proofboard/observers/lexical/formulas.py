"""Reads a formula, such as `2(x+1)` or `(0, 1]`, as one term.

Its brackets, signs and order are its meaning, so it matches only the same formula, and none of its parts matches alone.
There is no algebra. Sums of plain numbers are left to quantities.py, since an answer may show its working.
"""

import re

_LONGEST = 40
"""In tokens. It keeps the time linear in the length of a text."""
# A capital is part of a name, as in "B-52", unless it is a function. So is the letter of "a380".
# Before a word, "a" is an article.
_NAME = r"(?:sin|cos|tan|log|ln|exp|sqrt|(?!a [a-zA-Z]{2})[a-zα-ω](?!\d)|[A-ZΘΩ](?=\())(?![a-zA-Zα-ω'])"
_TOKEN = re.compile(
    rf"(?P<gap> ?)(?:(?P<number>\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d{{1,24}}(?:\.\d{{1,24}})?)"
    rf"|(?P<name>{_NAME})"
    r"|(?P<operator>[-+/^×√])|(?P<open>[(\[])|(?P<close>[)\]])|(?P<bar>\|)|(?P<comma>,))"
)


def read_formula(text: str, start: int) -> tuple[str, int]:
    """The formula that begins at `start`, without its spaces, and its end. Else ("", 0)."""
    kinds: list[str] = []
    depth, end, found = 0, start, ("", 0)
    while len(kinds) < _LONGEST and (token := _TOKEN.match(text, end)):
        kind, previous = str(token.lastgroup), kinds[-1] if kinds else "operator"
        # Outside brackets, a space belongs to a formula only beside an operator: "5 m" and "a 3" are prose.
        is_apart = token["gap"] and depth == 0 and "operator" not in (kind, previous)
        if is_apart or (kind in ("close", "comma") and depth == 0):
            break
        depth += (kind == "open") - (kind == "close")
        kinds.append(kind)
        end = token.end()
        if depth == 0 and kind not in ("operator", "comma") and _is_formula(kinds):
            found = text[start:end].replace(" ", ""), end
    return found


def _is_formula(kinds: list[str]) -> bool:
    """Whether these tokens are a letter with more to it, or a list of numbers in brackets."""
    if kinds.count("bar") % 2:
        return False
    operands = kinds.count("name") + kinds.count("number")
    return "comma" in kinds or ("name" in kinds and (operands > 1 or "bar" in kinds))
