"""The gold of a short answer, with its item's choices and context, for a reader who looks at one item."""

from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import Item
from proofboard.board.context import LETTERS
from proofboard.language import tr
from proofboard.tasks.answers.choice import gold_letter
from proofboard.tasks.blocks import Block, Text, Texts


def accepted_blocks(item: Item, accepted: Sequence[str]) -> Iterator[Block]:
    lettered = {letter: f"{letter}. {text}" for letter, text in zip(LETTERS, item.choices, strict=False)}
    shown = [lettered.get(gold_letter(each, item.choices), each) for each in accepted]
    yield Texts(tr("Accepted answers"), shown) if len(shown) > 1 else Text(tr("Answer"), shown[0])
    if lettered:
        yield Text(tr("Choices"), "\n".join(lettered.values()))


def scored_part_blocks(written: str, scored: str) -> Iterator[Block]:
    """What a metric has read out of a longer answer."""
    if scored != written:
        yield Text(tr("Read as"), scored or tr("Nothing could be read from it."))
