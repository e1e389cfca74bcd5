"""Chooses how the rows of a system's file find their items: by id, by question or by line, and within which source.

matching.py has the three ways themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.board.rows import Prediction, first_spellings
from proofboard.board.settings import Reading
from proofboard.files.json_shapes import KEY, VALUE
from proofboard.files.mapping import QUESTION_NAMES
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem, quoted, some
from proofboard.score import matching
from proofboard.score.columns import POSITIONS, Columns, id_texts
from proofboard.score.sources import Source, by_source

QUESTION = "question"


@dataclass(frozen=True)
class Matcher:
    """Finds the items of one benchmark for the rows of a table."""

    board: Board
    benchmark: Benchmark
    model: type[Prediction]
    given: Reading
    """How the command line says to read the file."""
    closed_book: bool
    accepted: bool
    """Whether the board already holds the file."""

    def match(self, table: Table, key: str | None, question: str | None, match: str | None) -> matching.Matches:
        """Finds each row's item. The rows of a file that is named after a source are matched within that source."""
        parts = by_source(table, self.benchmark)
        # One file for all the items may have a source's name by chance.
        is_whole = len(parts) == 1 and len(table.rows) >= len(self.benchmark.items)
        if not parts or (is_whole and not Source.of(self.benchmark, next(iter(parts))).prefix):
            return self._match_rows(table, key, question, match)
        every, ways, problems = matching.Matches(), [], list[Problem]()
        for name, part in parts.items():
            source = Source.of(self.benchmark, name)
            has_own_ids = self._has_benchmark_ids(part, key)
            try:
                matcher = self if has_own_ids else replace(self, benchmark=source)
                matches = matcher._match_rows(part, key, question, match)
            except InputError as error:
                problems += error.problems
                continue
            prefix = "" if has_own_ids else source.prefix
            rows = [(item and prefix + item, row) for item, row in matches.rows]
            every.rows += rows
            every.extra += matches.extra
            every.problems += matches.problems
            if matches.by_position:
                every.by_line += rows
            ways.append(matches.how)
        if problems:
            # A line that cannot be read is often why the lines are too few.
            raise InputError(*dict.fromkeys([*table.problems, *problems]))
        return replace(every, how=f"{' or '.join(dict.fromkeys(ways))}, within the source of each file's name")

    def _has_benchmark_ids(self, table: Table, key: str | None) -> bool:
        """Whether the rows are to be matched by ids that the whole benchmark knows, and that do not just count them."""
        if self.given.match in ("line", QUESTION):
            return False
        if key:
            return any(each in self.benchmark.items for each in table.texts(key))
        column, fits = Columns(table, self.model).id_column(self.benchmark.items)
        return fits and (column == KEY or str(column).casefold() not in POSITIONS)

    def _match_rows(self, table: Table, key: str | None, question: str | None, match: str | None) -> matching.Matches:
        """Chooses the way of matching, unless `match` names it, and finds each row's item.

        `key` and `question` are the mapped paths of the id and the question: None if there is none, and empty if none
        is to be read.
        """
        benchmark, names = self.benchmark, table.names
        known = {*benchmark.items, *benchmark.settings.exclude}
        repeats_items = bool(question) or bool(names.keys() & {QUESTION, "claim"})
        if question is None:
            question = next((names[name] for name in QUESTION_NAMES if name in names), None)
        fits, may_count = bool(key), not (key or self.given.match or self.accepted)
        if self.accepted and (spelled := first_spellings(self.model, names)["id"]) in names:
            key, fits = names[spelled], True
        elif key is None and match != QUESTION and not (match == "line" and self.given.match):
            key, fits = Columns(table, self.model).id_column(known)
        if key == KEY and not (fits or question) and self._are_benchmark_questions(table.texts(KEY)):
            key, question = None, KEY
        questions = table.texts(question) if question else []
        # Ids that fit win over a stored `match: line`, unless they may only count the rows.
        ids_win = match == "line" and not self.given.match and fits and str(key).casefold() not in POSITIONS
        if match is None or ids_win:
            is_weak = not fits or key == KEY
            match = (
                QUESTION if question and (not key or (is_weak and self._are_benchmark_questions(questions))) else "id"
            )
        if match == "line":
            matches = matching.by_line(table.rows, benchmark)
            if not self.given.match:
                matches.by_position, matches.by_line = True, matches.rows
        elif match == QUESTION and question:
            matches = matching.by_question(table.rows, questions, benchmark, self.closed_book)
            matches.how = f"by the question in {_column_name(question)}"
        elif match == "id" and key:
            ids = id_texts(table, key, known)
            matches = matching.by_id(table.rows, ids, benchmark)
            matches.how = f"by the id in {_column_name(key)}"
            if may_count and benchmark.order == [str(line) for line in range(1, len(benchmark.items) + 1)]:
                # Such ids fit any set of this length.
                matches.by_line = [(key, row) for key, row in matches.rows if key and not benchmark.items[key].question]
            if may_count and key.casefold() in POSITIONS and ids == list(map(str, range(len(ids)))):
                # Prompts that differ from row to row should hold the questions.
                matches.by_position, repeats_items = True, repeats_items or 2 * len(set(questions)) > len(ids)
                if not repeats_items:
                    matching.refuse_other_order(ids, benchmark, _column_name(key), table.path)
        else:
            raise InputError(*table.problems, _no_match_problem(table, match))
        if question and (repeats_items or not self.accepted) and match != QUESTION:
            copies, check_version = dict(zip(table.rows, questions, strict=True)), repeats_items and not self.accepted
            matches.problems += matching.question_problems(matches, copies, benchmark, check_version)
        if matches.extra:
            matches.problems += self._extra_problems(matches, by_id=match == "id")
        return matches

    def _extra_problems(self, matches: matching.Matches, by_id: bool) -> list[Problem]:
        """The problems with rows of no item, which are none if such rows are to be ignored and no id is shifted."""
        benchmark = self.benchmark
        shifted = list(matching.shift_problems(matches, benchmark)) if by_id else []
        if shifted or (matches.rows and (self.given.ignore_extra or benchmark.settings.predictions.ignore_extra)):
            return shifted
        if by_id:
            return [matching.unknown_ids(matches, self.board, benchmark)]
        return [matching.unknown_questions(matches, benchmark)]

    def _are_benchmark_questions(self, questions: Sequence[str]) -> bool:
        """Whether most of these questions are the benchmark's."""
        return matching.asked_share(questions, self.benchmark) > 0.5


def _column_name(path: str) -> str:
    return "the keys" if path == KEY else quoted(path)


def _no_match_problem(table: Table, match: str | None) -> Problem:
    if match == QUESTION:
        return Problem("no row has a question", "Pass --map question=PATH, or --match id.", table.path)
    in_order = "If its rows are in the order of the items, pass --match line."
    if list(table.names) == [VALUE]:
        return Problem("has answers, and no ids or questions", in_order, table.path)
    fix = f"Pass --map id=PATH or --map question=PATH. {in_order} The file has {some(table.paths, 20)}."
    return Problem("no row has an id or a question", fix, table.path)
