"""The blocks in which the item explorer shows a short answer's gold and choices, and the part of it that is scored."""

from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import Item
from proofboard.board.context import LETTERS
from proofboard.language import tr
from proofboard.tasks.answers.choice import gold_letter
from proofboard.tasks.blocks import Block, Text, Texts


def accepted_blocks(item: Item, accepted: Sequence[str]) -> Iterator[Block]:
    """The blocks that show an item's accepted answers, and its choices if it has any."""
    lettered = {letter: f"{letter}. {text}" for letter, text in zip(LETTERS, item.choices, strict=False)}
    shown = [lettered.get(gold_letter(each, item.choices), each) for each in accepted]
    yield Texts(tr("Accepted answers"), shown) if len(shown) > 1 else Text(tr("Answer"), shown[0])
    if lettered:
        yield Text(tr("Choices"), "\n".join(lettered.values()))


def scored_part_blocks(written: str, scored: str) -> Iterator[Block]:
    """A block with the part that a metric read out of a longer answer, or none if it read the answer as written."""
    if scored != written:
        yield Text(tr("Read as"), scored or tr("Nothing could be read from it."))
