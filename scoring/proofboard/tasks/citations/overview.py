"""Computes what the citations task's own page shows, from every entry's grades.

URLs and domains are only ever values in the result, and never keys.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from proofboard.queries import LinkState
from proofboard.tasks.citations.metrics import NON_RESOLVING
from proofboard.tasks.citations.revisions import BAD, url_changes
from proofboard.tasks.citations.urls import domain_of
from proofboard.tasks.contract import Grade
from proofboard.tasks.metric import Paired

_Cited = Mapping[str, Any]

_DOMAINS = 30
_BANDS = ((1, 1), (2, 4), (5, 9), (10, 19), (20, 49), (50, None))
"""The ranges by which answers are grouped, as the least and the most URLs in an answer."""


def overview_of(grades: Mapping[str, Mapping[str, Grade]]) -> dict[str, Any]:
    """The dates of the checks, the URLs in each state by entry, by domain and by band, and what revising changed."""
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
    revised = {
        entry: _revisions(items)
        for entry, items in sorted(grades.items())
        if any("first_urls" in grade.detail for grade in items.values())
    }
    overview = {
        "checked": dates[:1] + dates[-1:],
        "entries": {entry: _entry_overview(items) for entry, items in answers.items()},
        "domain_count": len(domains),
        "most_cited": sorted(domains, key=lambda each: -each["urls"])[:_DOMAINS],
        "most_failing": sorted(failing, key=lambda each: -each["hallucinated"] - each["stale"])[:_DOMAINS],
        "bands": _bands(lists),
    }
    return overview | {"revised": revised} if revised else overview


def _revisions(grades: Mapping[str, Grade]) -> dict[str, Any]:
    """One entry's URLs in its first answers and in its final ones. An answer with no first one counts as both."""
    total, before, after = Counter[str](), {}, {}
    for key, grade in grades.items():
        final = grade.detail.get("urls", [])
        first = grade.detail.get("first_urls", final)
        counts = url_changes(*({url["url"]: url["state"] for url in urls} for urls in (first, final)))
        total.update(counts)
        before[key] = {"non_resolving": counts["bad_before"], "urls": counts["urls_before"]}
        after[key] = {"non_resolving": counts["bad_after"], "urls": counts["urls_after"]}
    return {**total, "non_resolving": Paired(NON_RESOLVING, before, after)}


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
            if url["state"] in BAD:
                bad.setdefault(url["url"], {**url, "ids": []})["ids"].append(key)
    cited = [url for urls in items.values() for url in urls]
    return {
        **_state_counts(cited),
        "repeated": sum(url.get("repeated", False) for url in cited),
        "bad": sorted(bad.values(), key=lambda url: (url["state"], url["url"])),
    }
