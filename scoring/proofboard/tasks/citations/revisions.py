"""Counts what became of an answer's URLs between its first form and its final one.

The board's page and `proofboard links --correct` both count by this rule.
"""

from collections import Counter
from collections.abc import Mapping

from proofboard.tasks.citations.urls import request_key

BAD = ("hallucinated", "stale")
"""The states that count against a URL. An unknown one is never bad."""


def url_changes(first: Mapping[str, str], final: Mapping[str, str]) -> Counter[str]:
    """Counts from the state of each URL in the two answers, which add up over answers with `update`.

    A bad URL is `kept` if the final answer still cites it. Of the others, one is `replaced` for each URL that is new in
    the final answer, whatever its state, and the rest are `dropped`. The counts `urls`, `live` and `bad` each have a
    `_before` and an `_after`.
    """
    before, after = set(map(request_key, first)), set(map(request_key, final))
    bad = {request_key(url) for url, state in first.items() if state in BAD}
    gone = len(bad - after)
    replaced = min(gone, len(after - before))
    counts = Counter(kept=len(bad) - gone, replaced=replaced, dropped=gone - replaced)
    for when, states in ("before", list(first.values())), ("after", list(final.values())):
        counts[f"urls_{when}"], counts[f"live_{when}"] = len(states), states.count("live")
        counts[f"bad_{when}"] = sum(map(states.count, BAD))
    return counts
