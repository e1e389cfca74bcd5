"""The verdict baselines. Each turns a claim and its documents into a prediction's fields."""

from sample.baselines.almanac import UNKNOWN, recall_evidence
from sample.baselines.hops import best_pair
from sample.baselines.passages import Library
from sample.baselines.words import numbers, terms
from sample.jsonl import Row

SUPPORTED, REFUTED, UNSETTLED = "supported", "refuted", "not enough evidence"


def always_supported(claim: str, library: Library) -> Row:
    return {"label": SUPPORTED, "evidence": []}


def word_overlap(claim: str, library: Library) -> Row:
    return _by_overlap(claim, [passage.text for passage in library.search(claim, 2)])


def number_checker(claim: str, library: Library) -> Row:
    return _by_numbers(claim, [passage.text for passage in best_pair(claim, library)])


def wider_number_checker(claim: str, library: Library) -> Row:
    passages = [*best_pair(claim, library), *library.search(claim, 1)]
    return _by_numbers(claim, list(dict.fromkeys(passage.text for passage in passages)))


def almanac_first(claim: str, library: Library) -> Row:
    evidence = recall_evidence(claim)
    return word_overlap(claim, library) if evidence == [UNKNOWN] else _by_overlap(claim, evidence[:2])


def almanac_only(claim: str, library: Library) -> Row:
    return _by_overlap(claim, recall_evidence(claim)[:2])


def _by_numbers(claim: str, evidence: list[str]) -> Row:
    claimed, found = set(numbers(claim)), set(numbers(" ".join(evidence)))
    if claimed and found:
        return {"label": SUPPORTED if claimed <= found else REFUTED, "evidence": evidence}
    return _by_overlap(claim, evidence)


def _by_overlap(claim: str, evidence: list[str]) -> Row:
    """Evidence that holds most of the claim's words supports it; about half, refutes it; fewer, does not settle it."""
    claimed = set(terms(claim))
    share = len(claimed & set(terms(" ".join(evidence)))) / len(claimed)
    return {"label": SUPPORTED if share >= 0.6 else REFUTED if share >= 0.4 else UNSETTLED, "evidence": evidence}
