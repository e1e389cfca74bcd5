"""Which item each row of a system's file answers: by its id, by the question that it repeats, or by its line."""

import html
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from proofboard.board.benchmark import ITEMS, Benchmark, Item
from proofboard.board.layout import Board, reference_of
from proofboard.board.rows import folded, read_rows
from proofboard.files.canonical import digest
from proofboard.files.fields import one_line
from proofboard.files.mapping import is_blank
from proofboard.files.records import SourceRow
from proofboard.problems import Fault, InputError, Problem, quoted, some

_DROP = "To leave such rows out, pass --ignore-extra."
_TELLING = {"choices": ("choices", "options"), "context": ("context",), "documents": ("documents", "doc_id")}
"""The fields that tell apart two items with one question, and the columns that may repeat them."""


@dataclass
class Matched:
    rows: list[tuple[str, SourceRow]] = field(default_factory=list)
    """With the id of each one's item."""
    extra: list[tuple[str, SourceRow]] = field(default_factory=list)
    """Those of no item, with their id or question."""
    problems: list[Problem] = field(default_factory=list)
    how: str = "by line"
    by_position: bool = False
    """Only their positions gave the rows their items, and the team did not ask for that."""


def _loosely(question: str) -> str:
    return one_line(html.unescape(question)).casefold().rstrip("?？. ")


def asked_share(questions: Sequence[str], benchmark: Benchmark) -> float:
    """How many of these are the benchmark's, as a share of as many as could be."""
    asked = {_loosely(item.question) for item in benchmark.items.values()} - {""}
    given = set(map(_loosely, questions))
    return len(asked & given) / min(len(asked), len(given)) if asked else 0


def by_line(rows: Sequence[SourceRow], benchmark: Benchmark) -> Matched:
    """A file has a line for each row of the benchmark's source, or for each item as `fetch` lists them."""
    path = rows[0].path
    if not benchmark.order:
        message = f"cannot be matched by line, as the order of the source of {benchmark.reference} is not kept"
        raise InputError(Problem(message, "Give each row its item's id or question.", path))
    for order in (benchmark.order, benchmark.in_order):
        if len(rows) >= len(order) and all(is_blank(v) for row in rows[len(order) :] for v in row.values.values()):
            first = dict(zip(reversed(order), reversed(rows[: len(order)]), strict=True))
            return Matched([(key, row) for key, row in reversed(first.items()) if key in benchmark.items])
    message = f"has {len(rows):,} lines or rows, and {benchmark.reference} has {len(benchmark.items):,} items"
    raise InputError(Problem(message, "Give one for each item, in order, and an empty one for no answer.", path))


def by_id(rows: Sequence[SourceRow], ids: Sequence[str], benchmark: Benchmark) -> Matched:
    found, excluded = Matched(), set(benchmark.settings.exclude)
    for key, row in zip(ids, rows, strict=True):
        # A row with no id goes on, to be told what it lacks.
        if key in benchmark.items or not key:
            found.rows.append((key, row))
        elif key not in excluded:
            found.extra.append((key, row))
    return found


def by_question(
    rows: Sequence[SourceRow], questions: Sequence[str], benchmark: Benchmark, closed_book: bool
) -> Matched:
    """With `closed_book` a model saw only the question, so one row serves all the items that ask it."""
    items, given, found = defaultdict(list), defaultdict(list), Matched()
    for key in benchmark.in_order:
        items[_loosely(benchmark.items[key].question)].append(key)
    for question, row in zip(questions, rows, strict=True):
        given[_loosely(question)].append((question, row))
    in_source = Counter(benchmark.order)
    for asked, own in given.items():
        if not asked or asked not in items:
            found.extra += own
            continue
        alike: dict[tuple[str, ...], list[SourceRow]] = defaultdict(list)
        for question, row in own:
            alike[_narrowed(items[asked], question, row, benchmark)].append(row)
        for keys, same in alike.items():
            if keys[1:] and not closed_book and len({digest(benchmark.posed(key)) for key in keys}) > 1:
                message = f"is asked by the items {some(keys)}, which differ in their choices, context or documents"
                found.problems.append(same[0].problem(Fault(message, "Give ids, or pass --match line.", "question")))
            elif len(same) > sum(in_source[key] or 1 for key in keys):
                message = f"is on {', '.join(row.where for row in same[:5])}, more often than in the benchmark"
                found.problems.append(same[-1].problem(Fault(message, "Keep one row for each item.", "question")))
            else:
                if closed_book:
                    # So that the clean split does not depend on the file's order.
                    same.sort(key=lambda row: digest(folded(row.values)))
                found.rows += [(key, same[at % len(same)]) for at, key in enumerate(keys)]
    # The questions of excluded items may not be at hand, so that many unknown ones are taken for theirs.
    if len({question for question, _ in found.extra}) <= len(benchmark.settings.exclude):
        found.extra.clear()
    return found


def _narrowed(keys: list[str], question: str, row: SourceRow, benchmark: Benchmark) -> tuple[str, ...]:
    """Of the items that ask a row's question, those that agree with whatever else the row repeats of its item."""
    if len(keys) > 1:
        values = folded(row.values)
        repeated = [(name, values[each]) for name, columns in _TELLING.items() for each in columns if each in values]
        for name, value in [("question", question), *repeated]:
            with suppress(ValidationError):
                wanted = getattr(Item.model_validate({"id": "any", name: value}), name)
                keys = [key for key in keys if getattr(benchmark.items[key], name) == wanted] or keys
    return tuple(keys)


def question_problems(
    found: Matched, questions: dict[SourceRow, str], benchmark: Benchmark, most: bool
) -> Iterator[Problem]:
    """Rows whose own copy of the question shows that they answer another item or, if `most` do, another version."""
    repeating = [(key, row) for key, row in found.rows if questions[row] and key and benchmark.items[key].question]
    differing = [
        (key, row, given, own)
        for key, row in repeating
        if questions[row] != benchmark.items[key].question
        and (given := _loosely(questions[row])) != (own := _loosely(benchmark.items[key].question))
    ]
    asked = {_loosely(item.question): key for key, item in benchmark.items.items()} if differing else {}
    if shifted := [(key, row, asked[given]) for key, row, given, _ in differing if given in asked]:
        key, row, meant = shifted[0]
        message = (
            f"is {quoted(key)}, but the row repeats the question of item {quoted(meant)} ({len(shifted):,} such rows)"
        )
        yield row.problem(Fault(message, "Give each row the id of its own item, or pass --match question.", "id"))
    # A prompt holds the question, and a spreadsheet may have cut it short.
    elif most and 2 * len(other := [r for _, r, a, b in differing if a not in b and b not in a]) > max(
        len(repeating), 2
    ):
        message = f"{len(other):,} of {len(repeating):,} rows repeat a question that their item does not ask"
        fix = f"Is the file for {benchmark.reference}, and not another version? If it is, pass --map question="
        if found.by_position:
            fix = "The rows seem only to be counted. Give each its item's id, or its question with no more text."
        yield other[0].problem(Fault(message, fix, "question"))


def refuse_other_order(ids: Sequence[str], benchmark: Benchmark, named: str, path: Path) -> None:
    """For ids that run 0, 1, 2 down a file, which is also how pandas counts its rows."""
    if ids != benchmark.order and set(ids) == set(benchmark.order):
        message = f"{named} could count the rows or be their ids, and the source had those in another order"
        raise InputError(Problem(message, "Pass --match line for rows in its order, or --match id.", path))


def shift_problems(found: Matched, benchmark: Benchmark) -> Iterator[Problem]:
    """Dropping the one extra row of a file that counts from another number would give each answer to a neighbour."""
    given = {key for key, _ in (*found.rows, *found.extra)}
    if len(found.extra) == 1 and all(key.isdecimal() and len(key) < 20 for key in given):
        for step in (1, -1):
            if {str(int(key) + step) for key in given} == benchmark.items.keys():
                message = f"each is 1 {'lower' if step > 0 else 'higher'} than an id of {benchmark.reference}"
                yield found.extra[0][1].problem(Fault(message, "Correct them, or pass --match line.", "id"))


def unknown_questions(found: Matched, benchmark: Benchmark) -> Problem:
    question, row = found.extra[0]
    more = f", nor for {len(found.extra) - 1:,} more rows" * (len(found.extra) > 1)
    message = f"{benchmark.reference} has no item that reads {quoted(question)}{more}"
    return row.problem(Fault(message, f"Copy the question exactly, or give ids. {_DROP}", "question"))


def unknown_ids(found: Matched, board: Board, benchmark: Benchmark) -> Problem:
    unknown = list(dict.fromkeys(key for key, _ in found.extra))
    ids = {*unknown, *(key for key, _ in found.rows)}
    message = f"{benchmark.reference} has no item {some(unknown)}"
    return found.extra[0][1].problem(Fault(message, _likely_cause(ids, board, benchmark), "id"))


def _likely_cause(ids: set[str], board: Board, benchmark: Benchmark) -> str:
    for version in sorted(board.versions(), key=lambda folder: folder.parent.name != benchmark.name):
        with suppress(InputError):
            if version != benchmark.folder and ids <= read_rows(version / ITEMS, Item).by_id.keys():
                return f"The ids fit {reference_of(version)}: did you mean that version?"
    if {key.removesuffix(".0").lstrip("0") for key in ids} <= {key.lstrip("0") for key in benchmark.items}:
        return "Ids are compared as text, and a spreadsheet may have dropped leading zeros. Restore them."
    other = "If another column has them, pass --map id=PATH." if ids.isdisjoint(benchmark.items) else _DROP
    return f"Its ids are {some(list(benchmark.items), 3)}. {other}"
