"""Finds the item that each row of a system's file answers: by its id, by the question that it repeats, or by its line.

matcher.py chooses among the three.
"""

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
_DISTINGUISHING = {"choices": ("choices", "options"), "context": ("context",), "documents": ("documents", "doc_id")}
"""The fields that tell apart two items with one question, and the columns that may repeat them."""


@dataclass
class Matches:
    """The rows of a file, divided into those that answer an item and the rest."""

    rows: list[tuple[str, SourceRow]] = field(default_factory=list)
    """Each matched row, with the id of its item."""
    extra: list[tuple[str, SourceRow]] = field(default_factory=list)
    """The rows of no item, each with its id or question."""
    problems: list[Problem] = field(default_factory=list)
    how: str = "by line"
    by_position: bool = False
    """Whether only their positions gave the rows their items, and the team did not ask for that."""
    by_line: list[tuple[str, SourceRow]] = field(default_factory=list)
    """Those of `rows` that only a line or its number gave their items, so that only a copy of the gold can check."""


def _question_key(question: str) -> str:
    """A question without the differences of case, spacing, entities and final mark that matching ignores."""
    return one_line(html.unescape(question)).casefold().rstrip("?？. ")


def asked_share(questions: Sequence[str], benchmark: Benchmark) -> float:
    """How many of these questions are the benchmark's, as a share of as many as could be."""
    asked = {_question_key(item.question) for item in benchmark.items.values()} - {""}
    given = set(map(_question_key, questions))
    return len(asked & given) / min(len(asked), len(given)) if asked else 0


def by_line(rows: Sequence[SourceRow], benchmark: Benchmark) -> Matches:
    """Matches rows by position: one for each row of the benchmark's source, or for each item as `fetch` lists them."""
    path = rows[0].path
    if not benchmark.order:
        message = f"cannot be matched by line, as the order of the source of {benchmark.reference} is not kept"
        raise InputError(Problem(message, "Give each row its item's id or question.", path))
    for order in (benchmark.order, benchmark.in_order):
        if len(rows) >= len(order) and all(is_blank(v) for row in rows[len(order) :] for v in row.values.values()):
            first = dict(zip(reversed(order), reversed(rows[: len(order)]), strict=True))
            return Matches([(key, row) for key, row in reversed(first.items()) if key in benchmark.items])
    message = f"has {len(rows):,} lines or rows, and {benchmark.reference} has {len(benchmark.items):,} items"
    raise InputError(Problem(message, "Give one for each item, in order, and an empty one for no answer.", path))


def by_id(rows: Sequence[SourceRow], ids: Sequence[str], benchmark: Benchmark) -> Matches:
    """Matches each row by its id in `ids`. Rows of excluded items are dropped."""
    matches, excluded = Matches(), set(benchmark.settings.exclude)
    for key, row in zip(ids, rows, strict=True):
        # A row with no id goes on, to be told what it lacks.
        if key in benchmark.items or not key:
            matches.rows.append((key, row))
        elif key not in excluded:
            matches.extra.append((key, row))
    return matches


def by_question(
    rows: Sequence[SourceRow], questions: Sequence[str], benchmark: Benchmark, closed_book: bool
) -> Matches:
    """Matches each row by the question that it repeats.

    With `closed_book` a model saw only the question, so one row serves all the items that ask it.
    """
    items, given, matches = defaultdict(list), defaultdict(list), Matches()
    for key in benchmark.in_order:
        items[_question_key(benchmark.items[key].question)].append(key)
    for question, row in zip(questions, rows, strict=True):
        given[_question_key(question)].append((question, row))
    in_source = Counter(benchmark.order)
    for asked, own in given.items():
        if not asked or asked not in items:
            matches.extra += own
            continue
        alike: dict[tuple[str, ...], list[SourceRow]] = defaultdict(list)
        for question, row in own:
            alike[_agreeing_items(items[asked], question, row, benchmark)].append(row)
        for keys, same in alike.items():
            if len(keys) > 1 and not closed_book and len({digest(benchmark.posed(key)) for key in keys}) > 1:
                message = f"is asked by the items {some(keys)}, which differ in their choices, context or documents"
                matches.problems.append(same[0].problem(Fault(message, "Give ids, or pass --match line.", "question")))
            elif len(same) > sum(in_source[key] or 1 for key in keys):
                message = f"is on {', '.join(row.where for row in same[:5])}, more often than in the benchmark"
                matches.problems.append(same[-1].problem(Fault(message, "Keep one row for each item.", "question")))
            else:
                if closed_book:
                    # So that the clean split does not depend on the file's order.
                    same.sort(key=lambda row: digest(folded(row.values)))
                matches.rows += [(key, same[at % len(same)]) for at, key in enumerate(keys)]
    # The questions of excluded items may not be at hand, so that many unknown ones are taken for theirs.
    if len({question for question, _ in matches.extra}) <= len(benchmark.settings.exclude):
        matches.extra.clear()
    return matches


def _agreeing_items(keys: list[str], question: str, row: SourceRow, benchmark: Benchmark) -> tuple[str, ...]:
    """Of the items that ask a row's question, those that agree with whatever else the row repeats of its item."""
    if len(keys) > 1:
        values = folded(row.values)
        repeated = [
            (name, values[each]) for name, columns in _DISTINGUISHING.items() for each in columns if each in values
        ]
        for name, value in [("question", question), *repeated]:
            with suppress(ValidationError):
                wanted = getattr(Item.model_validate({"id": "any", name: value}), name)
                keys = [key for key in keys if getattr(benchmark.items[key], name) == wanted] or keys
    return tuple(keys)


def question_problems(
    matches: Matches, questions: dict[SourceRow, str], benchmark: Benchmark, check_version: bool
) -> Iterator[Problem]:
    """Finds rows whose copy of the question shows that they answer another item.

    With `check_version`, it also finds a file in which most rows repeat a question that their item does not ask, as in
    one for another version.
    """
    repeating = [(key, row) for key, row in matches.rows if questions[row] and key and benchmark.items[key].question]
    differing = []
    for key, row in repeating:
        if questions[row] != benchmark.items[key].question:
            given, own = _question_key(questions[row]), _question_key(benchmark.items[key].question)
            if given != own:
                differing.append((key, row, given, own))
    asked = {_question_key(item.question): key for key, item in benchmark.items.items()} if differing else {}
    if shifted := [(key, row, asked[given]) for key, row, given, _ in differing if given in asked]:
        key, row, meant = shifted[0]
        message = (
            f"is {quoted(key)}, but the row repeats the question of item {quoted(meant)} ({len(shifted):,} such rows)"
        )
        yield row.problem(Fault(message, "Give each row the id of its own item, or pass --match question.", "id"))
        return
    if not check_version:
        return
    # A prompt holds the question, and a spreadsheet may have cut it short.
    other = [row for _, row, given, own in differing if given not in own and own not in given]
    if 2 * len(other) > max(len(repeating), 2):
        message = f"{len(other):,} of {len(repeating):,} rows repeat a question that their item does not ask"
        fix = f"Is the file for {benchmark.reference}, and not another version? If it is, pass --map question="
        if matches.by_position:
            fix = "The rows seem only to be counted. Give each its item's id, or its question with no more text."
        yield other[0].problem(Fault(message, fix, "question"))


def refuse_other_order(ids: Sequence[str], benchmark: Benchmark, named: str, path: Path) -> None:
    """Refuses ids that run 0, 1, 2 down a file, as pandas counts its rows, if the source had them in another order."""
    if ids != benchmark.order and set(ids) == set(benchmark.order):
        message = f"{named} could count the rows or be their ids, and the source had those in another order"
        raise InputError(Problem(message, "Pass --match line for rows in its order, or --match id.", path))


def shift_problems(matches: Matches, benchmark: Benchmark) -> Iterator[Problem]:
    """Finds a file whose ids are all off by one. Dropping its one extra row would give each answer to a neighbour."""
    given = {key for key, _ in (*matches.rows, *matches.extra)}
    if len(matches.extra) == 1 and all(key.isdecimal() and len(key) < 20 for key in given):
        for step in (1, -1):
            if {str(int(key) + step) for key in given} == benchmark.items.keys():
                message = f"each is 1 {'lower' if step > 0 else 'higher'} than an id of {benchmark.reference}"
                yield matches.extra[0][1].problem(Fault(message, "Correct them, or pass --match line.", "id"))


def unknown_questions(matches: Matches, benchmark: Benchmark) -> Problem:
    """The problem to report for rows whose question no item asks."""
    question, row = matches.extra[0]
    more = f", nor for {len(matches.extra) - 1:,} more rows" if len(matches.extra) > 1 else ""
    message = f"{benchmark.reference} has no item that reads {quoted(question)}{more}"
    return row.problem(Fault(message, f"Copy the question exactly, or give ids. {_DROP}", "question"))


def unknown_ids(matches: Matches, board: Board, benchmark: Benchmark) -> Problem:
    """The problem to report for rows whose id no item has, with its likely cause."""
    unknown = list(dict.fromkeys(key for key, _ in matches.extra))
    ids = {*unknown, *(key for key, _ in matches.rows)}
    message = f"{benchmark.reference} has no item {some(unknown)}"
    return matches.extra[0][1].problem(Fault(message, _likely_cause(ids, board, benchmark), "id"))


def _likely_cause(ids: set[str], board: Board, benchmark: Benchmark) -> str:
    for version in sorted(board.versions(), key=lambda folder: folder.parent.name != benchmark.name):
        with suppress(InputError):
            if version != benchmark.folder and ids <= read_rows(version / ITEMS, Item).by_id.keys():
                return f"The ids fit {reference_of(version)}: did you mean that version?"
    if {key.removesuffix(".0").lstrip("0") for key in ids} <= {key.lstrip("0") for key in benchmark.items}:
        return "Ids are compared as text, and a spreadsheet may have dropped leading zeros. Restore them."
    other = "If another column has them, pass --map id=PATH." if ids.isdisjoint(benchmark.items) else _DROP
    return f"Its ids are {some(list(benchmark.items), 3)}. {other}"
