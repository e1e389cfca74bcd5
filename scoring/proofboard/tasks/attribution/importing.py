"""Fits the attribution task to a table that is being imported: works out the form of its gold, and its options."""

from typing import Any

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.problems import Fault
from proofboard.queries import PASS_MARK
from proofboard.tasks.abilities import Source
from proofboard.tasks.answers.importing import unpack_lists
from proofboard.tasks.answers.overlap import is_unspaced
from proofboard.tasks.answers.rows import each_of


def prepare(source: Source) -> None:
    """Rewrites the gold as the task reads it, and sets the options and the contamination test that suit it."""
    if passages := [place["passage"] for gold in source.golds for place in gold["evidence"] if "passage" in place]:
        source.options.setdefault("relevance", False)
        if all(str(each).casefold() in ("true", "false") for each in passages):
            for item, gold in zip(source.items, source.golds, strict=True):
                _keep_flagged(item, gold)
            source.notes.append("The evidence is a flag for each paragraph, and is kept as those that are true.")
    if count := sum(not gold["evidence"] for gold in source.golds):
        source.notes.append(f"{count:,} items have no evidence, so they count as unanswerable: citing there is wrong.")
    if metric := source.options.get("answer_metric"):
        unpack_lists(source, also_among_texts=False)
        if is_unspaced([each_of(gold["answer"])[0] for gold in source.golds]):
            source.options.setdefault("by_character", True)
        if metric != "choice":
            source.settings["contamination"] = {"answer": PASS_MARK}


def _keep_flagged(item: dict[str, Any], gold: dict[str, Any]) -> None:
    """Replaces evidence that is a flag for each paragraph, as in MuSiQue, by the passages whose flag is true."""
    own = list(passages_of(Item.model_validate({"id": "any", "context": item.get("context", "")}).context))
    flags = [place["passage"].casefold() == "true" for place in gold["evidence"]]
    if len(own) != len(flags):
        message = f"an item has {len(flags):,} flags of true or false, and {len(own):,} passages in its context"
        raise Fault(message, "Name the paragraphs with --map context=PATH.", "evidence")
    gold["evidence"] = [{"passage": passage.id} for passage, flag in zip(own, flags, strict=True) if flag]
