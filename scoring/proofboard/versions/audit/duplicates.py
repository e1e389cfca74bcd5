"""Items that ask the same."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import Item
from proofboard.board.documents import exclude_line
from proofboard.problems import quoted, some
from proofboard.score.definition import Definition
from proofboard.standings.display import counted
from proofboard.tasks.abilities import Audits
from proofboard.versions.audit.findings import Finding, Places, Section
from proofboard.versions.audit.resemblance import near_pairs

# What stands inside or before a number is part of it: 1.5 is not 15, and -5 is not 5.
_NUMBER = re.compile(r"(?:(?<![^\s(])[-.])?\d+(?:[-.,:/ ]\d+)*")
_MEANINGFUL = "%#&"


def plain(text: str) -> str:
    """Without case, spacing and punctuation. Symbols such as + and $ stay."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    kept = "".join(c for c in text if c in _MEANINGFUL or unicodedata.category(c)[0] not in "PZC")
    return " ".join([kept, *_NUMBER.findall(text)])


def duplicates(definition: Definition, places: Places) -> Section:
    benchmark = definition.benchmark

    def documents(item: Item) -> tuple[str, ...]:
        """With its choices and context. By content, so that a copy under another name is the same document."""
        known = benchmark.documents
        own = item.model_dump_json(include={"choices", "context"})
        return *sorted({known[name].checksum if name in known else name for name in item.documents}), own

    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for key, item in benchmark.items.items():
        groups.setdefault((plain(item.question) or item.question or key, documents(item)), []).append(key)
    repeated = [ids for ids in groups.values() if len(ids) > 1]
    findings = [finding for ids in repeated for finding in _repeated(ids, definition, places)]

    # Questions that differ in a number, as in their year, are meant to differ.
    firsts = [ids[0] for ids in groups.values()]
    kinds = [(names, tuple(re.findall(r"\d", text.partition(" ")[0]))) for text, names in groups]
    near = [(firsts[a], firsts[b]) for a, b in near_pairs([text.partition(" ")[0] for text, _ in groups], kinds)]
    if near:
        listed = "; ".join(f"{quoted(a)} and {quoted(b)}" for a, b in near[:5]) + "; and more" * (len(near) > 5)
        message = f"{counted(len(near), 'pair')} of questions differ only slightly: {listed}"
        fix = "Exclude those that mean the same, or give them one value of the `cluster` tag."
        about = tuple(dict.fromkeys(key for pair in near for key in pair))
        findings.append(Finding("near-duplicate", places.item(near[0][1], message, fix, "question"), about))

    copies = [key for ids in repeated for key in ids[1:]]
    said = f"Duplicates: {counted(len(copies), 'item')} that repeat another, and {counted(len(near), 'near pair')}."
    if copies:
        said += f" To keep the first of each, add to benchmark.yaml, or to its list: {exclude_line(copies)}"
    return Section([said], findings, {"duplicates": repeated, "near_duplicates": near})


def _repeated(ids: Sequence[str], definition: Definition, places: Places) -> Iterator[Finding]:
    task, (first, *later) = definition.task, ids
    answers = {key: Audits.of(task).gold_answer(task.gold[key]) for key in ids}
    line = places.item_lines[first]
    if others := [key for key in later if plain(answers[key]) != plain(answers[first])]:
        message = (
            f"item {quoted(others[0])} is a duplicate of {quoted(first)} with conflicting gold: "
            f"{quoted(answers[others[0]])} against {quoted(answers[first])}"
        ) + f" (the copies are {some(ids)})" * (len(later) > 1)
        fix = "Exclude the one that is wrong, or put what sets them apart into the question."
        yield Finding("conflict", places.gold(others[0], message, fix), tuple(ids), defect=True)
    else:
        are = f"item {quoted(later[0])} is a duplicate" if len(later) == 1 else f"items {some(later)} are duplicates"
        message = f"{are} of {quoted(first)} on line {line}, so one question counts {len(ids):,} times"
        fix = "Keep one, and list the rest under `exclude` in benchmark.yaml."
        yield Finding("duplicate", places.item(later[0], message, fix, "question"), tuple(ids), defect=True)
