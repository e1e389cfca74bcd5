"""Checks cited URLs with no board: for a team before it submits, and for an agent that corrects its own citations.

This is behind `proofboard links` and `proofboard.check_links`. The requests are made in `observers/links/`.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from proofboard.board.rows import FreeAnswer, typed_rows
from proofboard.files.mapping import map_row
from proofboard.files.tables import read_table
from proofboard.observers.links.checker import Checker
from proofboard.observers.links.settings import LinkSettings
from proofboard.problems import Fault, InputError, Problem, ServiceError, refuse
from proofboard.queries import LinkState
from proofboard.score.columns import Columns, known_names
from proofboard.score.prediction_files import value_at
from proofboard.tasks.citations.task import MAX_URLS
from proofboard.tasks.citations.urls import find_urls
from proofboard.tasks.thoughts import without_thoughts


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


def check_urls(urls: Iterable[str], settings: LinkSettings) -> Iterator[Link]:
    """Checks each distinct URL once, and yields its outcome as soon as that is known."""
    with closing(Checker(settings).check(urls)) as outcomes:
        for url, outcome in outcomes:
            if isinstance(outcome, ServiceError):
                yield Link(url, None, str(outcome))
            else:
                facts = outcome.state, outcome.reason, outcome.checked, outcome.archived or None, outcome.final or None
                yield Link(url, *facts)


def check_text(text: str, max_urls: int = MAX_URLS, **settings: Any) -> list[Link]:
    """Checks the URLs that a text cites, and returns their outcomes in the order of first mention."""
    if len(urls := find_urls(text, max_urls + 1)) > max_urls:
        raise InputError(Problem(f"the text cites more than {max_urls:,} URLs", "Cite fewer, or raise max_urls."))
    links = {link.url: link for link in check_urls(urls, LinkSettings.read(**settings))}
    return [links[url] for url in urls]


def cited_urls(path: Path, max_urls: int | None) -> list[tuple[str, str]]:
    """The row's id and the URL of each citation in a prediction file, in the file's order.

    An answer that cites more than `max_urls` is refused. None sets no limit.
    """
    table = read_table(path, known_names(FreeAnswer))
    columns = Columns(table, FreeAnswer)
    paths = columns.fields(taken=()) | {"id": columns.id_column(())[0] or ""}
    present = [name for name, column in paths.items() if column]
    for number, record in enumerate(table.rows, 1):
        record.values = {"id": number} | map_row(present, partial(value_at, record, paths), [])
    rows = typed_rows(path, FreeAnswer, table.rows, table.problems, paths)
    limit = None if max_urls is None else max_urls + 1
    urls = {key: find_urls(without_thoughts(row.answer), limit) for key, row in rows.by_id.items()}
    too_many = [
        rows.sources[key].problem(Fault(f"cites more than {max_urls:,} URLs", "Cite fewer, or raise --max-urls."))
        for key, cited in urls.items()
        if max_urls and len(cited) > max_urls
    ]
    refuse([*rows.problems, *too_many])
    return [(key, url) for key, cited in urls.items() for url in cited]
