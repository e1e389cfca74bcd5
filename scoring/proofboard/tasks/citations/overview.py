"""Computes what the citations task's own page shows, from every entry's grades.

URLs and domains are only ever values in the result, and never keys.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from proofboard.queries import LinkState
from proofboard.tasks.citations.urls import domain_of
from proofboard.tasks.contract import Grade

_Cited = Mapping[str, Any]

_DOMAINS = 30
_BANDS = ((1, 1), (2, 4), (5, 9), (10, 19), (20, 49), (50, None))
"""The ranges by which answers are grouped, as the least and the most URLs in an answer."""


def overview_of(grades: Mapping[str, Mapping[str, Grade]]) -> dict[str, Any]:
    """The dates of the checks, and the counts of URLs in each state by entry, by domain and by band."""
    answers = {
        entry: {key: grade.detail.get("urls", []) for key, grade in items.items()}
        for entry, items in sorted(grades.items())
    }
    lists = [urls for items in answers.values() for urls in items.values()]
    cited = [url for urls in lists for url in urls]
    by_domain: dict[str, list[_Cited]] = {}
    for url in cited:
        by_domain.setdefault(domain_of(url["url"]), []).append(url)
    domains = [{"domain": domain, **_state_counts(urls)} for domain, urls in sorted(by_domain.items())]
    failing = [each for each in domains if each["hallucinated"] + each["stale"]]
    dates = sorted({url["checked"] for url in cited})
    return {
        "checked": dates[:1] + dates[-1:],
        "entries": {entry: _entry_overview(items) for entry, items in answers.items()},
        "domain_count": len(domains),
        "most_cited": sorted(domains, key=lambda each: -each["urls"])[:_DOMAINS],
        "most_failing": sorted(failing, key=lambda each: -each["hallucinated"] - each["stale"])[:_DOMAINS],
        "bands": _bands(lists),
    }


def _bands(answers: Sequence[Sequence[_Cited]]) -> list[dict[str, Any]]:
    """For each of `_BANDS` that has any answers, their number and the states of their URLs."""
    bands = []
    for least, most in _BANDS:
        band = [urls for urls in answers if least <= len(urls) and (most is None or len(urls) <= most)]
        if band:
            cited = [url for urls in band for url in urls]
            bands.append({"least": least, "most": most, "answers": len(band), **_state_counts(cited)})
    return bands


def _state_counts(urls: Sequence[_Cited]) -> dict[str, Any]:
    states = Counter(url["state"] for url in urls)
    return {"urls": len(urls), **{state: states[state] for state in get_args(LinkState)}}


def _entry_overview(items: Mapping[str, Sequence[_Cited]]) -> dict[str, Any]:
    """One entry's counts of URLs, and each hallucinated or stale URL with the ids of the items that cite it."""
    bad: dict[str, dict[str, Any]] = {}
    for key, urls in items.items():
        for url in urls:
            if url["state"] in ("hallucinated", "stale"):
                bad.setdefault(url["url"], {**url, "ids": []})["ids"].append(key)
    cited = [url for urls in items.values() for url in urls]
    return {
        **_state_counts(cited),
        "repeated": sum(url.get("repeated", False) for url in cited),
        "bad": sorted(bad.values(), key=lambda url: (url["state"], url["url"])),
    }
