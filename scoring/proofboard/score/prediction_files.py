"""A system's file, as it is, made into typed rows for a benchmark's items. Entries and probes are read here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field

from proofboard.board.benchmark import Benchmark, natural_order
from proofboard.board.layout import Board
from proofboard.board.rows import Prediction, Rows, first_spellings, typed_rows
from proofboard.board.settings import Reading
from proofboard.board.submission import SUBMISSION, visible
from proofboard.files.json_shapes import KEY, VALUE
from proofboard.files.mapping import ABSENT, QUESTION_NAMES, checked_mapping, columns_of, follow, mapped
from proofboard.files.records import SUFFIXES, SourceRow, format_of
from proofboard.files.tables import Table, read_table
from proofboard.problems import Fault, InputError, Problem, quoted, refuse, some
from proofboard.score import matching
from proofboard.score.columns import POSITIONS, Columns, id_texts, known_names, output_field
from proofboard.tasks.thoughts import without_thoughts

PredictionT = TypeVar("PredictionT", bound=Prediction)
_QUESTION = "question"
_GOLD_NAMES = ("gold", "gold_answer", "gold_label", "ground_truth", "answer", "label")


@dataclass(frozen=True)
class Read:
    rows: Rows[Any]
    """Of the benchmark's items only."""
    summary: str = ""
    """Which fields were read, and how rows found their items."""
    is_ours: bool = False
    """It has our names for its fields and no others, so that there is nothing to say of how it was read."""
    notes: Sequence[Problem] = ()
    refuse_rivals: Callable[[], None] = lambda: None
    """For a caller who finds that what was read is the gold. It refuses the file if another column could be meant."""
    gold_copies: Mapping[str, Any] = field(default_factory=dict)
    """What each item's row has in an unread column that is named like the gold."""
    by_position: bool = False


@dataclass
class Reader:
    board: Board
    benchmark: Benchmark
    model: type[Prediction]
    given: Reading = field(default_factory=Reading)
    """From the command line."""
    is_label: Callable[[str], bool] = lambda text: False
    closed_book: bool = False
    accepted: bool = False
    """The board holds the file from a time when the first name of a field that it had was read, with no doubt."""

    def table(self, path: Path) -> Table:
        """A folder is one file in parts."""
        stored = self.benchmark.settings.predictions
        paths = [*self.given.map.values(), *stored.map.values(), self.given.rows, stored.rows]
        known = [*known_names(self.model), *QUESTION_NAMES, *(name for each in paths for name in columns_of(each))]
        known = [name for name in known if name]

        def part(file: Path) -> Table:
            if stored.rows and not self.given.rows:
                try:
                    return read_table(file, known, stored.rows, all_columns=True)
                except InputError as error:
                    # What `submit` writes, for one, has its rows at the top.
                    if error.problems[0].field != "--rows":
                        raise
            return read_table(file, known, self.given.rows or None, all_columns=True)

        if not path.is_dir():
            return part(path)
        parts = [part(file) for file in parts_of(path)]
        rows, problems = [row for each in parts for row in each.rows], [p for each in parts for p in each.problems]
        return Table(rows, problems, parts[0].form)

    def read(self, table: Table, path: Path) -> Read:
        columns = Columns(table, self.model, self.is_label)
        paths, match = self._paths(table)
        explicit = dict(paths)
        question = paths.pop(_QUESTION, None) if _QUESTION not in self.model.model_fields else None
        found = self._matched(table, columns, paths.pop("id", None), question, match)
        if self.accepted:
            paths = {k: table.names[v] for k, v in first_spellings(self.model, table.names).items() if v in table.names}
            paths.pop("id", None)
        else:
            mapped_fields = {target.partition(".")[0] for target in paths}
            insists = output_field(self.model) in self.benchmark.settings.predictions.map and not self._is_ours(table)
            paths = {k: v for k, v in paths.items() if v} | columns.fields(mapped_fields, may_be_plain=not insists)
        notes = [*columns.notes(paths), *self._tidied(table, paths)]
        problems = [*table.problems, *found.problems]
        rows = typed_rows(path, self.model, self._records(found, paths, problems), (), paths)
        rows.problems.extend(problems)
        read = " and ".join(_described(name, path, table) for name, path in paths.items())
        dropped = f" Left out {len(found.extra):,} rows of other items." * bool(found.extra)
        summary = f"Read {read}, and matched rows {found.how}.{dropped}"
        result = Read(rows, summary, self._is_ours(table), notes, by_position=found.by_position)
        if self.accepted or (output := output_field(self.model)) not in paths:
            return result
        golds = [table.names[name] for name in _GOLD_NAMES if table.names.get(name, paths[output]) != paths[output]]
        if golds:
            copies = dict(zip(table.rows, table.column(golds[0]), strict=True))
            result = replace(result, gold_copies={key: copies[row] for key, row in found.rows})
        if output in explicit:
            return result
        may_be_gold = columns.is_plain(paths[output]) and not golds
        # Such a file is often the data file with one more column. And a team has no sealed gold to compare it with.
        is_copy = may_be_gold and table.names.keys() & {_QUESTION, "claim"}
        columns.refuse_rivals(paths, "all" if may_be_gold and self.benchmark.seal else "texts" if is_copy else "named")
        return replace(result, refuse_rivals=partial(columns.refuse_rivals, paths, "all"))

    def _is_ours(self, table: Table) -> bool:
        """Whether it has our own names and no others, as what `submit` writes has. No stored mapping is for that."""
        return "id" in table.names and table.names.keys() <= self.model.model_fields.keys()

    def _paths(self, table: Table) -> tuple[dict[str, str], str | None]:
        """The mapping that is given or stored, and the way of matching."""
        stored = Reading() if self._is_ours(table) else self.benchmark.settings.predictions
        fields = {_QUESTION: Field(), **self.model.model_fields}
        given = checked_mapping(self.given.map.items(), fields, "predictions")
        for target, path in given.items():
            if path:
                table.require(path, f"--map {target}")
        wholes = {target.partition(".")[0] for target in given}
        usable = {
            target: path
            for target, path in stored.map.items()
            if (name := target.partition(".")[0]) in fields and name not in wholes and (not path or table.has(path))
        }
        return usable | given, self.given.match or (None if given.get("id") else stored.match)

    def _matched(
        self, table: Table, columns: Columns, key: str | None, question: str | None, match: str | None
    ) -> matching.Matched:
        """`key` and `question` are the mapped paths: None if there is none, and empty if none is to be read."""
        benchmark, names = self.benchmark, table.names
        known = {*benchmark.items, *benchmark.settings.exclude}
        is_copy = bool(question) or bool(names.keys() & {_QUESTION, "claim"})
        if question is None:
            question = next((names[name] for name in QUESTION_NAMES if name in names), None)
        fits, may_count = bool(key), not (key or self.given.match or self.accepted)
        if self.accepted and (spelled := first_spellings(self.model, names)["id"]) in names:
            key, fits = names[spelled], True
        elif key is None and match != _QUESTION and not (match == "line" and self.given.match):
            key, fits = columns.id_column(known)
        if key == KEY and not (fits or question) and self._are_ours(table.texts(KEY)):
            key, question = None, KEY
        questions = table.texts(question) if question else []
        if match is None or (
            match == "line" and not self.given.match and fits and str(key).casefold() not in POSITIONS
        ):
            is_weak = not fits or key == KEY
            match = _QUESTION if question and (not key or (is_weak and self._are_ours(questions))) else "id"
        if match == "line":
            found = replace(matching.by_line(table.rows, benchmark), by_position=not self.given.match)
        elif match == _QUESTION and question:
            found = matching.by_question(table.rows, questions, benchmark, self.closed_book)
            found.how = f"by the question in {_named(question)}"
        elif match == "id" and key:
            found = matching.by_id(table.rows, ids := id_texts(table, key, known), benchmark)
            found.how = f"by the id in {_named(key)}"
            if may_count and key.casefold() in POSITIONS and ids == list(map(str, range(len(ids)))):
                # Prompts that differ from row to row should hold the questions.
                found.by_position, is_copy = True, is_copy or 2 * len(set(questions)) > len(ids)
                if not is_copy:
                    matching.refuse_other_order(ids, benchmark, _named(key), table.path)
        else:
            raise InputError(*table.problems, _unmatched(table, match))
        if question and (is_copy or not self.accepted) and match != _QUESTION:
            copies, most = dict(zip(table.rows, questions, strict=True)), is_copy and not self.accepted
            found.problems += matching.question_problems(found, copies, benchmark, most)
        found.problems += self._extra_problems(found, by_id=match == "id") if found.extra else ()
        return found

    def _extra_problems(self, found: matching.Matched, by_id: bool) -> list[Problem]:
        benchmark = self.benchmark
        shifted = list(matching.shift_problems(found, benchmark)) if by_id else []
        if shifted or (found.rows and (self.given.ignore_extra or benchmark.settings.predictions.ignore_extra)):
            return shifted
        return [
            matching.unknown_ids(found, self.board, benchmark)
            if by_id
            else matching.unknown_questions(found, benchmark)
        ]

    def _are_ours(self, questions: Sequence[str]) -> bool:
        return matching.asked_share(questions, self.benchmark) > 0.5

    def _tidied(self, table: Table, paths: Mapping[str, str]) -> Iterator[Problem]:
        """Gives cells the values that they would have in JSON. Where NA may be an answer, it stays one."""
        output = output_field(self.model)
        for name, path in paths.items() if table.has_cells and not self.accepted else ():
            may_be_text = name == output and (name == "answer" or self.is_label("NA"))
            if (table.form == "quoted cells" or not may_be_text) and (count := table.drop_na(path)):
                message = f"NA is read as no value, as R writes it ({count:,} in the file)"
                yield Problem(message, "Put it in quotes where it is text.", table.path, None, path)
            if name == "answer":
                table.restore_whole_numbers(path)

    def _records(
        self, found: matching.Matched, paths: Mapping[str, str], problems: list[Problem]
    ) -> Iterator[SourceRow]:
        for key, row in found.rows:
            faults: list[Fault] = []
            values = mapped(paths, partial(value_at, row, paths), faults)
            if isinstance(samples := values.get("answer"), list) and len(samples) == 1:
                values["answer"] = samples[0]
            if faults:
                problems += [row.problem(Fault(f.message, f.fix, paths.get(f.field or ""))) for f in faults]
            else:
                yield SourceRow(values | {"id": key}, row.path, row.line, row.number)


def value_at(row: SourceRow, paths: Mapping[str, str], target: str) -> Any:
    """A null on the way, as in the reply to a request that failed, is a null."""
    found = follow(row.values, paths[target])
    is_null = found is ABSENT and any(follow(row.values, start) is None for start in columns_of(paths[target]))
    return None if is_null else found


def parts_of(folder: Path) -> list[Path]:
    if (folder / SUBMISSION).exists():
        raise InputError(Problem("is an entry's folder", "Name its file of predictions.", folder))
    parts = sorted(
        (path for path in visible(folder) if format_of(path) in SUFFIXES), key=lambda p: natural_order(p.name)
    )
    refuse([] if parts else [Problem("holds no file of predictions", "Name a file, or a folder of its parts.", folder)])
    return parts


def thoughtless(row: PredictionT, benchmark: Benchmark) -> PredictionT:
    """The row without a model's thoughts, unless the benchmark scores them."""
    if benchmark.settings.predictions.keep_thoughts:
        return row
    texts = {name: value for name, value in vars(row).items() if isinstance(value, str) and name != "id"}
    changed = {name: answer for name, text in texts.items() if (answer := without_thoughts(text)) != text}
    return row.model_copy(update=changed) if changed else row


def _described(field: str, path: str, table: Table) -> str:
    passed_over = field in table.names and table.names[field] != path and not path.startswith(f"{field}[")
    return f"{field} from {'the values' if path == VALUE else quoted(path)}" + f" (not {quoted(field)})" * passed_over


def _named(path: str) -> str:
    return "the keys" if path == KEY else quoted(path)


def _unmatched(table: Table, match: str | None) -> Problem:
    if match == _QUESTION:
        return Problem("no row has a question", "Pass --map question=PATH, or --match id.", table.path)
    in_order = "If its rows are in the order of the items, pass --match line."
    if list(table.names) == [VALUE]:
        return Problem("has answers, and no ids or questions", in_order, table.path)
    fix = f"Pass --map id=PATH or --map question=PATH. {in_order} The file has {some(table.paths, 20)}."
    return Problem("no row has an id or a question", fix, table.path)
