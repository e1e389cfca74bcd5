"""The sections of a version's site, one for each kind of page. `SECTIONS` has them in the order of the tabs.

Each is a module with the two functions that contract.py describes. Open that first, and then ranking.py, which makes
the leaderboard.
"""

from proofboard.pages.sections import charts, compare, downloads, entries, items, notes, ranking, tables, task
from proofboard.pages.sections.contract import Section

SECTIONS: list[Section] = [
    ranking,
    task,
    tables,
    compare,
    items,
    charts,
    notes,
    entries,
    downloads,
]
