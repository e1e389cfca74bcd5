"""What an import works out from a table of questions: the form of its gold, and the metrics that suit it."""

import re
import statistics

from proofboard.board.context import LETTERS
from proofboard.files.fields import as_list
from proofboard.problems import Fault
from proofboard.tasks.abilities import Source
from proofboard.tasks.answers.cells import unpack_lists
from proofboard.tasks.answers.formula import is_formula
from proofboard.tasks.answers.metrics import each_of
from proofboard.tasks.answers.overlap import is_unspaced

_WORKED = re.compile(r"\n#### *(\S[^\n]*)\Z")
"""How GSM8K ends a worked solution."""
_NOT_CHINESE = re.compile(r"[\u0e00-\u17ff\u3040-\u30ff]")
_SENTENCE_WORDS = 5
_SAID = {"true": "yes", "false": "no", "yes": "true", "no": "false"}


def prepare(source: Source) -> None:
    golds, options = source.golds, source.options
    unpack_lists(source, also_among_texts=True)
    texts = [each_of(gold["answer"])[0] for gold in golds]
    if all(worked := [_WORKED.search(text) for text in texts]):
        for gold, found in zip(golds, filter(None, worked), strict=True):
            gold["answer"] = found[1]
        source.notes.append('Every answer is a worked solution, so the gold is what follows its "####".')
        metrics = ["number"]
    elif all(item.get("choices") for item in source.items):
        _letter_the_gold(source)
        metrics = ["choice"]
    elif {"A", "B"} <= set(texts) <= set(LETTERS[:10]):
        metrics = ["choice"]
    elif source.is_parallel_text and (is_unspaced(texts) or _are_sentences(texts)):
        metrics = ["bleu", "chrf"]
    elif all(re.fullmatch(r"-?[\d,]*\.?\d+", text) for text in texts):
        metrics = ["number"]
    elif 3 * sum(map(is_formula, texts)) > len(texts) and "metrics" not in options:
        options.setdefault("keep_symbols", True)
        source.notes.append("Many answers are numbers or formulas, so their signs and symbols must match too.")
        metrics = ["exact_match"]
    else:
        metrics = ["exact_match", "token_f1"]
    if is_binary := all(isinstance(gold["answer"], str) and gold["answer"].casefold() in _SAID for gold in golds):
        for gold in golds:
            gold["answer"] = [gold["answer"], _SAID[gold["answer"].casefold()]]
        source.notes.append("Every answer is one of two, so true counts as yes, and false as no.")
    if "metrics" not in options:
        options["metrics"] = metrics
        source.notes.append(f"Scored by {' and '.join(metrics)}. For others: --set options.metrics=A,B")
    chosen = " ".join(as_list(options["metrics"])).replace(",", " ").lower().split()
    if is_unspaced(texts) and {"exact_match", "token_f1", "rouge_l"} & set(chosen) and "by_character" not in options:
        options["by_character"] = True
        source.notes.append("The gold has no spaces between its words, so characters are counted.")
    if is_unspaced(texts) and "bleu" in chosen:
        options.setdefault("tokenize", "char" if any(map(_NOT_CHINESE.search, texts[:20])) else "zh")
    if (
        not is_binary
        and chosen[:1] not in (["choice"], ["bleu"], ["chrf"])
        and all("question" in item for item in source.items)
    ):
        source.settings["contamination"] = {"answer": 0.8}


def _are_sentences(texts: list[str]) -> bool:
    return statistics.median(len(text.split()) for text in texts) >= _SENTENCE_WORDS


def _letter_the_gold(source: Source) -> None:
    """One row cannot tell a position or a letter from a choice's text, but the whole column can."""
    pairs = list(zip(source.golds, (item["choices"] for item in source.items), strict=True))
    if not all(isinstance(gold["answer"], str) for gold in source.golds):
        return
    others = [(gold, choices) for gold, choices in pairs if gold["answer"] not in tuple(LETTERS[: len(choices)])]
    if 2 * len(others) < len(pairs):
        # ARC labels the choices of a few items with 1 to 4.
        pairs = others
    if not pairs:
        return
    are_texts = all(gold["answer"] in choices for gold, choices in pairs)
    firsts = [
        first
        for first in (0, 1)
        if all(gold["answer"] in map(str, range(first, first + len(choices))) for gold, choices in pairs)
    ]
    if len(firsts) + are_texts > 1:
        message = "the gold is numbers, and the file does not settle whether they count choices from 0 or from 1"
        fix = "Give it as letters, or map a column that has those with --map answer=PATH."
        raise Fault(message + ", or are their texts" * are_texts, fix, "answer")
    for gold, choices in pairs if firsts or are_texts else ():
        gold["answer"] = LETTERS[int(gold["answer"]) - firsts[0] if firsts else choices.index(gold["answer"])]
    if firsts:
        source.notes.append(f"The gold is the position of a choice, from {firsts[0]}, and is kept as its letter.")
