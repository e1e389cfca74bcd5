"""Brings the spellings of a URL's path that mean the same to one form, for comparing and checking cited links."""

import re

_ESCAPE = re.compile(r"%([0-9a-f]{2})", re.IGNORECASE)
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")


def resolve_dots(path: str) -> str:
    """A URL's path without its `.` and `..` segments, as a browser sends it.

    To a browser, `%2e` is a dot there and a backslash a slash.
    """
    kept: list[str] = []
    dots = ""
    for segment in re.split(r"[/\\]", path)[1:]:
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    if dots in (".", ".."):
        # A path that ends in dots names a folder, and so ends in a slash.
        kept.append("")
    return "/" + "/".join(kept)


def decode_unreserved(path: str) -> str:
    """A URL's path without the percent-encoding of characters that never need it (RFC 3986, 6.2.2.2)."""

    def decode(escape: re.Match[str]) -> str:
        character = chr(int(escape[1], 16))
        return character if _UNRESERVED.match(character) else escape[0]

    return _ESCAPE.sub(decode, path)
