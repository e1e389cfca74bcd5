"""Help texts and field descriptions, which are plain text, as Markdown."""

import re
from collections.abc import Iterable, Sequence

_CODE = re.compile(
    r"""`[^`]+`
    | (?<![\w-])--[a-z][a-z-]*                              # an option
    | \[?\{[^{}]*\}\]?                                      # YAML
    | https?://\S*\w | [\d.]+(?:/\d+)+                      # an address, a network or a date
    | [\w.]+=[\w.]*\w                                       # a setting
    | [\w/]+\.(?:yaml|yml|json|md|csv)\b | \bdata/\w+ | (?<!\S)[\w.]+/(?=[ .])  # a file or a folder
    | \b(?:true|false)\b | (?<![\w-])[a-z]*_[a-z_]+\b       # a value or a key
    """,
    re.VERBOSE,
)


def prose(text: str) -> str:
    """On one line, with whatever one would type set as code."""
    return _CODE.sub(lambda found: f"`{found[0].strip('`')}`", " ".join(text.split()))


def either(words: Sequence[str]) -> str:
    *others, last = (f"`{word}`" for word in words)
    return f"{', '.join(others)} or {last}" if others else last


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]]).replace("|  |", "| |")
