"""The URLs in an answer, whether it is plain text or Markdown.

A URL between delimiters is taken as it is, and a Markdown link's destination is read by markdown-it. Any other ends
where a reader would end it. Only a short window is looked at for each, so the time is linear. The answer is never
parsed whole, which would turn `__init__` in a path into emphasis, and drop a `[1]: URL` that nothing refers to.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from urllib.parse import unquote, urlsplit

from linkify_it import LinkifyIt
from markdown_it.common.utils import unescapeAll
from markdown_it.helpers import parseLinkDestination

from proofboard.files.url_paths import resolve_dots

_WINDOW = 2_100
"""The most characters that are read for one URL.

It is a little more than the checker takes, so that a URL that is cut here is not taken for another.
"""
_NESTED = 4
"""The most URLs that one may hold, as an archive's or a redirector's does."""

_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""The scripts in which the next word, or an ending, follows with no space: Thai, Chinese, Korean and the like."""
_FULL_WIDTH = r"\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65“”„‘«»—…†"
_START = re.compile(r"https?://", re.IGNORECASE | re.ASCII)
_DELIMITERS = dict(zip("<`\"'“‘„«「『《〈", ">`\"'”’“»」』》〉", strict=True))
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_END = re.compile(
    rf"""[\s<>"`\u200b\ufeff{_FULL_WIDTH}]
    | ’(?![a-z_]) | '(?=[,;:]['"]) | \\(?![!-/:-@\[-`{{-~]) | \*\* | ~~
    | [,;|](?=https?://)                          # The next of a list
    | \[\^?[0-9]{{1,4}}(?:[,–-][0-9]{{1,4}})*\](?![=&/\[]) | (?:\[[0-9]{{1,4}}\]){{2}}   # A footnote, and not ?a[0]=1
    | \[[^\[\]]{{0,99}}\]\(                       # A link that follows
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AUTHORITY = re.compile(r"https?://(\[[0-9a-f:.]+\]|[\w.-]*)[^/?#]*", re.IGNORECASE)
_AFTER_HOST = re.compile(rf"(?<=[a-z0-9])[{_UNSPACED}][^.]*$", re.IGNORECASE)
_AFTER_FILE = re.compile(rf"\.(?:[a-z]?html?|pdf|php|aspx?|jsp|txt|md|csv|json|xml|docx?)(?=[{_UNSPACED}])", re.I)
_AFTER_PATH = re.compile(rf"[!-~]*[a-z0-9)][.,;:!?]?(?=[{_UNSPACED}])", re.IGNORECASE | re.ASCII)
_GOES_ON = re.compile(r"[/_=&%]|-\D|\.[a-z]{2}", re.IGNORECASE)
_TITLED = re.compile(r"/(wiki|w|item|zh(-\w+)?|tags?|search)/|[?&](q|query|wd|\w*word|search|title)=")
"""Where a path holds a title or a search, in which scripts mix, as in 2020年 and C语言. Not on an English wiki."""
_EMPHASIS = re.compile(r"(?P<opens>(?<!\w)_{1,3}(?![\s_]))|(?<![\s_])_{1,3}(?!\w)")
_CLOSES_LINK = re.compile(r"""\s{0,9}\)|\s{1,9}["'(]""")
_CLOSES_LABEL = re.compile(r"[.…*_`]{0,9}\]\(<?https?://", re.IGNORECASE)


def find_urls(text: str, limit: int | None = None) -> list[str]:
    """The URLs in a text, up to `limit`, in the order of their first mention, each once and without its fragment."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of one answer as a str, not {type(text).__name__}")
    return list(islice(_distinct_urls(text), limit))


def page_of(url: str, with_query: bool = True) -> str:
    """A key for the page that a URL names, which is the same for the spellings that nearly always lead to one page."""
    with suppress(ValueError):
        parts = urlsplit(url)
        query = f"?{parts.query}" if with_query and parts.query else ""
        # What a browser sends, and then what a lenient server makes of it.
        path = re.sub(";[^/]*", "", unquote(resolve_dots(parts.path)))
        return domain_of(url) + resolve_dots(re.sub("/+", "/", path)).rstrip("/") + unquote(query)
    return url


def domain_of(url: str) -> str:
    """A URL's host without "www.", or "" if it cannot be read."""
    with suppress(ValueError):
        return (urlsplit(url).hostname or "").removesuffix(".").removeprefix("www.")
    return ""


def _distinct_urls(text: str) -> Iterator[str]:
    seen = set()
    for line in text.split("\n"):
        for written in _urls_in_line(line):
            scheme, _, rest = written.partition("#")[0].partition("://")
            authority, *path = re.split(r"(?=[/?])", rest, maxsplit=1)
            url = f"{scheme.lower()}://{authority if '@' in authority else authority.lower()}{''.join(path)}"
            if not authority:
                continue
            key = request_key(url)
            if key not in seen:
                seen.add(key)
                yield url


def request_key(url: str) -> str:
    """A key for a URL, which is the same for the spellings that make one request."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
        return unquote(f"{parts.scheme}://{host}{resolve_dots(parts.path)}?{parts.query}")
    return url


def _urls_in_line(line: str) -> Iterator[str]:
    at, in_table, emphases = 0, line.lstrip().startswith("|"), 0
    while scheme := _START.search(line, at):
        start = scheme.start()
        end = start + len("://".join(line[start : start + _WINDOW].split("://")[: _NESTED + 2]))
        for mark in _EMPHASIS.finditer(line, at, start + 1):
            emphases = emphases + 1 if mark["opens"] else max(emphases - 1, 0)
        whole = _link_destination(line, start, end) or _delimited_url(line, start, end)
        url, at = whole or _bare_url(line, start, end, in_table, emphases > 0) or ("", scheme.end())
        # A URL that is a link's label is often shortened. Where the link leads is what counts.
        if url and not _CLOSES_LABEL.match(line, at):
            yield url


def _link_destination(line: str, start: int, end: int) -> tuple[str, int] | None:
    """The URL at `start` and the position of its end, if it is the destination of a Markdown link."""
    before = line[max(start - 4, 0) : start]
    if not before.removesuffix("<").rstrip().endswith("]("):
        return None
    if before.endswith("<"):
        start -= 1
    link = parseLinkDestination(line, start, end)
    return (link.str, link.pos) if link.ok and _CLOSES_LINK.match(line, link.pos) else None


def _delimited_url(line: str, start: int, end: int) -> tuple[str, int] | None:
    """The URL at `start` and the position of its end, if it stands between quotes, backticks or angle brackets."""
    if not (closer := _DELIMITERS.get(line[start - 1 : start])):
        return None
    # Quotation marks may also hold a sentence, and an apostrophe closes nothing.
    prose = "" if closer in ">`" else "，。；"
    apostrophe = "(?![A-Za-z0-9_])" if closer in "'’" else ""
    match = re.compile(rf"""((?:(?![,;]https?://)[^\s<>"\\{prose}])+?),?{closer}{apostrophe}""").match(line, start, end)
    return (unescapeAll(match[1]), match.end(1)) if match and _origin(match[1]) else None


def _bare_url(line: str, start: int, end: int, in_table: bool, emphasised: bool) -> tuple[str, int] | None:
    """The URL at `start` in running text, and the position where a reader would end it. None if it has no host."""
    stop = _END.search(line, start, end)
    text = line[start : stop.start() if stop else end]
    if in_table:
        text = text.partition("|")[0]
    if not (origin := _origin(text)):
        return None
    has_path = text.startswith(("/", "?", "#"), len(origin))
    url = _before_next_word(origin, _before_lone_bracket(text[len(origin) :])) if has_path else origin
    while _is_punctuation(url[-1]) or (emphasised and url[-1] == "_"):
        url = url[:-1]
    return unescapeAll(url), start + len(url)


def _origin(text: str) -> str:
    """The scheme, host and port that a text starts with. Empty if it has no host."""
    host = _AUTHORITY.match(text)
    assert host
    text = host[0]
    run_on = _AFTER_HOST.search(host[1].rstrip(".")[:253]) if "." in host[1] else None
    if run_on:
        text = text[: host.start(1) + run_on.start()]
    elif "@" not in text and (port := re.match(r":[0-9]{1,5}", text[host.end(1) :])):
        text = text[: host.end(1) + port.end()]
    # linkify-it knows neither an IPv6 address nor "_" in a name, and only the length of its match is used.
    name = "x" * len(host[1]) if host[1].startswith("[") else re.sub(r"_(?=[\w-]{0,62}\.\w)", "x", host[1])
    plain = (text[: host.start(1)] + name.replace("_", " ") + text[host.end(1) :])[: len(text)]
    scheme = text[: host.start(1) - 2]
    length = _linkify().test_schema_at(plain, scheme, len(scheme))
    return text[: len(scheme) + length] if length else ""


def _before_lone_bracket(path: str) -> str:
    """The path up to the first bracket that has no partner in it."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()\[\]{}]", path):
        if bracket[0] in _BRACKETS:
            opened.append(bracket.start())
        elif opened and _BRACKETS[path[opened[-1]]] == bracket[0]:
            opened.pop()
        else:
            return path[: opened[0] if opened else bracket.start()]
    return path[: opened[0]] if opened else path


def _before_next_word(origin: str, path: str) -> str:
    """The URL without a word of an unspaced script that runs on from its path.

    A change to such a script ends a file's name, and also a path in ASCII that shows no sign of going on.
    """
    if file := _AFTER_FILE.search(path):
        return origin + path[: file.end()]
    plain = _AFTER_PATH.match(path)
    if plain and ("//en." in origin or not _TITLED.search(plain[0])):
        rest = _START.split(path[plain.end() :])[0]
        return origin + (path if _GOES_ON.search(rest) else plain[0])
    return origin + path


def _is_punctuation(last: str) -> bool:
    """Whether a last character is the sentence's, in any script: a stop, a footnote's number or an emoji."""
    if last.isascii():
        return last in "*~:.,;!?|\\'"
    return last == "\ufe0f" or unicodedata.category(last).startswith(("P", "S", "No", "Cf"))


@cache
def _linkify() -> LinkifyIt:
    return LinkifyIt()
