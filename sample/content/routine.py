"""Writes the everyday sentences of a chronicle, among which its clues are hidden."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: it is the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)

    def between(self, low: int, high: int) -> int:
        return low + int(self._random.random() * (high - low + 1))

    def shuffled(self, values: Sequence[T]) -> list[T]:
        return sorted(values, key=lambda _: self._random.random())


def routine_entries(patterns: Sequence[str], dice: Dice) -> Iterator[list[str]]:
    """Entries without end. None uses a pattern twice."""
    while True:
        yield [_sentence(pattern, dice) for pattern in dice.shuffled(patterns)[: dice.between(2, 7)]]


def _sentence(pattern: str, dice: Dice) -> str:
    def wording(match: re.Match[str]) -> str:
        return dice.shuffled(match[1].split("/"))[0]

    def number(match: re.Match[str]) -> str:
        return str(dice.between(int(match[1]), int(match[2])))

    return re.sub(r"(\d+)\.\.(\d+)", number, re.sub(r"\(([^()]*)\)", wording, pattern))
