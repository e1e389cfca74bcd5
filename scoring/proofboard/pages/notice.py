"""Marks a page whose scores were graded elsewhere. It works on the rendered page, so that no template can omit that."""

import re
from collections.abc import Sequence

from proofboard.tasks.metric import Measure
from proofboard.text.display import inert, outside_grades

_HEADING = re.compile(r"^# .*\n", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---\n.*?\n---\n", re.DOTALL)


def with_notice(page: str, metrics: Sequence[Measure]) -> str:
    """A page's Markdown with a banner under its heading, if any of these metrics was graded elsewhere."""
    for notice in outside_grades(metrics):
        front = _FRONT_MATTER.match(page)
        start = front.end() if front else 0
        heading = _HEADING.search(page, start)
        at = heading.end() if heading else start
        page = f'{page[:at]}\n<p class="pb-banner" data-search-exclude>{inert(notice)}</p>\n\n{page[at:]}'
    return page
