"""benchmarks/NAME/latest/, which leads to the version opened last."""

import posixpath
from collections.abc import Iterable, Iterator

from markupsafe import Markup

LATEST = "latest"

_REDIRECT = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{0}</title><link rel="canonical" href="{0}">
<script>location.replace(document.querySelector("link").href + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={0}"></noscript><a href="{0}">{0}</a></html>
""")


def aliased(path: str, files: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """A redirect for each of a version's pages, and a copy of each download, as programs follow no such redirect."""
    alias = f"{posixpath.dirname(path)}/{LATEST}"
    for name, text in files:
        inside = name.removeprefix(path)
        if name.endswith(".md"):
            page = inside.removesuffix(".md").removesuffix("/index")
            yield f"{alias}{page}/index.html", _REDIRECT.format(posixpath.relpath(path + page, alias + page) + "/")
        else:
            yield alias + inside, text
