"""benchmarks/NAME/latest/, which leads to the version opened last."""

import posixpath
from collections.abc import Iterator

from markupsafe import Markup

from proofboard.pages.sections.contract import File

LATEST = "latest"

_REDIRECT = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{0}</title><link rel="canonical" href="{0}">
<script>location.replace(document.querySelector("link").href + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={0}"></noscript><a href="{0}">{0}</a></html>
""")


def aliased(version: str, name: str, content: str | bytes) -> Iterator[File]:
    """A redirect for a page, and a copy of a download, as programs follow no such redirect. Nothing for data/."""
    if name.endswith(".md"):
        page = f"/{name}".removesuffix(".md").removesuffix("/index")
        yield (
            f"{LATEST}{page}/index.html",
            _REDIRECT.format(posixpath.relpath(f"/{version}{page}", f"/{LATEST}{page}") + "/"),
        )
    elif not name.startswith("data/"):
        yield f"{LATEST}/{name}", content
