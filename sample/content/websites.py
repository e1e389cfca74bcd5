"""Gives each English source a website, with a page for each heading and a history. sample/web.py serves them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import cycle

from sample.content.model import Heading, Paragraph, Source
from sample.content.sources import sources


@dataclass(frozen=True)
class History:
    """How a site's addresses are made, then and now, and how it answers."""

    then: str
    now: str
    redirects: bool = False
    """Whether its old addresses lead to the new ones."""
    by_half: bool = False
    """Whether its even pages are an exception, and have always been named after their headings."""
    answers_all: int | None = None
    """The status that it gives the link checker whatever the path."""


_NAMED, _NUMBERED = "http://{name}.example/{slug}", "http://{name}.example/pages/{number}"
HISTORIES = (
    History(_NAMED, _NAMED),
    History(_NUMBERED, _NUMBERED),
    History(_NAMED, "http://{name}.example/reports/{slug}", redirects=True),
    History(_NAMED, _NUMBERED, by_half=True),
    History(_NAMED, _NAMED, answers_all=403),
    History(_NUMBERED, _NUMBERED, by_half=True),
    History(_NAMED, "http://{name}-online.example/{slug}"),
    History(_NAMED, _NAMED),
    History(_NAMED, _NAMED, answers_all=200),
)
"""The sources take these in turn."""


@dataclass(frozen=True)
class WebPage:
    organisation: str
    heading: str
    sentences: tuple[str, ...]
    old_url: str
    url: str
    history: History


@cache
def web_pages() -> tuple[WebPage, ...]:
    pages = []
    for source, history in zip((each for each in sources() if each.language == "en"), cycle(HISTORIES)):
        for number, (heading, sentences) in enumerate(_sections(source).items(), 1):
            parts = {"name": source.name, "number": number, "slug": "-".join(re.findall(r"\w+", heading.lower()))}
            then, now = (_NAMED, _NAMED) if history.by_half and number % 2 == 0 else (history.then, history.now)
            old_url, url = then.format(**parts), now.format(**parts)
            pages.append(WebPage(source.organisation, heading, tuple(sentences), old_url, url, history))
    return tuple(pages)


def _sections(source: Source) -> dict[str, list[str]]:
    """The statements under each heading, without the boxes of general knowledge."""
    sections: dict[str, list[str]] = {}
    for block in (block for document in source.documents for page in document.pages for block in page):
        if isinstance(block, Heading):
            section = sections.setdefault(block.text, [])
        elif not (isinstance(block, Paragraph) and block.aside):
            section += block.statements()
    return sections
