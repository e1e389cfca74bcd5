"""Reads a text as a list of normalised terms, from which every judgement of the lexical judge starts."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from proofboard.observers.lexical import vocabulary
from proofboard.observers.lexical.formulas import read_formula
from proofboard.observers.lexical.quantities import MONTHS, UNITS, any_of, read_quantities
from proofboard.observers.stemmer import stem

HAN = "\u3040-\u30ff\u3400-\u9fff"
_PLAIN = dict(zip("−–‐‑’‘。⁄øłđıæœ", [*"----''", ". ", *"/oldi", "ae", "oe"], strict=True))
_PLAIN |= {"，": ", ", "—": " , ", "、": " 、 "} | dict.fromkeys("`_", " ") | {"≠": "≠"}
_TOKEN = re.compile(
    rf"(?P<phrase>{any_of(vocabulary.PHRASES)})|(?P<han>[{HAN}])"
    rf"|(?P<word>[^\W\d{HAN}]+(?:'[a-z]{{1,2}}\b)?(?:(?:\+\+?|[-#♭♯])(?![\w-]))?)|\S|\n"
)
# After a word, a raised number is a footnote's mark.
_SUPERSCRIPT = re.compile(r"(?:(?<=[0-9)])|(?<=\b[a-z]))⁻?[⁰¹²³⁴-⁹]{1,9}")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
# 5/5, 10:30 and 1.2.3 are each one name, not several numbers.
_CODE = re.compile(r"\d{1,9}(?:(?:[/:]\d{1,9}){1,9}|(?:\.\d{1,9}){2,9})(?: ?[ap]m\b)?")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?:(?<!\w)<|</)[a-zA-Z]\w{0,20}>", " "),
        (r"[^\S\n]+", " "),
        (r"(?m)^ ?(?:[-*•+]|>(?! \d)|#{1,6}|\d\d?[.)]) (?=\S)", ""),
        (r"[-=]>", "→"),
        (r"!=", "≠"),
        (r"‰", " permille"),
        (r"<=|⩽", "≤"),
        (r">=|⩾", "≥"),
        (r"(?<!\S)\+(?=\d)", ""),
        (r"(?<=[\d ])m(?=(?!L)[A-Z][a-z]{0,2}\b)", " milli"),
        (r"(?<=[KMGT])b(?=ps|\b)", "bit"),
        (r"(?<=[\w)])\*\*(?=\d)", "^"),
        (r"(?<=m)\^(?=[23])", " "),
        (r"(?<=\d) ?\* ?(?=\d)", " × "),
        (r"\*", ""),
        (r"(?i)\b([ap])\.m\.", r"\1m"),
        (r"\b([A-Z])\. ?([A-Z])\.(?: ?([A-Z])\.)?", r"\1\2\3 "),
        (r"(?i)\b(dr|mr|mrs|ms|prof|st|inc|ltd|co|vs|approx|fig|p)\.", r"\1 "),
        (r"(?i)\bno\. ?(?=\d)", "number "),
        (r"\bQ([1-4])\b", r"\1th quarter"),
        (r"(?i)n't\b|(?<=\bcan)not\b", " not"),
    )
]


@dataclass(slots=True, eq=False)
class Term:
    """A word, a number or one Chinese character; or a `link`: punctuation or a word that only joins others."""

    kind: Literal["word", "han", "number", "link"]
    key: str
    text: str
    unit: str = ""
    figure: str = ""
    # The word after a number that has no known unit. It may be another.
    noun: str = ""
    # A Chinese character is known by the pairs that it forms with its neighbours, so that 海上 is not 上海.
    pairs: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return self.pairs or (self.key,)

    @property
    def capital(self) -> bool:
        return self.kind == "word" and self.text[0].isupper()

    @property
    def role(self) -> str:
        """What a link does, such as "not", "or" or "."; empty for any other term."""
        return self.key if self.kind == "link" else ""


def read_terms(text: str) -> list[Term]:
    """Normalise `text`, in time linear in its length."""
    text = re.sub(r"\s{2,}", lambda gap: "\n" if "\n" in gap[0] else " ", text)
    text = _SUPERSCRIPT.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    # Character by character, since normalising a long run of accents at once takes quadratic time.
    text = re.sub(r"(?<=[０-９])，(?=[０-９]{3})|(?<=\d)[\u2009\u202f](?=\d{3})", ",", text)
    shown = re.sub(r"[^\0-^a-~]", lambda character: _plain(character[0]), text)
    for pattern, replacement in _REWRITES:
        shown = pattern.sub(replacement, shown)
    lower = shown.lower()
    terms: list[Term] = []
    end, sign = 0, ""
    while token := _TOKEN.search(lower, end):
        start, count = token.start(), len(terms)
        quantities, end = ([], start) if token["phrase"] and len(token[0]) > 1 else read_quantities(lower, start)
        formula, formula_end = read_formula(shown, start)
        if formula_end > end and not any(quantity.unit for quantity in quantities):
            end = formula_end
            terms.append(Term("word", formula, shown[start:end].lower()))
        elif (code := _CODE.match(lower, start)) and code.end() > end:
            end = code.end()
            terms.append(Term("number", code[0].replace(" ", ""), code[0], "code"))
        elif quantities:
            terms += [Term("number", value, shown[start:end], unit, figure) for value, unit, figure in quantities]
        else:
            end = token.end()
            terms += _read_token(token, shown[start:end], terms[-1] if terms else None)
        # A symbol is part of the term after it, so that no rule takes "< 5" for "> 5", or "x + 1" for "x - 1".
        if terms[count:] and sign:
            term = terms[count]
            term.kind = "word" if term.kind == "link" else term.kind
            term.key, term.text, sign = sign + term.key, sign + term.text, ""
        elif not terms[count:] and (token[0] in "^♭" or unicodedata.category(token[0]) == "Sm") and token[0] != "~":
            sign = sign[-2:] + token[0]
    for left, right in pairwise([*terms, Term("link", ".", ".")]):
        # No article stands before "is", "and" or a full stop.
        if left.text == "A" and right.role not in ("", "the"):
            left.kind, left.key = "word", "a"
        # One letter is a numeral only as a capital after a name. Longer ones are so in any case: "henry vii".
        numeral = right.text.upper() if len(right.text) > 1 else right.text
        if numeral in _ROMAN and (left.capital or len(numeral) > 1):
            right.kind, right.key = "number", str(_ROMAN.index(numeral) + 1)
        if left.kind == "number" and (right.kind == "word" or right.text[0] in "×^") and not left.unit:
            left.unit, left.noun = UNITS.get(right.text, ""), right.key
        if left.kind == right.kind == "han":
            left.pairs += (left.key + right.key,)
            right.pairs += (left.key + right.key,)
    return terms


def is_equal(one: str, other: str) -> bool:
    """Whether two texts differ only in spaces, a last full stop, or letter case where no number has a unit."""
    texts = [" ".join(text.split()).rstrip(".。") for text in (one, other)]
    return len({text if re.search(r"\d", text) else text.casefold() for text in texts}) == 1


def content(terms: Iterable[Term]) -> list[Term]:
    """The terms that carry meaning."""
    return [term for term in terms if term.kind != "link"]


def keys_of(terms: Iterable[Term]) -> set[str]:
    """The keys of a text's terms that carry meaning, as `is_in` takes them."""
    return {key for term in content(terms) for key in (term.key, *term.pairs)}


def is_in(term: Term, keys: set[str]) -> bool:
    return not keys.isdisjoint(term.keys)


def size(terms: Iterable[Term]) -> float:
    """A count of different words, at two Chinese characters to the word."""
    return sum({term.key: 0.5 if term.kind == "han" else 1.0 for term in content(terms)}.values())


def quote(terms: Iterable[Term]) -> str:
    """A few terms for a reason: short, and on one line."""
    text = " ".join(dict.fromkeys(term.text for term in terms))
    return '"' + re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "", text)[:60] + '"'


def _read_token(token: re.Match[str], text: str, previous: Term | None) -> list[Term]:
    word = token[0].removesuffix("'s")
    if word in vocabulary.HAN_WORDS:
        return [Term("han", character, character) for character in word]
    # "Plan A", "WHO" and "in May" are names, although "a", "who" and "may" are not.
    follows_word = previous is not None and previous.text[-1].isalpha()
    named = text.isupper() and (follows_word if word == "a" else word in ("who", "us", "it"))
    if word in MONTHS and (len(word) > 3 or text == "May"):
        return [Term("number", MONTHS[word], text, "date-month")]
    if word in vocabulary.ROLES and not named:
        return [Term("link", vocabulary.ROLES[word], text)]
    if word in vocabulary.SYNONYMS:
        return [Term("word", _stem(vocabulary.SYNONYMS[word]), text)]
    if token["word"]:
        return [Term("word", _stem(word), text)]
    return [Term("han", word, text)] if token["han"] else []


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    parts = character if character in _PLAIN else unicodedata.normalize("NFKD", character)
    kept = (
        part for part in parts if unicodedata.category(part) not in ("Cf", "Cs") and not "\u0300" <= part < "\u0370"
    )
    plain = "".join(_PLAIN.get(part, part) for part in kept).replace("ß", "ss").replace("Ø", "O").replace("Ł", "L")
    # A footnote mark or a fraction must not become one more digit of the number before it.
    return " " + plain if unicodedata.category(character) == "No" else plain


def _stem(word: str) -> str:
    return stem(word) if 3 < len(word) < 40 else word
