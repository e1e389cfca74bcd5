"""Finds the other answers that a text puts forward beside the gold, since offering several must not beat choosing."""

import math
import re
from itertools import groupby, pairwise, permutations

from proofboard.observers.lexical.clauses import PAUSES, Terms, direction, has, sentences, split
from proofboard.observers.lexical.quantities import UNITS
from proofboard.observers.lexical.vocabulary import LABELS
from proofboard.observers.lexical.words import Term, content, is_in, keys_of, size

MAX_NUMBERS = 8
_LONGEST_SYMBOL = 3
_CALLED = ("称为", "称作", "叫做", "叫作")
_RESULTS = ("total", "sum", "differ", "averag", "rise", "fall", "combin", "gap", "共", "计", "差", "均")


def same_sort(one: Term, other: Term) -> bool:
    """Could one number be taken for the other? A year cannot be taken for a share, or a weight for a price."""
    if one.unit and other.unit:
        return one.unit == other.unit
    return (one.unit or other.unit) not in ("date-year", "date-month", "date-day", "ordinal", "code", "%")


def same_unit(one: Term, other: Term, known: set[str]) -> bool:
    """A unit may be left out, but not changed, not even for a word that is not known as a unit."""
    if one.unit and other.unit:
        return one.unit == other.unit
    is_scaled = any(term.noun.startswith(("×", "^")) for term in (one, other))
    if is_scaled or all(0 < len(term.noun) <= _LONGEST_SYMBOL for term in (one, other)):
        return one.noun == other.noun
    unit, noun = one.unit or other.unit, one.noun or other.noun
    return unit not in UNITS or not noun or noun in known


def labels(terms: Terms, known: set[str]) -> set[Term]:
    """The numbers in "page 3" or "a score of 5", unless that is what `known` speaks of."""
    pairs = list(pairwise(term for term in terms if term.role not in ("in", ":")))
    after = {right for left, right in pairs if left.text.lower() in LABELS and left.key not in known}
    before = {left for left, right in pairs if right.key == "页" and right.key not in known}
    return {term for term in after | before if term.kind == "number"}


def rival_numbers(answer: Terms, hit: Term, known: set[str], passed_over: set[Term]) -> Terms:
    """The numbers that compete with `hit`. Which number is the result never depends on which one is gold."""
    numbers = [term for term in answer if term.kind == "number" and same_sort(term, hit) and term not in passed_over]
    offered = [term for term in numbers if term.key == hit.key or term.key not in known]
    others = [term for term in offered if term.key != hit.key]
    if not others or not 2 <= len(offered) <= MAX_NUMBERS or has(answer, "or"):
        return others
    place = {term: index for index, term in enumerate(answer)}
    lead_in = answer[place[offered[-2]] + 1 : place[offered[-1]]]
    announced = has(lead_in, "so") or (any(term.key in _RESULTS for term in lead_in) and not has(lead_in, "from"))
    if announced and hit.key == offered[-1].key:
        return []
    if announced and has(lead_in, "so"):
        return others
    if hit.key == offered[0].key and _follows_from(offered[0], numbers) and not _is_list(answer, offered):
        return []
    if announced:
        return others

    def is_background(number: Term) -> bool:
        before, after = answer[max(place[number] - 1, 0)], answer[min(place[number] + 1, len(answer) - 1)]
        counts_other_things = not number.unit and after.kind in ("word", "han") and after.key not in known
        return before.role == "from" or (
            number is not offered[0] and (counts_other_things or number.unit != offered[0].unit)
        )

    claimed = [term for term in offered if not is_background(term)]
    return [] if {term.key for term in claimed} == {hit.key} and len(others) <= 2 else others


def _is_list(answer: Terms, offered: Terms) -> bool:
    return not any(term.kind != "number" for term in content(answer)) and not has(answer, "(", ":")


def _follows_from(result: Term, numbers: Terms) -> bool:
    values = [_value(term) for term in numbers if term.figure and term.key != result.key][:MAX_NUMBERS]
    outcomes = [sum(values), *(a - b for a, b in permutations(values, 2))]
    return bool(result.figure) and any(math.isclose(_value(result), outcome) for outcome in outcomes)


def _value(number: Term) -> float:
    return float(re.sub(r"[^-\d.]", "", number.key))


def options(question: Terms) -> set[str]:
    """The keys that tell apart the choices in "the North plant or the South plant"."""
    # Choices that are set apart may be whole phrases: "Which came first: the end of the survey or the vote?"
    for sentence in split(question, (".", "?")):
        parts = split(sentence, (",", ":"))
        stems = [index for index, part in enumerate(parts) if has(part, "which")]
        which_of = any(one.role == "which" and other.text == "of" for one, other in pairwise(sentence))
        if len(stems) == 1 and not which_of and not has(parts[stems[0]], "or"):
            apart = [term for part in parts[stems[0] + 1 :] or parts[: stems[0]] for term in part]
            pieces = split(apart, (",", "or") if has(apart, "or") else (",", "and"))
            if has(apart, "or", "and") and len(pieces) > 1:
                each = [{key for term in content(piece) for key in term.keys} for piece in pieces]
                return set.union(*each) - set.intersection(*each) - keys_of(parts[stems[0]])
    terms = [term for term in question if term.role != "the"]
    runs = [list(run) for _, run in groupby(terms, lambda term: term.kind == "link")]
    found: set[str] = set()
    listed: set[str] = set()
    for left, joint, right in zip(runs, runs[1:], runs[2:], strict=False):
        if joint[0].kind != "link":
            continue
        width = min(len(left), len(right))
        differing = {key for term in left[-width:] for key in term.keys} ^ {k for t in right[:width] for k in t.keys}
        if joint[-1].role in ("or", "and", "than", "behind"):
            found |= differing | listed
        in_list = joint[-1].role == "," and left[-1].capital and right[0].capital
        listed = listed | differing if in_list else set()
    return found


def rival_options(answer: Terms, hits: set[Term], choices: set[str], question: Terms) -> Terms:
    """The question's other choices, unless the answer ends by deciding against them."""
    clauses = split(answer, (".", "but", "so", *PAUSES))
    asked = direction(question)
    verdicts = [clause for clause in clauses if asked and direction(clause) == asked]
    if has(answer, "so"):
        verdicts = split(answer, ("so",))[-1:]
    verdicts = [clause for clause in verdicts if any(term in hits or is_in(term, choices) for term in clause)]
    deciding = [term for clause in verdicts or clauses for term in clause]
    return [term for term in content(deciding) if is_in(term, choices) and term not in hits]


def rival_words(answer: Terms, hits: set[Term], question: Terms, known: set[str]) -> Terms:
    """Words that stand where the gold does: in a list with it, in one name with it, or ahead of it."""
    fresh = {term for term in content(answer) if term.kind != "number" and not is_in(term, known)} - hits
    fresh -= _definition(answer, hits) | _other_kinds(answer, hits, keys_of(question))
    named = any(term.capital for term in hits)
    terms = [term for term in answer if term.role != "the" or term.text in ("的", "It")]
    pieces = split(terms, (".", "and", "or", *PAUSES))
    bare = [piece for piece in pieces if not has(piece, "is", "in", "from", "so") and 0 < size(piece) <= 4]
    bare = [piece for piece in bare if piece[0].text != "It"]
    listed = [piece for piece in bare if all(term in fresh for term in content(piece)) and piece[-1].role != ":"]
    # In a sentence, one trailing phrase is a gloss: "It is in Lyon, France."
    glossed = len(listed) == 1 and (has(answer, "is", "in", "(") or any(term.role == "the" for term in answer[1:]))
    if glossed and (index := terms.index(listed[0][0])) and terms[index - 1].role in (",", "("):
        fresh -= set(listed.pop())
    if listed:
        return content(listed[0])

    for sentence in sentences(terms):
        if hits.intersection(sentence) and has(sentence, "or") and fresh.intersection(sentence):
            return [term for term in sentence if term in fresh]
    for left, joint, right in zip(terms, terms[1:], terms[2:], strict=False):
        for hit, other in ((left, right), (right, left)):
            # After a name, "and" and a small letter usually begin a new predicate: "is in Lyon and employs 120".
            alike = other.capital or not hit.capital or hit is terms[0]
            if (
                hit in hits
                and joint.role == "and"
                and ((other is left and other.text == "It") or (other in fresh and alike))
            ):
                return [other]
    for _, group in groupby(terms, lambda term: term in fresh or term in hits):
        run = list(group)
        extra = [term for term in run if term in fresh]
        if hits.intersection(run) and (size(extra) > 3 or (size(extra) > 1 and len(run) == len(content(terms)))):
            return extra
    for left, right in pairwise(terms):
        for hit, other in ((left, right), (right, left)):
            if hit in hits and other in fresh and other.capital and hit.capital:
                return [other]
    names = _rival_names(answer, hits, fresh, keys_of(question)) if named else []
    return names or _rival_claims(answer, hits, fresh, question)


def _definition(answer: Terms, hits: set[Term]) -> set[Term]:
    """What a sentence describes before it gives the name: "…，称为热胀冷缩"."""
    for sentence in split(answer, (".", "?")):
        namings = [index for index, pair in enumerate(pairwise(sentence)) if pair[0].text + pair[1].text in _CALLED]
        if len(namings) == 1 and hits.intersection(sentence[namings[0] + 2 : namings[0] + 3]):
            return set() if has(sentence, "or") else set(sentence[: namings[0] + 2])
    return set()


def _other_kinds(answer: Terms, hits: set[Term], asked: set[str]) -> set[Term]:
    """Asked for a telescope, "the Sieve survey used the Condor telescope" names only one."""
    found: set[Term] = set()
    for clause in split(answer, {term.role for term in answer} - {"", "the"}):
        if any(term in hits and noun.key in asked and not noun.capital for term, noun in pairwise(content(clause))):
            for article, name, noun, verb in zip(clause, clause[1:], clause[2:], clause[3:], strict=False):
                common = all(term.kind == "word" and not term.capital for term in (noun, verb))
                if article.role == "the" and name.capital and common and noun.key not in asked:
                    found.add(name)
    return found


def _rival_claims(answer: Terms, hits: set[Term], fresh: set[Term], question: Terms) -> Terms:
    """A clause that answers with something else: "The hull is steel; the mast is oak" does not say oak."""

    def shape(clause: Terms) -> tuple[str, ...]:
        keys = ("*" if term in hits or term in fresh else term.key for term in clause if term.role not in ends)
        return tuple(key for key, _ in groupby(keys))

    ends, asked = (".", "but", "and", *PAUSES), keys_of(question)
    clauses = split(answer, ends)
    with_gold = [clause for clause in clauses if hits.intersection(clause)]
    shapes = {shape(clause) for clause in with_gold} - {("*",)}
    nearness = max(size(term for term in clause if is_in(term, asked)) for clause in with_gold) if with_gold else 0
    about_another = all(fresh.intersection(clause) for clause in with_gold)
    for clause in clauses:
        nearer = size(term for term in clause if is_in(term, asked)) > max(nearness, size(question) / 2)
        if not hits.intersection(clause) and (shape(clause) in shapes or (nearer and about_another)):
            return [term for term in clause if term in fresh]
    return []


def _rival_names(answer: Terms, hits: set[Term], fresh: set[Term], asked: set[str]) -> Terms:
    names: list[tuple[Term, Term]] = []
    for sentence in split(answer, (".", "?")):
        terms = [term for term in sentence if term.role != "the"]
        for before, term, after in zip([*terms[-1:], *terms], terms, [*terms[1:], *terms[-1:]], strict=False):
            # Any word may have a capital at the start of a sentence.
            first = term is sentence[0] and not (after.capital or after.role == "is")
            if term in hits or (term in fresh and term.capital and not first):
                names.append((before, term))
    starts = [(before, term) for before, term in names if not before.capital or before.kind == "link"] or names
    others = [term for _, term in starts if term not in hits]
    if len(others) > 2:
        return others
    # A name that is introduced as the gold is, in the sentence closest to the question, is the team's real answer.
    lead = next((before.text for before, term in names if term in hits and before.role in ("in", "from")), "")
    peers = {term for before, term in starts if before.role not in ("in", "from") or before.text == lead} - hits
    if lead in ("at", "in", "from"):
        peers = {term for before, term in starts if before.text == lead} - hits
    nearness = [(size(term for term in part if is_in(term, asked)), part) for part in sentences(answer)]
    best = max(near for near, _ in nearness)
    firsts = [[term for term in part if term in peers or term in hits][:1] for near, part in nearness if near == best]
    return [term for first in firsts for term in first if term in peers]
