"""Writes the notes and gathers the files for the release of a closed version, of a benchmark or a suite.

All of it is public on the default branch already. `releases.py` publishes it.
"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from textwrap import indent

from proofboard.board.frozen import FROZEN, OBSERVATIONS, STANDINGS, Frozen
from proofboard.board.layout import Board, reference_of
from proofboard.github.addresses_and_codeowners import config_value
from proofboard.publication.schema import Publication
from proofboard.publication.standings import PublishedStandings
from proofboard.score.definition import Definition
from proofboard.suites.suite import Suite
from proofboard.text.bibtex import bibtex
from proofboard.text.display import for_github, outside_grades
from proofboard.text.export import to_csv, to_markdown

MARK = "<!-- proofboard release -->"
"""The first line of the notes, which tells our drafts from a maintainer's."""
LONGEST_RANKING = 100_000
"""The most bytes of ranking that the notes show. GitHub refuses notes of more than 125,000 characters."""

_RANKING = "ranking.csv"


@dataclass(frozen=True)
class Contents:
    """A release's tag, its notes in Markdown, and the files to attach, by name."""

    tag: str
    notes: str
    files: dict[str, bytes]


def contents_of(board: Board, version: Path, frozen: Frozen, repository_url: str) -> Contents:
    reference = reference_of(version)
    title, closed = _title_and_day(board, version)
    ranking = PublishedStandings.find(Publication.read(version / STANDINGS))
    site = config_value(board, "site_url")
    url = f"{site.rstrip('/')}/{version.relative_to(board.root).as_posix()}/" if site else None
    citation = bibtex(
        reference,
        title,
        config_value(board, "site_name") or "",
        closed.year if closed else None,
        url or f"{repository_url}/releases/tag/{reference}",
        config_value(board, "site_author"),
    )
    table = to_markdown(ranking)
    notices = outside_grades(ranking.metrics.values())
    is_short = len(table.encode()) <= LONGEST_RANKING
    purpose = "To sum the given grades again" if notices else "To recompute them"
    notes = [
        MARK,
        for_github(f"{title} ({reference}) closed on {closed}, with these standings."),
        table.rstrip()
        if is_short
        else " ".join([f"They are too long to show: see `{_RANKING}`.", *map(for_github, notices)]),
        f"{purpose}, clone this repository and run `proofboard verify {reference}`. `{FROZEN}` has the hashes "
        "of the files that they rest on. To cite them:",
        indent(citation, "    "),
    ]
    # Under a seal, the manifest's name ends in .age.
    stored = [FROZEN, *(name for name in frozen.files if name.startswith((OBSERVATIONS, STANDINGS)))]
    files = {name: (version / name).read_bytes() for name in stored}
    files |= {_RANKING: to_csv(ranking).encode(), "citation.bib": citation.encode()}
    return Contents(reference, "\n\n".join(notes), files)


def _title_and_day(board: Board, version: Path) -> tuple[str, date | None]:
    """The title of a benchmark's or a suite's version, and the day on which it closed."""
    if version in board.suite_versions():
        suite = Suite.read(board, version)
        return suite.settings.title, suite.since
    settings = Definition.read(version).benchmark.settings
    return settings.title, settings.closed
