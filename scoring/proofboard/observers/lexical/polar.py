"""The lexical judge's rules for questions that are answered with yes or no."""

from proofboard.observers.lexical.clauses import PAUSES, Terms, has, is_negated, sentences, split
from proofboard.observers.lexical.words import content, is_in, keys_of

_WORDS = dict.fromkeys(("yes", "true", "是", "是的", "对", "对的", "有", "正确"), True)
_WORDS |= dict.fromkeys(("no", "false", "否", "不", "不是", "不是的", "没有", "不对", "错误"), False)


def said(terms: Terms) -> list[bool]:
    """Each yes or no that stands alone, as in "No, it fell" but not in "no change"."""
    found = []
    for clause in split(terms, (".", "or", "and", "so", *PAUSES)):
        words = [term.text.lower() for term in clause if term.role not in (".", "or", "and", "so", "in", *PAUSES)]
        if (phrase := "".join(words[1:] if words[:1] == ["is"] else words)) in _WORDS:
            found.append(_WORDS[phrase])
        else:
            found += [_WORDS[word] for word in words if word == "yes" or (word == "no" and "yes" in words)]
            if words[:2] in (["no", "it"], ["no", "the"], ["no", "they"]):
                found.append(False)
    return found


def is_asked(question: Terms) -> bool:
    """Does the question invite a yes or a no?"""
    return any(part[0].role == "is" for part in sentences(question)) or any(t.text in ("吗", "是否") for t in question)


def judge_polar(question: Terms, gold: Terms, answer: Terms) -> tuple[int, str]:
    """Judge an answer against a gold that opens with yes or no."""
    expected, given = said(gold)[0], set(said(answer))
    asked = keys_of(question)
    closest = max(
        split(answer, (".", "?", "but", *PAUSES)),
        key=lambda part: sum(is_in(term, asked) for term in content(part)),
        default=[],
    )
    held = keys_of(closest)
    restates = bool(asked) and all(is_in(term, held) for term in content(question)) and not has(answer, "wrong")
    denies = is_negated(closest) != is_negated(question)
    if len(given) > 1 or (given == {True} and restates and denies and not is_negated(question)):
        return 0, "The answer says both yes and no."
    if not given and (not restates or closest[0].role == "is" or has(answer, "which", "?", "or")):
        return 0, "The answer says neither yes nor no. Start with one of them."
    if (given.pop() if given else not denies) != expected:
        return 0, "The answer's yes or no is not the gold's."
    needed, stated = ({term.key for term in terms if term.kind == "number"} - asked for terms in (gold, answer))
    if needed and stated and not (needed <= stated or stated <= needed):
        return 2, "The yes or no is right, but a number differs from the gold's."
    return 5, "The answer's yes or no is the gold's."
