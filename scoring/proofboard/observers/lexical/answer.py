"""The lexical judge's rules for whether an answer states the gold answer, and no other."""

import re
from itertools import pairwise

from proofboard.observers.lexical import polar, rivals
from proofboard.observers.lexical.clauses import (
    PAUSES,
    Terms,
    direction,
    has,
    is_negated,
    is_turned,
    mentioned,
    sentences,
    split,
    trend,
)
from proofboard.observers.lexical.quantities import SCALES, UNITS
from proofboard.observers.lexical.words import Term, content, is_equal, is_in, keys_of, quote, read_terms, size

# Each term that the gold requires, and where the answer has it.
Places = dict[Term, Terms]

MAX_EXTRA_CHARACTERS = 1500
MAX_EXTRA_WORDS = 20
# A gold of more words than this is prose, and may be reworded a little.
SHORT_GOLD = 5
PROSE_SHARE = 0.8
_ORDERED = re.compile(r"\b(order|rank|sequence|chronological)|顺序|排序|依次", re.IGNORECASE)
_LIMITS = ("minimum", "maximum", "limit", "requir", "target", "最少", "最低", "最多", "最高")
_TOO_LONG = 0, "The answer says too much else to tell what it claims. Give it in a sentence or two."


def judge_answer(question: str, gold: str, answer: str) -> tuple[int, str]:
    """A score from 0 to 5, where 4 or more is right, and a reason."""
    gold_text, answer_text = (" ".join(text.split()) for text in (gold, answer))
    if not answer_text:
        return 0, "The answer is empty."
    if is_equal(gold, answer):
        return 5, "The answer is the gold answer."
    if len(answer_text) > 2 * len(gold_text) + len(question) + MAX_EXTRA_CHARACTERS:
        return _TOO_LONG
    asked, wanted = read_terms(question), read_terms(gold)
    given = _without_echo(read_terms(answer), asked)
    if (content(given) and _spelling(given) == _spelling(wanted)) or _closed_up(given) == _closed_up(wanted) != "":
        return 5, "The answer is the gold answer."
    if not given:
        return 0, "The answer states nothing of its own."
    known = keys_of(asked) | keys_of(wanted)
    if size(term for term in given if not is_in(term, known)) > MAX_EXTRA_WORDS + size(wanted) / 2:
        return _TOO_LONG
    if has(given, "unsure") and not has(wanted, "unsure"):
        return 0, "The answer says that it does not know."
    if any(polar.said(clause) for clause in split(wanted, (".", *PAUSES))[:1]):
        return polar.judge_polar(asked, wanted, given)
    return _compare(asked, wanted, given, ordered=bool(_ORDERED.search(question)))


def _compare(question: Terms, gold: Terms, answer: Terms, *, ordered: bool) -> tuple[int, str]:
    needed = _needed(question, gold, rivals.options(question))
    if not needed:
        return 0, "The answer is not the gold answer."
    places = _locate(needed, question, gold, answer)
    missing = [term for term in needed if not places[term]]
    if numbers := {term.key for term in missing if term.kind == "number"}:
        if numbers & keys_of(answer):
            return 2, "A number has another unit, or another meaning, than in the gold."
        return 0, "A number or date of the gold is missing or different."
    share = 1 - size(missing) / size(needed)
    prose = size(needed) > SHORT_GOLD and sum(term.role in (",", "and") for term in gold) < size(needed) / 4
    if missing and not (prose and share >= PROSE_SHARE and not any(term.capital for term in missing)):
        return int(share * 3.9), f"The answer holds {share:.0%} of the gold's key words."
    if contradiction := _contradiction(question, gold, answer, places):
        return 0, contradiction
    if is_turned(gold, answer) or _swapped(answer, places, ordered=ordered):
        return 2, "The answer has the gold's parts in another order."
    if others := _others(question, gold, answer, places):
        return 2, f"The answer also puts forward {quote(others)}. Commit to one answer."
    return (4, "The answer holds most of the gold answer.") if missing else (5, "The answer holds the gold answer.")


def _locate(needed: Terms, question: Terms, gold: Terms, answer: Terms) -> Places:
    labels = rivals.labels(answer, known := keys_of(question + gold))
    numbers = [term for term in answer if term.kind == "number" and term not in labels]
    falls = trend(answer) < 0
    by_key: dict[str, Terms] = {}
    for term in content(answer):
        for key in (term.key, *term.pairs):
            by_key.setdefault(key, []).append(term)
    return {
        term: [number for number in numbers if _same_number(term, number, question, known, falls=falls)]
        if term.kind == "number"
        else [found for key in term.keys for found in by_key.get(key, [])]
        for term in needed
    }


def _hits(places: Places) -> set[Term]:
    return {place for found in places.values() for place in found}


def _contradiction(question: Terms, gold: Terms, answer: Terms, places: Places) -> str | None:
    """Why an answer that holds the gold's words does not state the gold."""
    asked = direction(question)
    asides, denied = mentioned(answer, asked), _denied(answer, question, _hits(places))
    gold_asides, gold_denied = mentioned(gold, asked), _denied(gold, question, set(places))
    for term, found in places.items():
        if found and asides.issuperset(found) and term not in gold_asides:
            return f"The answer names {quote(found)} only to compare something else with it."
        if found and (term in gold_denied) != any(place in denied for place in found if place not in asides):
            return "The answer and the gold differ by a negation."
    # A comparison has been dealt with above. This is for "Lyon is smaller", where the larger was asked for.
    choices, hits = rivals.options(question), _hits(places)
    way = direction(gold) or (asked if any(is_in(term, choices) for term in places) else 0)
    plain = [part for part in split(answer, (".", "but", *PAUSES)) if hits.intersection(part)]
    reverses = any(direction(part) * way < 0 for part in plain if asides.isdisjoint(part))
    if reverses or trend(answer) * (trend(gold) or trend(question)) < 0:
        return "The answer points the opposite way from the gold or the question."
    if has(answer, "bound") and not has(gold + question, "bound") and keys_of(question).isdisjoint(_LIMITS):
        return "The answer gives a bound, not a value."
    return None


def _others(question: Terms, gold: Terms, answer: Terms, places: Places) -> Terms:
    """What the answer puts forward beside the gold."""
    known, choices, hits = keys_of(question + gold), rivals.options(question), _hits(places)
    unclaimed = mentioned(answer, direction(question)) | _denied(answer, question, hits) | rivals.labels(answer, known)
    asserted = [term for term in answer if term in hits or term not in unclaimed]
    others: Terms = []
    for term, found in places.items():
        if term.kind == "number":
            others += rivals.rival_numbers(answer, found[-1], known | keys_of(hits), unclaimed)
    # Where the question lists the choices, only they can compete.
    if closed := any(is_in(term, choices) for term in places):
        others += rivals.rival_options(asserted, hits, choices - keys_of(gold), question)
    words = {term for term in hits if term.kind != "number" and term.key not in ("rise", "fall")}
    if words and (not closed or has(asserted, "or")):
        others += rivals.rival_words(asserted, words, question, known)
    return others


def _spelling(terms: Terms) -> list[tuple[str, str]]:
    return [(term.key, term.unit) for term in terms if term.role not in (".", "the", *PAUSES)]


def _closed_up(terms: Terms) -> str:
    """One spelling for "Viet Nam" and "Vietnam", or "e-mail" and "email"."""
    words = [term for term in terms if term.role not in (".", "the")]
    return "".join(term.text.lower() for term in words) if all(term.kind == "word" for term in words) else ""


def _without_echo(answer: Terms, question: Terms) -> Terms:
    echoes = {tuple(_spelling([t for t in part if t.role != "?"])) for part in split(question, (".", "?"))}
    parts = split(answer, (".", "?"))
    return [t for part in parts if tuple(_spelling([t for t in part if t.role != "?"])) not in echoes for t in part]


def _needed(question: Terms, gold: Terms, choices: set[str]) -> Terms:
    """What the gold adds to the question, less any gloss in brackets."""
    main = content(term for part in split(gold, ("(", ")")) if part[-1].role != ")" for term in part) or content(gold)
    asked = keys_of(question)
    added = [term for term in main if not is_in(term, asked)]
    # With "12 employees" the noun may go unsaid, but never the side that the gold takes in "A or B".
    kept = [term for term in main if not is_in(term, asked) or (is_in(term, choices) and size(added) < size(main))]
    chosen = {term for term in kept if is_in(term, asked)}
    if added and choices <= keys_of(gold):
        return [term for term in kept if term not in chosen]
    return kept or main


def _same_number(gold: Term, given: Term, question: Terms, known: set[str], *, falls: bool) -> bool:
    if gold.key != given.key:
        scaled = gold.figure and (gold.key == given.figure or gold.figure == given.key)
        in_scale = scaled and any(t.text.lower().removesuffix("s") in SCALES for t in content(question))
        if not (in_scale or (gold.key == f"-{given.key}" and falls)):
            return False
    if gold.unit or not given.unit:
        return rivals.same_unit(gold, given, known)
    # A bare gold takes its unit from the question.
    implied = {UNITS[word] for term in question if (word := term.text.lower()) in UNITS} - {"year", "second", "am"}
    return given.unit.partition("/")[0] in implied or (not implied and given.unit != "date-day" and not gold.noun)


def _denied(terms: Terms, question: Terms, hits: set[Term]) -> set[Term]:
    """The terms of each negated sentence, or all of them if the text takes itself back."""
    denied: set[Term] = set()
    for sentence in sentences(terms):
        if not is_negated(sentence):
            continue
        if not content(sentence) and sentence[0] is not terms[0] and not is_negated(question):
            return set(terms)
        # "Which plant did not open?" invites "Lyon did not open", but not "It was not Lyon".
        bare = [term for term in sentence if term.role not in ("the", "in", "is")]
        direct = any(is_negated([one]) and other in hits for one, other in pairwise(bare))
        if direct or not is_negated(question) or not hits.intersection(sentence):
            denied.update(sentence)
    return denied


def _swapped(answer: Terms, places: Places, *, ordered: bool) -> bool:
    """Order counts where the question asks for it, and where it pairs numbers with names: "Lyon 10, Graz 20"."""
    position = {term: index for index, term in enumerate(answer)}
    firsts = [(term, position[found[0]]) for term, found in places.items() if len(found) == 1]
    figures = [index for term, index in firsts if term.kind == "number" and not term.unit.startswith("date")]
    names = [index for term, index in firsts if term.kind != "number"]
    if ordered:
        return figures != sorted(figures) or names != sorted(names)
    units = {term.unit for term, index in firsts if index in figures}
    paired = len(figures) > 1 and len(units) == 1 and (len(names) >= len(figures) or has(answer, "from"))
    return paired and (figures == sorted(figures)) != (names == sorted(names))
