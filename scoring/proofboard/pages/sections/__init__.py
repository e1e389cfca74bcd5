"""The parts of a version's site. Each lists its pages, and gives its files by their paths from the version's folder."""

from proofboard.pages.sections import charts, compare, details, downloads, entries, items, ranking, task
from proofboard.pages.sections.contract import Section

SECTIONS: list[Section] = [
    ranking,
    task,
    charts,
    compare,
    items,
    details,
    entries,
    downloads,
]
