"""The sections of a version's site, one for each kind of page. `SECTIONS` has them in the order of the navigation.

Each is a module with the two functions that contract.py describes. Open that first, and then ranking.py, which makes
the leaderboard.
"""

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
