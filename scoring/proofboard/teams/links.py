"""Checks cited URLs with no board: for a team before it submits, and for an agent that corrects its own citations.

This is behind `proofboard links` and `proofboard.check_links`. The requests are made in `observers/links/`.
answer_files.py reads a file's answers, and link_corrections.py has a model mend their bad URLs.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from proofboard.observers.links.checker import Checker
from proofboard.observers.links.settings import LinkSettings
from proofboard.problems import InputError, Problem, ServiceError
from proofboard.queries import LinkCheck, LinkState
from proofboard.tasks.citations.task import MAX_URLS
from proofboard.tasks.citations.urls import find_urls


@dataclass(frozen=True)
class Link:
    """The outcome of checking one URL."""

    url: str
    state: LinkState | None
    """None if the check could not be made, which says nothing of the URL."""
    reason: str
    checked: str | None = None
    archived: str | None = None
    final: str | None = None

    @classmethod
    def of(cls, url: str, check: LinkCheck) -> "Link":
        return cls(url, check.state, check.reason, check.checked, check.archived or None, check.final or None)


def check_urls(urls: Iterable[str], settings: LinkSettings) -> Iterator[Link]:
    """Checks each distinct URL once, and yields its outcome as soon as that is known."""
    with closing(Checker(settings).check(urls)) as outcomes:
        for url, outcome in outcomes:
            yield Link(url, None, str(outcome)) if isinstance(outcome, ServiceError) else Link.of(url, outcome)


def limited_urls(text: str, max_urls: int) -> list[str]:
    """The URLs that a text cites. Refuses a text with more than `max_urls`."""
    if len(urls := find_urls(text, max_urls + 1)) > max_urls:
        raise InputError(Problem(f"the text cites more than {max_urls:,} URLs", "Cite fewer, or raise max_urls."))
    return urls


def check_text(text: str, max_urls: int = MAX_URLS, **settings: Any) -> list[Link]:
    """Checks the URLs that a text cites, and returns their outcomes in the order of first mention."""
    urls = limited_urls(text, max_urls)
    links = {link.url: link for link in check_urls(urls, LinkSettings.read(**settings))}
    return [links[url] for url in urls]
