"""The lexical judge's rules for whether an answer makes the statement that a rubric's criterion makes."""

import re
from dataclasses import dataclass
from functools import lru_cache

from proofboard.observers.lexical.answer import judge_answer
from proofboard.observers.lexical.clauses import Terms, split
from proofboard.observers.lexical.objections import objection
from proofboard.observers.lexical.rivals import options
from proofboard.observers.lexical.words import content, is_equal, is_in, keys_of, read_terms, size
from proofboard.queries import MAX_KEY_WORDS, PASS, TOP_SCORE

MIN_SHARE = 0.65
"""How much of a criterion's key words the answer must hold."""
MIN_SHARE_TOGETHER = 0.4
"""How much of them must stand in one sentence."""
# These words speak of the answer, which will not hold them.
_LEAD_IN = re.compile(
    r"^(?:(?:the )?(?:answer|response) )?(?:\w+ly )?"
    r"(?:states|says|mentions|identifies|notes|explains|concludes|claims|names|gives) (?:that )?"
    r"|^the answer is |^(?:回答|答案)?(?:指出|提到|说明|提及)了?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Text:
    words: float
    keys: set[str]
    statements: list[tuple[Terms, set[str]]]
    """The sentences that are not questions, each with its keys."""


def judge_criterion(question: str, gold: str, criterion: str, answer: str) -> tuple[int, str]:
    """`TOP_SCORE` if the criterion is met, or else 0, and a reason."""
    statement = _LEAD_IN.sub("", criterion)
    if is_equal(answer, criterion) or is_equal(answer, statement):
        return TOP_SCORE, "The answer is the criterion."
    claim, given = _terms(statement), _read(answer)
    if given.words > (limit := MAX_KEY_WORDS + 2 * _read(gold).words):
        return 0, f"The answer has over {limit:,.0f} key words, too many to tell what it claims."
    if not (needed := content(claim)):
        score, reason = judge_answer(question, statement, answer)
        return TOP_SCORE if score >= PASS else 0, reason
    asked, choices = _question(question)
    added = [term for term in needed if not is_in(term, asked)] or needed
    # A bare "Lyon" takes the rest of its sentence from the question.
    if given.keys <= keys_of(claim):
        needed = [term for term in needed if term in added or is_in(term, choices)]

    # Each share on its own, so that the question's words cannot make up for the point itself.
    held = min(_share(needed, given.keys), _share(added, given.keys))
    reason = f"The answer holds {held:.0%} of the criterion's key words."
    if held < MIN_SHARE:
        return 0, reason
    shares = [_share(needed, keys) for _, keys in given.statements]
    if (best := max(shares)) < MIN_SHARE_TOGETHER:
        return 0, "The criterion's key words are scattered over the answer."
    matching = [sentence for (sentence, _), share in zip(given.statements, shares, strict=True) if share == best]
    objections = [objection(claim, needed, sentence, given.keys) for sentence in matching]
    # Of sentences that match equally well, all must agree: saying both a thing and its opposite earns nothing.
    if against := next(filter(None, objections), ""):
        return 0, against
    return TOP_SCORE, reason


def _share(needed: Terms, keys: set[str]) -> float:
    return size(term for term in needed if is_in(term, keys)) / size(needed)


# An answer is read once for all its criteria, and a criterion once for all entries, in whatever order they come.
@lru_cache(maxsize=4096)
def _terms(text: str) -> Terms:
    return read_terms(text)


@lru_cache(maxsize=4096)
def _question(text: str) -> tuple[set[str], set[str]]:
    return keys_of(_terms(text)), options(_terms(text))


@lru_cache(maxsize=4096)
def _read(text: str) -> _Text:
    terms = read_terms(text)
    words = sum(0.5 if term.kind == "han" else 1 for term in content(terms))
    statements = [(part, keys_of(part)) for part in split(terms, (".", "?")) if part[-1].role != "?"]
    return _Text(words, {key for _, keys in statements for key in keys}, statements)
