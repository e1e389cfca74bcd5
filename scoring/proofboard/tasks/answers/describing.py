"""The gold of a short answer, with its item's choices and context, for a reader who looks at one item."""

from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import Item
from proofboard.board.context import LETTERS
from proofboard.language import tr
from proofboard.tasks.answers.choice import gold_letter
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text, Texts


def accepted_blocks(item: Item, accepted: Sequence[str]) -> Iterator[Block]:
    yield Texts(tr("Accepted answers"), accepted) if accepted[1:] else Text(tr("Answer"), accepted[0])
    if item.choices:
        right, mark = {gold_letter(each, item.choices) for each in accepted}, [Ruling("", tr("Gold"), True)]
        lettered = zip(LETTERS, item.choices, strict=False)
        yield Decisions(tr("Choices"), [Decision(f"{n}. {text}", mark if n in right else []) for n, text in lettered])


def scored_part(written: str, scored: str) -> Iterator[Block]:
    """What a metric has read out of a longer answer."""
    if scored != written:
        yield Text(tr("Read as"), scored or tr("Nothing could be read from it."))
