"""The manual's pages, as a Markdown parser sees them."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = {path.stem: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
"""By the file's name, which no two pages share."""


class Block(NamedTuple):
    commands: str
    shown: list[str]


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(PAGES[page].read_text("utf-8"))


def blocks(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def is_shell(token):
    """A block that is marked as such, or any other in which a line starts with the command."""
    return token.type in ("fence", "code_block") and (
        token.info in ("sh", "bash", "shell", "console") or re.search(r"(?m)^[ $]*proofboard ", token.content)
    )


def shell_blocks(page):
    """Each block of commands, with the lines of output that the `text` blocks between it and the next one show."""
    found = []
    for token in tokens(page):
        if is_shell(token):
            found.append(Block(token.content, []))
        elif token.type == "fence" and token.info == "text":
            found[-1].shown.extend(token.content.splitlines())
    return found


def inline(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


def table(page, *header):
    """The rows of the table whose header starts so."""
    tables = []
    for before, token in zip(tokens(page), tokens(page)[1:], strict=False):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif before.type in ("th_open", "td_open"):
            tables[-1][-1].append(token.content)
    (rows,) = (rows for first, *rows in tables if tuple(first[: len(header)]) == header)
    return rows


def named(page, *header):
    """What that table's first column sets as code."""
    return {name for first, *_ in table(page, *header) for name in re.findall(r"`([^`]+)`", first)}
