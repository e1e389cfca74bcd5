"""The spellings of a URL's path that mean the same."""

import re

_ESCAPE = re.compile(r"%([0-9a-f]{2})", re.IGNORECASE)
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")


def resolved(path: str) -> str:
    """Without `.` and `..`, as a browser sends it. To a browser, `%2e` is a dot there and a backslash a slash."""
    kept: list[str] = []
    dots = ""
    for segment in re.split(r"[/\\]", path)[1:]:
        if (dots := segment.lower().replace("%2e", ".")) == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    return "/" + "/".join(kept + [""] * (dots in (".", "..")))


def plainly(path: str) -> str:
    """Without the percent-encoding of characters that never need it (RFC 3986, 6.2.2.2)."""
    return _ESCAPE.sub(lambda found: c if _UNRESERVED.match(c := chr(int(found[1], 16))) else found[0], path)
