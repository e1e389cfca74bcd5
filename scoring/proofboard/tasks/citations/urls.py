"""The URLs in an answer, whether it is plain text or Markdown.

A Markdown link's destination is read by markdown-it, and the end of any other URL is found by linkify-it. Each sees
only a short window, so the time is linear. The answer is never parsed whole, which would turn `__init__` in a path into
emphasis, and drop a `[1]: URL` that nothing refers to.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from urllib.parse import unquote, urlsplit

from linkify_it import LinkifyIt
from markdown_it.common.utils import unescapeAll
from markdown_it.helpers import parseLinkDestination

from proofboard.board.url_paths import resolved

_WINDOW = 2_100
"""A little more than the checker takes, so that a URL that is cut here is not taken for another."""
_NESTED = 4
"""The most URLs that one may hold, as an archive's or a redirector's does."""

_HAN = r"\u3040-\u30ff\u3400-\u9fff"
_FULL_WIDTH = r"\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65“”‘—…"
_START = re.compile(r"https?://", re.IGNORECASE | re.ASCII)
_END = re.compile(
    rf"""[\s<>"`\u200b\ufeff{_FULL_WIDTH}]
    | ’(?![a-z])
    | [,;]https?://                               # The next of a list
    | \[\^?[0-9]{{1,4}}\](?![=&/\[]) | (?:\[[0-9]{{1,4}}\]){{2}}   # A footnote's mark, and not ?a[0]=1
    | (?:(?<=\.html)|(?<=\.shtml)|(?<=\.htm)|(?<=\.pdf))[{_HAN}]  # Chinese runs on with no space
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AUTHORITY = re.compile(r"https?://(\[[0-9a-f:.]+\]|[\w.-]*)", re.IGNORECASE)
_RUN_ON = re.compile(rf"(?<=[a-z0-9])[{_HAN}][^.]*$", re.IGNORECASE)
_CLOSES_LINK = re.compile(r"""\s{0,9}\)|\s{1,9}["'(]""")
_CLOSES_LABEL = re.compile(r"[.…*_`]{0,9}\]\(<?https?://", re.IGNORECASE)


def find_urls(text: str, limit: int | None = None) -> list[str]:
    """In the order of their first mention, each once and without its fragment."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of one answer as a str, not {type(text).__name__}")
    return list(islice(_distinct(text), limit))


def page_of(url: str, with_query: bool = True) -> str:
    """The same for the spellings that nearly always lead to one page."""
    with suppress(ValueError):
        parts = urlsplit(url)
        query = f"?{parts.query}" if with_query and parts.query else ""
        # What a browser sends, and then what a lenient server makes of it.
        path = re.sub(";[^/]*", "", unquote(resolved(parts.path)))
        return domain_of(url) + resolved(re.sub("/+", "/", path)).rstrip("/") + unquote(query)
    return url


def domain_of(url: str) -> str:
    with suppress(ValueError):
        return (urlsplit(url).hostname or "").removesuffix(".").removeprefix("www.")
    return ""


def _distinct(text: str) -> Iterator[str]:
    seen = set()
    for line in text.split("\n"):
        for written in _written(line):
            scheme, _, rest = written.partition("#")[0].partition("://")
            authority, *path = re.split(r"(?=[/?])", rest, maxsplit=1)
            url = f"{scheme.lower()}://{authority if '@' in authority else authority.lower()}{''.join(path)}"
            if authority and (key := _requested(url)) not in seen:
                seen.add(key)
                yield url


def _requested(url: str) -> str:
    """The same for the spellings that make one request."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
        return unquote(f"{parts.scheme}://{host}{resolved(parts.path)}?{parts.query}")
    return url


def _written(line: str) -> Iterator[str]:
    at, in_table = 0, line.lstrip().startswith("|")
    while found := _START.search(line, at):
        start = found.start()
        end = start + len("://".join(line[start : start + _WINDOW].split("://")[: _NESTED + 2]))
        url, at = _destination(line, start, end) or _bare(line, start, end, in_table) or ("", found.end())
        # A URL that is a link's label is often shortened. Where the link leads is what counts.
        if url and not _CLOSES_LABEL.match(line, at):
            yield url


def _destination(line: str, start: int, end: int) -> tuple[str, int] | None:
    before = line[max(start - 4, 0) : start]
    if not before.removesuffix("<").rstrip().endswith("]("):
        return None
    start -= before.endswith("<")
    found = parseLinkDestination(line, start, end)
    return (found.str, found.pos) if found.ok and _CLOSES_LINK.match(line, found.pos) else None


def _bare(line: str, start: int, end: int, in_table: bool) -> tuple[str, int] | None:
    stop = _END.search(line, start, end)
    text = line[start : stop.start() if stop else end]
    text = text.partition("|")[0] if in_table else text
    host = _AUTHORITY.match(text)
    assert host
    if "." in host[1] and (run_on := _RUN_ON.search(host[1].rstrip(".")[:253])):
        text = text[: host.start(1) + run_on.start()]
    # linkify-it knows neither an IPv6 address nor "_" in a name, and only the length of its match is used.
    name = "x" * len(host[1]) if host[1].startswith("[") else re.sub(r"_(?=[\w-]{0,62}\.\w)", "x", host[1])
    plain = (text[: host.start(1)] + name + text[host.end() :])[: len(text)]
    scheme = text[: host.start(1) - 2]
    if not (length := _linkify().test_schema_at(plain, scheme, len(scheme))):
        return None
    url = text[: len(scheme) + length].rstrip("*~:.,;!?|\\" + "_" * (line[start - 1 : start] == "_"))
    return unescapeAll(url), start + len(url)


@cache
def _linkify() -> LinkifyIt:
    return LinkifyIt()
