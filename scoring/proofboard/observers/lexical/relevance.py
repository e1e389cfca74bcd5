"""The lexical judge's rules for whether the text under a cited box backs the statement that cites it."""

import re
from functools import lru_cache
from itertools import pairwise

from proofboard.observers.lexical import polar, rivals
from proofboard.observers.lexical.clauses import Terms, is_negated, sentences, split, trend
from proofboard.observers.lexical.words import HAN, Term, content, is_in, keys_of, quote, read_terms, size
from proofboard.observers.pdf import Region
from proofboard.queries import MAX_STATEMENT

MAX_AREA = 0.5
# A page with one paragraph or table on it may be cited for all its text. A full page may not.
MAX_TEXT_SHARE, FULL_PAGE_WORDS = 0.8, 80
MIN_TOPIC_WORDS, MIN_TOPIC_SHARE = 2, 0.4
# How much of a claim's wording must be in the box: less where its names are.
MIN_BACKED_SHARE, NAMED_SHARE = 0.6, 0.3
# A table has no sentences, so a negation in it reaches only this many terms.
NEGATION_REACH = 10


def judge_relevance(question: str, statement: str, region: Region) -> tuple[int, str]:
    """A score from 0 to 5, where 4 or more passes, and a reason."""
    if region.area_share > MAX_AREA:
        return 0, f"The box covers {region.area_share:.0%} of the page. Cite the passage, not the page."
    if len(statement) > MAX_STATEMENT:
        return 0, "The statement is too long for one citation. Cite after each claim."
    cited, held = _read(region.text)
    if not content(cited):
        return 0, "There is no text under the box."
    if region.text_share > MAX_TEXT_SHARE and size(cited) > FULL_PAGE_WORDS:
        return 0, f"The box holds {region.text_share:.0%} of the page's text. Cite the passage, not the page."
    asked, stated = _question(question), _statement(statement)
    if not stated:
        return 0, "No statement comes before the citation."

    # One side of a comparison needs no other word of the question, if the statement gives its figure.
    choices = rivals.options(asked)
    one_side = choices & held & keys_of(stated) and any(term.kind == "number" for term in stated)
    if not (one_side or _is_on_topic(asked, held)):
        return 0, "The text under the box has too little to do with the question."
    if other := _other_subject(cited, held, asked + stated):
        return 2, f"The text under the box is about {quote(other)}."
    known, labels = keys_of(asked), rivals.labels(stated, keys_of(asked))
    stated = [term for term in stated if term not in labels]
    # One statement may rest on several boxes, so a box need back only one of its clauses.
    clauses = [clause for sentence in sentences(stated) for clause in split(sentence, (",", "and", "so", "than", "("))]
    for carries_claim in (
        lambda term: term.kind == "number" and not term.unit.startswith("date") and not is_in(term, known),
        lambda term: (term.kind == "number" or term.capital) and not is_in(term, known),
        lambda term: not is_in(term, known),
    ):
        if claims := [clause for clause in clauses if any(map(carries_claim, content(clause)))]:
            break
    if not claims and not (polar.said(stated) or polar.is_asked(asked) or choices):
        return 2, "The statement only repeats the question."
    verdicts = [
        _backs(cited, held, clause, known) for clause in claims or [stated if content(stated) else content(asked)]
    ]
    if max(verdicts)[0] == 5 and min(verdicts)[0] < 5:
        return 4, "The text under the box backs a part of the statement."
    return max(verdicts, key=lambda verdict: verdict[0])


def not_found(statement: str, region: Region) -> str:
    """The statement's key words that the box lacks. No box holds a yes or a no."""
    stated, (_, held) = _statement(statement), _read(region.text)
    terms = stated if polar.said(stated) else content(stated)
    return " ".join(term.text for term in terms if not (is_in(term, held) or term.figure in held))


# Many boxes share a question, a statement or a text. The first two are kept apart, as a term is equal only to itself.
_question, _statement = lru_cache(maxsize=1024)(read_terms), lru_cache(maxsize=256)(read_terms)


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[Terms, set[str]]:
    # A line break means nothing in a PDF, and a hyphen before one may or may not belong to the word.
    text = re.sub(rf"(?<=[{HAN}])\r?\n(?=[{HAN}])", "", text)
    readings = dict.fromkeys(re.sub(r"(?<=[^\W\d])[-\xad]\r?\n", joint, text) for joint in ("", "-"))
    cited = [term for reading in readings for term in read_terms(reading.replace("\n", " ") + " . ")]
    return cited, keys_of(cited) | {term.key.lstrip("-") for term in cited if term.kind == "number"}


def _backs(cited: Terms, held: set[str], clause: Terms, known: set[str]) -> tuple[int, str]:
    claim = [term for term in content(clause) if not is_in(term, known)] or content(clause)
    numbers = [term for term in cited if term.kind == "number"]
    for term in clause:
        if term.kind != "number" or any(_shows(number, term) for number in numbers):
            continue
        # The question's year may stand in a heading outside the box, but no other year may replace it.
        if not is_in(term, known) or any(number.unit == term.unit == "date-year" for number in numbers):
            return 2, f"The text under the box does not hold {quote([term])}."
    if counted := _counted_otherwise(cited, clause):
        return 2, f"The text under the box gives another number for {quote(counted)}."
    words = [term for term in claim if term.kind != "number"]
    missing = [term for term in words if not is_in(term, held)]
    has_number = any(term.kind == "number" and not is_in(term, known) for term in claim)
    # Any word may have a capital at the start of a sentence, so there it takes a second one to make a name.
    names = {term for term in clause[0 if clause[1:] and clause[1].capital else 1 :] if term.capital and term in words}
    backed = 1 - size(missing) / max(size(claim), 0.5)
    required = NAMED_SHARE if names else 1 if size(claim) <= 2 else MIN_BACKED_SHARE
    if not claim or (not has_number and (names.intersection(missing) or backed < required)):
        return 2, f"The text under the box does not hold {quote(missing)}."

    stated, anchors = keys_of(clause), keys_of(claim) | {term.figure for term in claim}
    closest = max(
        sentences(cited), key=lambda part: tuple(size(t for t in part if is_in(t, k)) for k in (anchors, stated))
    )
    near = [
        term
        for index, anchor in enumerate(closest)
        if is_in(anchor, anchors)
        for term in closest[max(index - NEGATION_REACH, 0) : index + NEGATION_REACH]
    ]
    if is_negated(near) != is_negated(clause) or trend(near) * trend(clause) < 0:
        return 2, "The text under the box and the statement differ by a negation or a direction."
    return 5, "The text under the box backs the statement."


def _is_on_topic(question: Terms, held: set[str]) -> bool:
    # A name counts once however long it is, and a date not at all: both recur all over a document.
    tails = {right for left, right in pairwise(question) if left.capital and right.capital}
    words = [term for term in content(question) if term not in tails and not term.unit.startswith("date")]
    shared = [term for term in words if is_in(term, held)]
    if size(shared) >= MIN_TOPIC_WORDS:
        return True
    return size(term for term in shared if not term.capital) >= MIN_TOPIC_SHARE * size(words)


def _other_subject(cited: Terms, held: set[str], spoken: Terms) -> Terms:
    """Find "the Graz plant" in a box that lacks the name in "the Lyon plant"."""
    named = [(name, noun) for name, noun in pairwise(spoken) if name.capital and noun.kind == "word"]
    nouns = {noun.key for name, noun in named if not is_in(name, held) and name is not spoken[0]}
    nouns -= {noun.key for name, noun in named if is_in(name, held)}
    said = keys_of(spoken)
    pairs = pairwise(cited[1:])
    return next(
        ([name, noun] for name, noun in pairs if name.capital and noun.key in nouns and name.key not in said), []
    )


def _counted_otherwise(cited: Terms, clause: Terms) -> Terms:
    """Find that "310 beds and 340 nurses" does not back "340 beds"."""
    counts = [
        (one, noun) for one, noun in pairwise(cited) if one.kind == "number" and noun.text.islower() and not noun.role
    ]
    for number, noun in pairwise(clause):
        theirs = [one for one, other in counts if other.key == noun.key]
        elsewhere = number.kind == "number" and any(_shows(one, number) for one, _ in counts)
        if elsewhere and theirs and not any(_shows(one, number) for one in theirs):
            return [noun]
    return []


def _shows(printed: Term, stated: Term) -> bool:
    # Tables put units and "millions" in their headings, and write a fall without its sign.
    same_value = printed.key in (stated.key, stated.figure) or printed.key == f"-{stated.key}"
    return same_value and (printed.unit == stated.unit or not printed.unit or not stated.unit)
