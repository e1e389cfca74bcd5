"""The audit's check for items that ask the same question, or nearly.

An exact repeat is a defect. Near pairs are advice, and are found by MinHash without comparing every pair.
"""

import re
import unicodedata
import zlib
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.board.documents.document import exclude_line
from proofboard.problems import quoted, some
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Audits
from proofboard.text.display import counted
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding

# What stands inside or before a number is part of it: 1.5 is not 15, and -5 is not 5.
_NUMBER = re.compile(r"(?:(?<![^\s(])[-.])?\d+(?:[-.,:/ ]\d+)*")
_MEANINGFUL = "%#&"

NEAR = 0.8
"""The share of their runs of characters that two texts must have in common (Jaccard)."""

_RUN = 4
# A pair at the threshold shares a band with probability 1 - (1 - 0.8 ** 6) ** 24, which is 0.999.
_BANDS, _ROWS = 24, 6
# Texts from one template can fill a band's bucket, so each is held against a few neighbours in it only.
_NEIGHBOURS = 4
_ROUGHLY_NEAR = 0.65


def _normal_form(text: str) -> str:
    """A text without case, spacing and punctuation, followed by its numbers. Symbols such as + and $ stay."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    kept = "".join(c for c in text if c in _MEANINGFUL or unicodedata.category(c)[0] not in "PZC")
    return " ".join([kept, *_NUMBER.findall(text)])


def duplicates_section(definition: Definition, positions: FilePositions) -> AuditSection:
    """Finds the items that repeat another, with the same gold or not, and the pairs that differ only slightly."""
    benchmark = definition.benchmark

    def material(item: Item) -> tuple[str, ...]:
        """What an item is asked about: its documents, choices and context.

        Documents go by their content, so that a copy under another name is the same document.
        """
        known = benchmark.documents
        own = item.model_dump_json(include={"choices", "context"})
        return *sorted({known[name].checksum if name in known else name for name in item.documents}), own

    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for key, item in benchmark.items.items():
        groups.setdefault((_normal_form(item.question) or item.question or key, material(item)), []).append(key)
    repeated = [ids for ids in groups.values() if len(ids) > 1]
    findings = [finding for ids in repeated for finding in _repeat_findings(ids, definition, positions)]

    # Questions that differ in a number, as in their year, are meant to differ.
    firsts = [ids[0] for ids in groups.values()]
    kinds = [(names, tuple(re.findall(r"\d", text.partition(" ")[0]))) for text, names in groups]
    near = [(firsts[a], firsts[b]) for a, b in near_pairs([text.partition(" ")[0] for text, _ in groups], kinds)]
    if near:
        listed = "; ".join(f"{quoted(a)} and {quoted(b)}" for a, b in near[:5])
        if len(near) > 5:
            listed += "; and more"
        message = f"{counted(len(near), 'pair')} of questions differ only slightly: {listed}"
        fix = "Exclude those that mean the same, or give them one value of the `cluster` tag."
        about = tuple(dict.fromkeys(key for pair in near for key in pair))
        findings.append(Finding("near-duplicate", positions.item(near[0][1], message, fix, "question"), about))

    copies = [key for ids in repeated for key in ids[1:]]
    repeating = counted(len(copies), "item that repeats", "items that repeat")
    said = f"Duplicates: {repeating} another, and {counted(len(near), 'near pair')}."
    if copies:
        said += f" To keep the first of each, add to benchmark.yaml, or to its list: {exclude_line(copies)}"
    return AuditSection([said], findings, {"duplicates": repeated, "near_duplicates": near})


def _repeat_findings(ids: Sequence[str], definition: Definition, positions: FilePositions) -> Iterator[Finding]:
    """The defect of items that ask the same: a conflict if their gold differs, and else a duplicate."""
    task, (first, *later) = definition.task, ids
    answers = {key: Audits.of(task).gold_answer(task.gold[key]) for key in ids}
    line = positions.item_lines[first]
    if others := [key for key in later if _normal_form(answers[key]) != _normal_form(answers[first])]:
        message = (
            f"item {quoted(others[0])} is a duplicate of {quoted(first)} with conflicting gold: "
            f"{quoted(answers[others[0]])} against {quoted(answers[first])}"
        )
        if len(later) > 1:
            message += f" (the copies are {some(ids)})"
        fix = "Exclude the one that is wrong, or put what sets them apart into the question."
        yield Finding("conflict", positions.gold(others[0], message, fix), tuple(ids), defect=True)
    else:
        are = f"item {quoted(later[0])} is a duplicate" if len(later) == 1 else f"items {some(later)} are duplicates"
        message = f"{are} of {quoted(first)} on line {line}, so one question counts {len(ids):,} times"
        fix = "Keep one, and list the rest under `exclude` in benchmark.yaml."
        yield Finding("duplicate", positions.item(later[0], message, fix, "question"), tuple(ids), defect=True)


def _runs(text: str) -> set[str]:
    return {text[at : at + _RUN] for at in range(max(len(text) - _RUN + 1, 1))}


def near_pairs(texts: Sequence[str], kinds: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The positions of pairs of texts that are nearly the same and of one kind.

    Each text is paired with one earlier text at most.
    """
    factors, offsets = np.random.default_rng(0).integers(2**64, size=(2, _BANDS * _ROWS), dtype=np.uint64)
    signatures = np.empty((len(texts), _BANDS * _ROWS), dtype=np.uint32)
    for signature, text in zip(signatures, texts, strict=True):
        hashes = np.array([zlib.crc32(run.encode()) for run in _runs(text)], dtype=np.uint64)
        signature[:] = ((hashes[:, None] * factors + offsets) >> np.uint64(32)).min(axis=0)
    numbers: dict[Hashable, int] = {}
    kind = np.array([numbers.setdefault(each, len(numbers)) for each in kinds], dtype=np.uint32)

    partners: dict[int, int] = {}
    tried: set[tuple[int, int]] = set()
    for band in np.hsplit(signatures, _BANDS):
        keys = np.column_stack([band, kind])
        order = np.lexsort(keys.T)
        for distance in range(1, _NEIGHBOURS + 1):
            together = (keys[order[:-distance]] == keys[order[distance:]]).all(axis=1)
            earlier, later = order[:-distance][together], order[distance:][together]
            likely = (signatures[earlier] == signatures[later]).mean(axis=1) >= _ROUGHLY_NEAR
            for a, b in zip(earlier[likely].tolist(), later[likely].tolist(), strict=True):
                if b not in partners and (a, b) not in tried:
                    tried.add((a, b))
                    ours, theirs = _runs(texts[a]), _runs(texts[b])
                    if len(ours & theirs) >= NEAR * len(ours | theirs):
                        partners[b] = a
    return sorted((a, b) for b, a in partners.items())
