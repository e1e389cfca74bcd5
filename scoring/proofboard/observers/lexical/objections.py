"""The lexical judge's reasons why a sentence that has a criterion's words may still not make its statement."""

from proofboard.observers.lexical.clauses import Terms, direction, has, is_negated, is_turned, sentences, trend
from proofboard.observers.lexical.rivals import same_sort, same_unit
from proofboard.observers.lexical.words import Term, content, is_in, keys_of, quote, size

_PIVOTS = {"before": -1, "followed_by": -1, "after": 1, "behind": -1, "than": 0}


def objection(claim: Terms, needed: Terms, sentence: Terms, in_answer: set[str]) -> str:
    """Why the sentence does not make the claim, or "" if it does. `in_answer` holds the keys of the whole answer."""
    wanted = keys_of(claim)
    if number := _wrong_number(needed, wanted, sentence, in_answer):
        return f"The number {quote([number])} is missing or different."
    if name := _replaced_name(claim, sentence):
        return f"The answer has another name in the place of {quote([name])}."
    if has(sentence, "unsure") and not has(claim, "unsure"):
        return "The answer says that it does not know."
    if _denies(sentence, wanted) != _denies(claim, wanted):
        return "The answer and the criterion differ by a negation."
    if trend(claim) * trend(sentence) < 0 or is_turned(claim, sentence) or _is_reversed(claim, sentence):
        return "The answer points the opposite way from the criterion."
    if not has(claim, "or") and (others := _alternatives(sentence, wanted)):
        return f"The answer also puts forward {quote(others)}. Commit to one answer."
    return ""


def _wrong_number(needed: Terms, wanted: set[str], sentence: Terms, in_answer: set[str]) -> Term | None:
    given = [term for term in sentence if term.kind == "number"]
    for number in (term for term in needed if term.kind == "number"):
        equal = [other for other in given if other.key == number.key]
        if any(same_unit(number, other, wanted if number.unit else in_answer) for other in equal):
            continue
        replaced = any(same_sort(number, other) and other.key not in wanted for other in given)
        if equal or replaced or number.key not in in_answer:
            return number
    return None


def _replaced_name(claim: Terms, sentence: Terms) -> Term | None:
    """A name of the claim where the sentence has another between the same words: "at North pump", "at South pump"."""
    wanted, held = keys_of(claim), keys_of(sentence)
    taken = {place for term, place in _name_places(sentence) if term.key not in wanted}
    return next((term for term, place in _name_places(claim) if term.key not in held and place in taken), None)


def _name_places(terms: Terms) -> list[tuple[Term, tuple[str, str]]]:
    kept = [term for term in terms if term.role != "the"]
    keys = [".", *(term.key for term in kept), "."]
    return [(term, (keys[index], keys[index + 2])) for index, term in enumerate(kept) if term.capital]


def _denies(terms: Terms, wanted: set[str]) -> bool:
    """Whether a negation reaches the criterion's words, which "Lyon won, not Paris" does not do for Lyon."""
    parts = sentences(terms)
    held = [size(term for term in content(part) if is_in(term, wanted)) for part in parts]
    return any(is_negated(part) and 2 * each >= max(held) for part, each in zip(parts, held, strict=True))


def _is_reversed(claim: Terms, sentence: Terms) -> bool:
    """Whether the two rank things the other way round. "A came before B" agrees with "B came after A"."""
    ours, theirs = _sides(claim), _sides(sentence)
    if not (ours and theirs):
        return direction(claim) * direction(sentence) < 0
    (low, high), (other_low, other_high) = ours, theirs
    swapped = bool(low & other_high and high & other_low)
    return swapped and len(low & other_high) + len(high & other_low) > len(low & other_low) + len(high & other_high)


def _sides(terms: Terms) -> tuple[set[str], set[str]] | None:
    """The keys of the lesser or earlier side of a comparison, then those of the other."""
    for index, term in enumerate(terms):
        if term.role in _PIVOTS and content(terms[:index]) and (way := _PIVOTS[term.role] or direction(terms)):
            # The word just before the pivot is the comparison itself: "came", "larger".
            left = content(terms[:index])
            subject, other = (
                keys_of(left[:-1] if len(left) > 1 and term.text.isascii() else left),
                keys_of(terms[index:]),
            )
            return (subject - other, other - subject) if way < 0 else (other - subject, subject - other)
    return None


def _alternatives(sentence: Terms, wanted: set[str]) -> Terms:
    """What is offered beside a name or number of the criterion: "Lyon or Graz", or a bare list such as "4, 5, 6"."""
    terms = [term for term in sentence if term.role not in ("the", "in")]
    for index, (left, joint, right) in enumerate(zip(terms, terms[1:], terms[2:], strict=False)):
        if "link" in (left.kind, right.kind) or is_in(left, wanted) == is_in(right, wanted):
            continue
        beyond = (terms[max(index - 2, 0) : index][::-1], terms[index + 3 : index + 5])
        third = any(len(pair) == 2 and pair[0].role == "," and _is_alike(left, pair[1]) for pair in beyond)
        in_list = joint.role == "," and _is_alike(left, right) and third and not has(sentence, "and")
        if joint.role == "or" or in_list:
            return [right if is_in(left, wanted) else left]
    return []


def _is_alike(one: Term, other: Term) -> bool:
    return (one.capital and other.capital) or (one.kind == other.kind == "number" and same_sort(one, other))
