"""Marks a page whose scores were graded elsewhere. It works on the rendered page, so that no template can omit that."""

import re
from collections.abc import Sequence
from contextlib import suppress

import yaml

from proofboard.tasks.metric import Measure
from proofboard.text.display import inert, outside_grades

_HEADING = re.compile(r"^(# .*|</header>)\n", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---\n(.*?\n)---\n", re.DOTALL)


def with_notice(page: str, metrics: Sequence[Measure]) -> str:
    """A page's Markdown that says, under its heading and in a link's preview, if any metric was graded elsewhere."""
    for notice in map(inert, outside_grades(metrics)):
        front = _FRONT_MATTER.match(page)
        body = page[front.end() :] if front else page
        heading = _HEADING.search(body)
        at = heading.end() if heading else 0
        banner = f'<p class="pb-banner" data-search-exclude>{notice}</p>'
        page = f"---\n{_described(front[1] if front else '', notice)}---\n{body[:at]}\n{banner}\n\n{body[at:]}"
    return page


def _described(front_matter: str, notice: str) -> str:
    """The front matter with the notice at the start of its description, where a preview does not cut it off."""
    meta = {}
    # MkDocs too reads nothing from front matter that is no mapping.
    with suppress(yaml.YAMLError, TypeError, ValueError):
        meta = dict(yaml.safe_load(front_matter))
    meta["description"] = f"{notice} {meta.get('description') or ''}".strip()
    return yaml.safe_dump(meta, allow_unicode=True, sort_keys=False)
