"""Fits the qa task to a table that is being imported: works out the form of its gold, and the metrics that suit it."""

import re
import statistics

from proofboard.board.context import LETTERS
from proofboard.files.fields import as_list
from proofboard.problems import Fault
from proofboard.tasks.abilities import Source
from proofboard.tasks.answers.formula import is_formula
from proofboard.tasks.answers.importing import unpack_lists
from proofboard.tasks.answers.overlap import is_unspaced
from proofboard.tasks.answers.rows import each_of

_WORKED = re.compile(r"\n#### *(\S[^\n]*)\Z")
"""How GSM8K ends a worked solution."""
_NOT_CHINESE = re.compile(r"[\u0e00-\u17ff\u3040-\u30ff]")
_SENTENCE_WORDS = 5
_METRICS_OF_WORDS = {"exact_match", "token_f1", "rouge_l"}
_OTHER_SPELLING = {"true": "yes", "false": "no", "yes": "true", "no": "false"}


def prepare(source: Source) -> None:
    """Rewrites the gold as the task reads it, and sets the options and the contamination test that suit it."""
    golds, options = source.golds, source.options
    unpack_lists(source, also_among_texts=True)
    texts = [each_of(gold["answer"])[0] for gold in golds]
    metrics = _fit_gold_and_metrics(source, texts)
    is_binary = all(isinstance(gold["answer"], str) and gold["answer"].casefold() in _OTHER_SPELLING for gold in golds)
    if is_binary:
        for gold in golds:
            gold["answer"] = [gold["answer"], _OTHER_SPELLING[gold["answer"].casefold()]]
        source.notes.append("Every answer is one of two, so true counts as yes, and false as no.")
    if "metrics" not in options:
        options["metrics"] = metrics
        source.notes.append(f"Scored by {' and '.join(metrics)}. For others: --set options.metrics=A,B")
    names = " ".join(as_list(options["metrics"])).replace(",", " ").lower().split()
    if is_unspaced(texts) and not _METRICS_OF_WORDS.isdisjoint(names) and "by_character" not in options:
        options["by_character"] = True
        source.notes.append("The gold has no spaces between its words, so characters are counted.")
    if is_unspaced(texts) and "bleu" in names:
        options.setdefault("tokenize", "char" if any(map(_NOT_CHINESE.search, texts[:20])) else "zh")
    headline = names[0] if names else None
    takes_probes = not is_binary and headline not in ("choice", "bleu", "chrf")
    if takes_probes and all("question" in item for item in source.items):
        source.settings["contamination"] = {"answer": 0.8}


def _fit_gold_and_metrics(source: Source, texts: list[str]) -> list[str]:
    """The metrics that suit the gold, whose first answers are `texts`.

    Worked solutions are cut down to their results, choices become letters, and formulas turn `keep_symbols` on.
    """
    worked = [match for text in texts if (match := _WORKED.search(text))]
    if len(worked) == len(texts):
        for gold, match in zip(source.golds, worked, strict=True):
            gold["answer"] = match[1]
        source.notes.append('Every answer is a worked solution, so the gold is what follows its "####".')
        return ["number"]
    if all(item.get("choices") for item in source.items):
        _write_gold_as_letters(source)
        return ["choice"]
    if {"A", "B"} <= set(texts) <= set(LETTERS[:10]):
        return ["choice"]
    if source.is_parallel_text and (is_unspaced(texts) or _are_sentences(texts)):
        return ["bleu", "chrf"]
    if all(re.fullmatch(r"-?[\d,]*\.?\d+", text) for text in texts):
        return ["number"]
    if 3 * sum(map(is_formula, texts)) > len(texts) and "metrics" not in source.options:
        source.options.setdefault("keep_symbols", True)
        source.notes.append("Many answers are numbers or formulas, so their signs and symbols must match too.")
        return ["exact_match"]
    return ["exact_match", "token_f1"]


def _are_sentences(texts: list[str]) -> bool:
    return statistics.median(len(text.split()) for text in texts) >= _SENTENCE_WORDS


def _write_gold_as_letters(source: Source) -> None:
    """Replaces gold that is a choice's position or text by the choice's letter.

    One row cannot tell a position or a letter from a choice's text, but the whole column can.
    """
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
    origins = [
        origin
        for origin in (0, 1)
        if all(gold["answer"] in map(str, range(origin, origin + len(choices))) for gold, choices in pairs)
    ]
    if len(origins) > 1 or (origins and are_texts):
        message = "the gold is numbers, and the file does not settle whether they count choices from 0 or from 1"
        if are_texts:
            message += ", or are their texts"
        raise Fault(message, "Give it as letters, or map a column that has those with --map answer=PATH.", "answer")
    if origins:
        for gold, _ in pairs:
            gold["answer"] = LETTERS[int(gold["answer"]) - origins[0]]
        source.notes.append(f"The gold is the position of a choice, from {origins[0]}, and is kept as its letter.")
    elif are_texts:
        for gold, choices in pairs:
            gold["answer"] = LETTERS[choices.index(gold["answer"])]
