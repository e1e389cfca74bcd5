"""Does the text under a cited box back the statement that cites it?"""

import re

from proofboard.observers.lexical import rivals
from proofboard.observers.lexical.clauses import Terms, is_negated, sentences, split, trend
from proofboard.observers.lexical.words import HAN, Term, content, is_in, keys_of, quote, read_terms, size
from proofboard.observers.pdf import Region

MAX_AREA = 0.5
# A page with one paragraph or table on it may be cited for all its text. A full page may not.
MAX_TEXT_SHARE, FULL_PAGE_WORDS = 0.8, 80
MAX_STATEMENT_CHARACTERS = 2000
MIN_TOPIC_WORDS, MIN_TOPIC_SHARE = 2, 0.25
MIN_BACKED_SHARE = 0.6
# A table has no sentences, so a negation in it reaches only this many terms.
NEGATION_REACH = 10


def judge_relevance(question: str, statement: str, region: Region) -> tuple[int, str]:
    """A score from 0 to 5, where 4 or more passes, and a reason."""
    if not region.page_has_text:
        return 0, "The page has no text layer, and this judge cannot read images."
    if region.area_share > MAX_AREA:
        return 1, f"The box covers {region.area_share:.0%} of the page. Cite the passage, not the page."
    if len(" ".join(statement.split())) > MAX_STATEMENT_CHARACTERS:
        return 1, "The statement is too long for one citation. Cite after each claim."
    # A line break means nothing in a PDF, and a hyphen before one may or may not belong to the word.
    text = re.sub(rf"(?<=[{HAN}])\r?\n(?=[{HAN}])", "", region.text)
    readings = dict.fromkeys(re.sub(r"(?<=[^\W\d])[-\xad]\r?\n", joint, text) for joint in ("", "-"))
    cited = [term for reading in readings for term in read_terms(reading.replace("\n", " ") + " . ")]
    if not content(cited):
        return 0, "There is no text under the box."
    if region.text_share > MAX_TEXT_SHARE and size(cited) > FULL_PAGE_WORDS:
        return 1, f"The box holds {region.text_share:.0%} of the page's text. Cite the passage, not the page."
    asked, stated = read_terms(question), read_terms(statement)
    if not stated:
        return 0, "No statement comes before the citation."

    held = keys_of(cited) | {term.key.lstrip("-") for term in cited if term.kind == "number"}
    topic = size(term for term in asked if is_in(term, held))
    if topic < max(min(MIN_TOPIC_WORDS, size(asked) / 3), MIN_TOPIC_SHARE * size(asked)):
        return 2 if topic else 1, "The text under the box has too little to do with the question."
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
    verdicts = [
        _backs(cited, held, clause, known) for clause in claims or [stated if content(stated) else content(asked)]
    ]
    if max(verdicts)[0] == 5 and min(verdicts)[0] < 5:
        return 4, "The text under the box backs a part of the statement."
    return max(verdicts, key=lambda verdict: verdict[0])


def _backs(cited: Terms, held: set[str], clause: Terms, known: set[str]) -> tuple[int, str]:
    claim = [term for term in content(clause) if not is_in(term, known)] or content(clause)
    numbers = [term for term in cited if term.kind == "number"]
    for term in clause:
        if term.kind != "number" or any(_shows(number, term) for number in numbers):
            continue
        # The year that the question asks about may stand in a heading outside the box, but no other year may replace it.
        if not is_in(term, known) or any(number.unit == term.unit == "date-year" for number in numbers):
            return 2, f"The text under the box does not hold {quote([term])}."
    words = [term for term in claim if term.kind != "number"]
    missing = [term for term in words if not is_in(term, held)]
    has_number = any(term.kind == "number" and not is_in(term, known) for term in claim)
    names = [term for term in words if term.capital and term is not clause[0]]
    backed = 1 - size(missing) / max(size(claim), 0.5)
    if not claim or (not has_number and (set(names) & set(missing) or backed < (0.3 if names else MIN_BACKED_SHARE))):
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


def _shows(printed: Term, stated: Term) -> bool:
    # Tables put units and "millions" in their headings, and write a fall without its sign.
    same_value = printed.key in (stated.key, stated.figure) or printed.key == f"-{stated.key}"
    return same_value and (printed.unit == stated.unit or not printed.unit or not stated.unit)
