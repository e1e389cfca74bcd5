"""Finds a benchmark's slices from its items' tags, the items in each slice, and each item's cluster and part."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard import geometry
from proofboard.board.benchmark import Benchmark
from proofboard.contamination.splits import Mask
from proofboard.files.fields import as_text
from proofboard.problems import InputError, Problem, quoted, suggestion

Slice = tuple[tuple[str, str], ...]
"""Tags with their values. An item must have them all."""

Where = Mapping[str, str] | Iterable[tuple[str, str]]


def _known_spelling(given: str, known: Sequence[str], missing: str) -> str:
    """The known name that equals `given`, or else does but for case. `missing` starts the error if there is none."""
    given = as_text(str(given))
    same = [name for name in known if name == given] or [name for name in known if name.casefold() == given.casefold()]
    if not same:
        raise InputError(Problem(f"{missing} {quoted(given)}", suggestion(given, known)))
    return same[0]


def _tag(benchmark: Benchmark, tag: str) -> str:
    return _known_spelling(tag, list(benchmark.tag_values), "no item has the tag")


def slice_of(benchmark: Benchmark, where: Where) -> Slice:
    """The slice that `where` asks for, in the benchmark's own spelling. Refuses an unknown tag or value."""
    if isinstance(where, str):
        raise InputError(Problem(f"{quoted(where)} is not a slice", 'Give tags with values, as {"language": "zh"}.'))
    pairs = [(_tag(benchmark, tag), value) for tag, value in (where.items() if isinstance(where, Mapping) else where)]
    return tuple(
        (tag, _known_spelling(value, benchmark.tag_values[tag], f"no item has the {tag}")) for tag, value in pairs
    )


def slices_of(benchmark: Benchmark, tags: Sequence[str]) -> list[Slice]:
    """Each combination of the tags' values that some item has."""
    tags = [_tag(benchmark, tag) for tag in tags]
    values = {tuple(item.tags.get(tag, ()) for tag in tags) for item in benchmark.items.values()}
    slices = {tuple(zip(tags, each, strict=True)) for own in values for each in itertools.product(*own)}
    order = {tag: [*(geometry.MEANINGS if tag == geometry.TAG else ()), *benchmark.tag_values[tag]] for tag in tags}
    return sorted(slices, key=lambda pairs: [order[tag].index(value) for tag, value in pairs])


class SliceMasks:
    """Gives the mask of items for any slice. Each tag is read from the items once, however many slices it has."""

    def __init__(self, benchmark: Benchmark) -> None:
        self._items = list(benchmark.items.values())
        self._rows: dict[str, dict[str, list[int]]] = {}

    def of(self, pairs: Slice) -> Mask:
        held = np.zeros(len(self._items), dtype=int)
        for tag, value in pairs:
            if tag not in self._rows:
                self._rows[tag] = defaultdict(list)
                for row, item in enumerate(self._items):
                    for each in item.tags.get(tag, ()):
                        self._rows[tag][each].append(row)
            held[self._rows[tag][value]] += 1
        mask: Mask = held == len(pairs)
        return mask


def slice_label(pairs: Slice) -> str:
    return " × ".join(value for _, value in pairs)


def cluster_labels(benchmark: Benchmark) -> NDArray[np.intp]:
    """A number for each item, shared by items that are resampled together. With no `cluster` tag, each is alone."""
    if (tag := benchmark.settings.cluster) is None:
        return np.arange(len(benchmark.items))
    return _labels(benchmark, tag)


def part_labels(benchmark: Benchmark) -> NDArray[np.intp]:
    """A number for each item, shared by items with one value of the tag `average_over`. Without it, all share one."""
    if (tag := benchmark.settings.average_over) is None:
        return np.zeros(len(benchmark.items), dtype=np.intp)
    return _labels(benchmark, tag)


def _labels(benchmark: Benchmark, tag: str) -> NDArray[np.intp]:
    return np.unique([item.tags[tag][0] for item in benchmark.items.values()], return_inverse=True)[1]
