"""Maps the rows of a system's file, as it is, to typed predictions for a benchmark's items, for entries and probes.

A kind of file (JSON, CSV, Parquet, a workbook) becomes rows in `read_table` of files/tables.py, so a new format goes
there, and its suffix into `SUFFIXES` of files/records.py. From here, columns.py finds the columns of ids and output,
run_rows.py divides the rows among the runs, and matcher.py finds each row's item. predictions.py then checks the
result against the task.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field
from pydantic.fields import FieldInfo

from proofboard.board.benchmark import Benchmark, natural_order
from proofboard.board.layout import Board
from proofboard.board.rows import Prediction, Rows, first_spellings, typed_rows
from proofboard.board.settings import Reading
from proofboard.board.submission import SUBMISSION, visible_paths
from proofboard.files.harness_logs.swe_bench import report_rows
from proofboard.files.json_shapes import VALUE
from proofboard.files.mapping import ABSENT, QUESTION_NAMES, checked_mapping, columns_of, follow, map_row
from proofboard.files.records import SUFFIXES, SourceRow, format_of
from proofboard.files.tables import Table, read_table
from proofboard.problems import Fault, InputError, Problem, command, quoted, some
from proofboard.score import matching, run_rows
from proofboard.score.columns import POSITIONS, Columns, known_names, output_field, takes_list
from proofboard.score.costs import COST, Costs, cost_column, cost_notes, cost_of
from proofboard.score.matcher import QUESTION, Matcher
from proofboard.score.run_rows import RUN
from proofboard.score.sources import by_source, files_named_after, sources_of
from proofboard.score.steps.reading import STEPS, Step, Trails, step_notes, trails_of
from proofboard.tasks.thoughts import without_thoughts

PredictionT = TypeVar("PredictionT", bound=Prediction)
_Repeats = Callable[[Table], run_rows.Repeats]
_ABOUT_RUN = re.compile(r"(\w+[-_])?(config|args|hparams|metadata|metrics|summary)\.json$", re.IGNORECASE)
"""The files that programs leave beside their output, and that say how a run was made or went."""
_GOLD_NAMES = ("gold", "gold_answer", "gold_label", "ground_truth", "answer", "label")
_GOLD_LIST_NAMES = ("answers", "references", "target", "reference")


@dataclass(frozen=True)
class ParsedFile:
    """The typed rows of a system's file, with how they were read."""

    runs: Sequence[Rows[Any]]
    """For each run, the rows of the benchmark's items, and no others."""
    summary: str = ""
    """Which fields were read, and how rows found their items."""
    is_ours: bool = False
    """Whether it has our names for its fields and no others, so that there is nothing to say of how it was read."""
    notes: Sequence[Problem] = ()
    refuse_rivals: Callable[[], None] = lambda: None
    """Refuses the file if another column could be the output. Call it on finding that what was read is the gold."""
    gold_copies: Mapping[str, Any] = field(default_factory=dict)
    """What each item's row has in an unread column that is named like the gold."""
    by_position: bool = False
    costs: Costs = ()
    trails: Trails = ()
    copies_by_line: Sequence[tuple[str, SourceRow, Any]] = ()
    """For each row that only its line gave an item: that item, the row, and its copy of the gold."""

    @cached_property
    def rows(self) -> Rows[Any]:
        """The rows of all runs together. With several runs, a row's key is its id with its run."""
        if len(self.runs) == 1:
            return self.runs[0]
        every = Rows[Any](self.runs[0].path)
        for number, run in enumerate(self.runs, 1):
            every.by_id.update({f"{key} (run {number})": row for key, row in run.by_id.items()})
            every.sources.update({f"{key} (run {number})": source for key, source in run.sources.items()})
            every.problems.extend(run.problems)
        return every


@dataclass
class Reader:
    """Reads files of predictions for one benchmark: `table` gives a file's rows, and `read` maps them to items."""

    board: Board
    benchmark: Benchmark
    model: type[Prediction]
    given: Reading = field(default_factory=Reading)
    """How the command line says to read the file."""
    is_label: Callable[[str], bool] = lambda text: False
    closed_book: bool = False
    accepted: bool = False
    """Whether the board already holds the file. Each field is then read under its first name there, with no doubt."""

    @property
    def runs(self) -> int:
        """How many runs a file must bring. A probe has one, whatever the benchmark takes of its entries."""
        return 1 if self.closed_book else self.benchmark.settings.runs

    def table(self, *files: Path) -> Table:
        """The rows of some files, or of a folder's files, as one table. They may be its parts or its runs.

        If some are named after the benchmark's sources, or in each run's folder after itself, the others are left out.
        """
        stored = self.benchmark.settings.predictions
        paths = [*self.given.map.values(), *stored.map.values(), self.given.rows, stored.rows]
        known = [*known_names(self.model), *QUESTION_NAMES, *(name for each in paths for name in columns_of(each))]
        known = [name for name in known if name]

        def part(file: Path) -> Table:
            takes_report = output_field(self.model) == "score" and not (self.given.rows or self.given.map)
            if takes_report and (report := report_rows(file, self.benchmark.items)):
                return Table(report)
            if stored.rows and not self.given.rows:
                try:
                    return read_table(file, known, stored.rows, all_columns=True)
                except InputError as error:
                    # What `submit` writes, for one, has its rows at the top.
                    if error.problems[0].field != "--rows":
                        raise
            return read_table(file, known, self.given.rows or None, all_columns=True)

        every = files_in(files)
        named = [file for file in files_named_after(every, self.benchmark) if file not in files]
        own = sources_of(every, self.benchmark) or (named if len(named) >= self.runs else [])
        left_out = [file for file in every if own and file not in own]
        parts = [part(file) for file in every if file not in left_out]
        rows, problems = [row for each in parts for row in each.rows], [p for each in parts for p in each.problems]
        return Table(rows, problems, parts[0].form, left_out)

    def read(self, table: Table, path: Path) -> ParsedFile:
        """Matches the table's rows to items, and types their fields. Problems of single rows are left in the result."""
        paths, match = self._paths(table)
        explicit = dict(paths)
        question = paths.pop(QUESTION, None) if QUESTION not in self.model.model_fields else None
        key = paths.pop("id", None)
        matcher = Matcher(self.board, self.benchmark, self.model, self.given, self.closed_book, self.accepted)
        match_rows = partial(matcher.match, key=key, question=question, match=match)
        repeats = partial(self._repeats, key=key, question=question)
        run, cost = self._run_and_cost(table, paths)
        steps = self._step_paths(table, paths)
        is_ours, tables, divided = self._is_ours(table), [table], ""
        if self.runs > 1:
            tables, divided = self._run_tables(table, paths, run, cost, repeats, path)
            table = replace(table, rows=[row for each in tables for row in each.rows])
        try:
            matched = [match_rows(tables[0])]
        except InputError:
            self._refuse_several_runs(table, run, match_rows, repeats)
            raise
        # What keeps the first run's rows from their items would be said again for every other.
        if not matched[0].problems:
            matched += map(match_rows, tables[1:])
        columns = Columns(table, self.model, self.is_label)
        paths = self._field_paths(columns, paths)
        notes = [*columns.notes(paths), *self._tidy_cells(table, paths)]
        matched[0].problems[:0] = table.problems
        runs = [self._typed_run(matches, paths, path) for matches in matched]
        if runs[0].problems:
            self._refuse_several_runs(table, run, match_rows, repeats)
        if len(runs) > 1 and not any(each.problems for each in runs):
            self._refuse_parts(runs, path)
        costs = [_costs(matches, cost, rows) for matches, rows in zip(matched, runs, strict=True)]
        if cost:
            notes += cost_notes(costs, sum(len(each.by_id) for each in runs), cost, path)
            paths.setdefault(COST, cost)
        unread: dict[str, Fault] = {}
        trails = [trails_of(matches.rows, steps, unread) for matches in matched]
        if steps:
            notes += step_notes(trails, unread, next(iter(steps.values())), path)
        if any(trails):
            paths |= steps
        read = " and ".join(_describe_field(name, path, table) for name, path in paths.items())
        extra = sum(len(matches.extra) for matches in matched)
        dropped = f" Left out {extra:,} rows of other items." if extra else ""
        if table.left_out:
            names = list(dict.fromkeys(file.name for file in table.left_out))
            dropped += f" Left out {some(names, 20)}, as {self.benchmark.reference} has no such source."
        summary = f"Read {read}, and matched rows {matched[0].how}.{divided}{dropped}"
        by_position = any(matches.by_position for matches in matched)
        result = ParsedFile(runs, summary, is_ours, notes, by_position=by_position, costs=costs, trails=trails)
        if run and self.runs > 1:
            paths[RUN] = run
        output = output_field(self.model)
        if self.accepted or output not in paths:
            return result
        golds = [table.names[name] for name in _GOLD_NAMES if table.names.get(name, paths[output]) != paths[output]]
        if golds:
            copies = dict(zip(table.rows, table.column(golds[0]), strict=True))
            result = replace(result, gold_copies={key: copies[row] for each in matched for key, row in each.rows})
        if copied := [*golds, *self._gold_lists(table, paths)]:
            lined = [pair for each in matched for pair in each.by_line]
            values = Table([row for _, row in lined]).column(copied[0])
            result = replace(result, copies_by_line=[(*pair, each) for pair, each in zip(lined, values, strict=True)])
        if output in explicit:
            return result
        may_be_gold = columns.is_plain(paths[output]) and not golds
        # Such a file is often the data file with one more column. And a team has no sealed gold to compare it with.
        repeats_items = may_be_gold and table.names.keys() & {QUESTION, "claim"}
        if may_be_gold and self.benchmark.seal:
            columns.refuse_rivals(paths, "all")
        elif repeats_items:
            columns.refuse_rivals(paths, "texts")
        else:
            columns.refuse_rivals(paths, "named")
        return replace(result, refuse_rivals=partial(columns.refuse_rivals, paths, "all"))

    @staticmethod
    def _gold_lists(table: Table, read: Mapping[str, str]) -> list[str]:
        columns = (table.names[name] for name in _GOLD_LIST_NAMES if name in table.names)
        return [column for column in columns if column not in read.values()]

    def _field_paths(self, columns: Columns, mapped: Mapping[str, str]) -> dict[str, str]:
        """The path of each of the task's fields that the file has: as it is `mapped`, or else by its usual names."""
        table = columns.table
        if self.accepted:
            spelled = first_spellings(self.model, table.names)
            return {k: table.names[v] for k, v in spelled.items() if v in table.names and k != "id"}
        mapped_fields = {target.partition(".")[0] for target in mapped}
        insists = output_field(self.model) in self.benchmark.settings.predictions.map and not self._is_ours(table)
        return {k: v for k, v in mapped.items() if v} | columns.fields(mapped_fields, may_be_plain=not insists)

    def _typed_run(self, matches: matching.Matches, paths: Mapping[str, str], path: Path) -> Rows[Any]:
        """One run's matched rows as the task's predictions, with the problems of those that are not."""
        problems = list(matches.problems)
        if self.runs > 1 and (doubled := run_rows.doubled_problem(matches.rows)):
            return Rows(path, problems=[*problems, doubled])
        rows = typed_rows(path, self.model, self._records(matches, paths, problems), (), paths)
        rows.problems.extend(problems)
        return rows

    def _run_and_cost(self, table: Table, paths: dict[str, str]) -> tuple[str | None, str | None]:
        """The paths of a row's run and of its cost, which it takes out of the mapped `paths`.

        A column that the task reads, or that is mapped to something else, is neither.
        """
        own = self.model.model_fields
        run, cost = (None if name in own else paths.pop(name, None) for name in (RUN, COST))
        spellings = (name for names in self.model.spellings.values() for name in names)
        taken = {*own, *spellings, *(path.casefold() for path in paths.values())}
        if run is None:
            run = run_rows.run_column(table, taken, self.runs)
        if cost is None and not self.closed_book and COST not in own:
            cost = cost_column(table, taken)
        return run, cost

    def _step_paths(self, table: Table, paths: dict[str, str]) -> dict[str, str]:
        """The paths of a row's steps, which it takes out of the mapped `paths`. A task may have its own `steps`."""
        if STEPS in self.model.model_fields:
            return {}
        mapped = {target: paths.pop(target) for target in list(paths) if target.partition(".")[0] == STEPS}
        if not mapped and STEPS in table.names and table.names[STEPS] not in paths.values():
            mapped[STEPS] = table.names[STEPS]
        return {target: path for target, path in mapped.items() if path and not self.closed_book}

    def _run_tables(
        self, table: Table, mapped: Mapping[str, str], run: str | None, cost: str | None, repeats: _Repeats, path: Path
    ) -> tuple[list[Table], str]:
        """The rows of each run, and a sentence on how they were told apart. Refuses any other number of runs."""
        if run:
            labelled = run_rows.by_column(table, run)
            run_rows.check_labels(labelled, run, self.benchmark, path)
            return list(labelled.values()), f" Took {self.runs} runs from {quoted(run)}."
        files, output = self._by_file(table), output_field(self.model)
        has_sources = bool(by_source(table, self.benchmark))
        if output and not takes_list(self.model, output):
            paths = self._field_paths(Columns(table, self.model, self.is_label, takes_lists=True), mapped)
            column = paths.pop(output, None)
            if column and (answers := run_rows.lists_in(table, column, may_be_text=len(files) != self.runs)):
                lists = {column: answers}
                for target, other in paths.items():
                    may_be_split = target in self.model.model_fields and not takes_list(self.model, target)
                    lists[other] = run_rows.lists_beside(table, other, answers, target, may_be_split)
                tables = run_rows.by_list(table, lists, cost, self.benchmark)
                return tables, f" Took {self.runs} runs from the lists."
        usual = run_rows.usual_count(repeats(files[0]))
        if len(files) == self.runs and usual != self.runs:
            return files, f" Took {self.runs} runs, one from each {'folder' if has_sources else 'file'}."
        if usual > 1:
            tables = run_rows.by_repeat(table, repeats(table), self.benchmark)
            return tables, f" Took {self.runs} runs from the order of each item's rows."
        unit = "folders" if has_sources else "files"
        has = f"has {len(files):,} {unit} with no `run` field" if len(files) > 1 else "has no `run` field"
        problem = run_rows.count_problem(has, len(files), self.benchmark, path)
        first = table.rows[0].values
        if output and (named := [k for k, v in first.items() if isinstance(v, list) and len(v) == self.runs]):
            options = " or ".join(command("--map", f"{output}={name}") for name in named[:3])
            problem = replace(problem, fix=f"If a list holds the runs, name it with {options}. {problem.fix}")
        raise InputError(*table.problems, problem)

    def _by_file(self, table: Table) -> list[Table]:
        """The rows of each file or, where the files are the benchmark's sources, of each folder."""
        sources = by_source(table, self.benchmark)
        return run_rows.by_file(table, whole_folders=bool(sources))

    def _repeats(self, table: Table, key: str | None, question: str | None) -> run_rows.Repeats:
        """The rows that share each id, or else each question, within their source."""
        repeats: run_rows.Repeats = []
        if self.given.match == "line":
            return repeats
        for part in by_source(table, self.benchmark).values() or [table]:
            asked = question or next((part.names[name] for name in QUESTION_NAMES if name in part.names), None)
            column = key or asked
            if key is None and self.given.match != QUESTION:
                found, fits = Columns(part, self.model).id_column(self.benchmark.items)
                if found and (fits or not asked or found.casefold() not in POSITIONS):
                    column = found
            if column:
                repeats += run_rows.repeats_in(part, column)
        return repeats

    def _refuse_parts(self, runs: Sequence[Rows[Any]], path: Path) -> None:
        """Refuses what only seems to be several runs, since no item is in two of them."""
        if len({key for run in runs for key in run.by_id}) == sum(len(run.by_id) for run in runs):
            raise InputError(run_rows.count_problem("answers no item more than once", 1, self.benchmark, path))

    def _refuse_several_runs(
        self, table: Table, run: str | None, match_rows: Callable[[Table], matching.Matches], repeats: _Repeats
    ) -> None:
        """Names the cause if a file that could not be read as one run holds several."""
        if self.runs > 1:
            return
        tables = list(run_rows.by_column(table, run).values()) if run else self._by_file(table)
        count, first, second = len(tables), set[str](), set[str]()
        has = f"has {count:,} runs in {quoted(run)}" if run else f"is one of {count:,} runs"
        with suppress(InputError):
            if count > 1:
                first, second = ({key for key, _ in match_rows(each).rows} for each in tables[:2])
            elif len(shared := repeats(table)) > 1 and min(len(rows) for _, rows in shared) > 1:
                count = run_rows.usual_count(shared)
                has = f"has {count:,} rows for each item"
        if count > len(tables) or 2 * len(first & second) > len(first | second):
            if self.closed_book:
                raise InputError(Problem(f"{has}, and a probe is one run", "Give only the first.", table.path))
            raise InputError(run_rows.count_problem(has, count, self.benchmark, table.path))

    def _is_ours(self, table: Table) -> bool:
        """Whether a table has our own names and no others, as `submit` writes it. No stored mapping applies then."""
        ours = {*self.model.model_fields, COST, STEPS}
        if self.runs > 1:
            ours.add(RUN)
        return "id" in table.names and table.names.keys() <= ours

    def _paths(self, table: Table) -> tuple[dict[str, str], str | None]:
        """The path of each field, from the command line or else the version's settings, and the way of matching."""
        stored = Reading() if self._is_ours(table) else self.benchmark.settings.predictions
        fields = {QUESTION: Field(), **self.model.model_fields}
        fields |= {name: Field() for name in (RUN, COST) if name not in fields}
        fields.setdefault(STEPS, FieldInfo.from_annotation(list[Step]))
        given = checked_mapping(self.given.map.items(), fields, "predictions")
        for target, path in given.items():
            if path:
                table.require(path, f"--map {target}")
        wholes = {target.partition(".")[0] for target in given}
        usable = {}
        for target, path in stored.map.items():
            name = target.partition(".")[0]
            if name in fields and name not in wholes and (not path or table.has(path)):
                usable[target] = path
        stored_match = None if given.get("id") else stored.match
        return usable | given, self.given.match or stored_match

    def _tidy_cells(self, table: Table, paths: Mapping[str, str]) -> Iterator[Problem]:
        """Gives a table's cells the values that they would have in JSON, and yields notes on that.

        Where NA may be an answer, it stays one.
        """
        if self.accepted or not table.has_cells:
            return
        output = output_field(self.model)
        for name, path in paths.items():
            may_be_text = name == output and (name == "answer" or self.is_label("NA"))
            count = table.drop_na(path) if table.form == "quoted cells" or not may_be_text else 0
            if count:
                message = f"NA is read as no value, as R writes it ({count:,} in the file)"
                yield Problem(message, "Put it in quotes where it is text.", table.path, None, path)
            if name == "answer":
                table.restore_whole_numbers(path)

    def _records(
        self, matches: matching.Matches, paths: Mapping[str, str], problems: list[Problem]
    ) -> Iterator[SourceRow]:
        """Yields each matched row with its fields mapped and its item's id. Faults are added to `problems`."""
        columns, has_parts = set(paths.values()), any("." in target for target in paths)
        for key, row in matches.rows:
            if self.runs > 1 and any(row.values.get(path) is ABSENT for path in columns):
                # The row's list of answers ends before this run.
                continue
            faults: list[Fault] = []
            if not has_parts and columns <= row.values.keys():
                values = {target: row.values[path] for target, path in paths.items()}
            else:
                values = map_row(paths, partial(value_at, row, paths), faults)
            samples = values.get("answer")
            if isinstance(samples, list) and len(samples) == 1:
                values["answer"] = samples[0]
            if faults:
                problems += [row.problem(Fault(f.message, f.fix, paths.get(f.field or ""))) for f in faults]
            else:
                values["id"] = key
                yield SourceRow(values, row.path, row.line, row.number)


def _costs(matches: matching.Matches, column: str | None, rows: Rows[Any]) -> dict[str, float]:
    """The cost of each of the typed `rows` that has one."""
    if not column:
        return {}
    given = zip(matches.rows, Table([row for _, row in matches.rows]).column(column), strict=True)
    return {key: cost for (key, _), value in given if key in rows.by_id and (cost := cost_of(value)) is not None}


def value_at(row: SourceRow, paths: Mapping[str, str], target: str) -> Any:
    """A row's value for the field `target`. A null on the path, as in the reply to a failed request, gives a null."""
    value = follow(row.values, paths[target])
    is_null = value is ABSENT and any(follow(row.values, start) is None for start in columns_of(paths[target]))
    return None if is_null else value


def files_in(paths: Sequence[Path]) -> list[Path]:
    """The files that were named, with each folder's files in its place. Refuses a file that is named twice."""
    files = [file for path in paths for file in (_parts_of(path) if path.is_dir() else [path])]
    if len(paths) > 1:
        files = [file for file in files if not _ABOUT_RUN.match(file.name)] or files
        seen = set()
        for file in files:
            if file.resolve() in seen:
                raise InputError(Problem("is named twice", "Give each run once.", file))
            seen.add(file.resolve())
    return files


def _parts_of(folder: Path) -> list[Path]:
    """The files in a folder that together are one file of predictions, in natural order."""
    if (folder / SUBMISSION).exists():
        raise InputError(Problem("is an entry's folder", "Name its file of predictions.", folder))
    data = (path for path in visible_paths(folder) if format_of(path) in SUFFIXES and not _ABOUT_RUN.match(path.name))
    parts = sorted(data, key=lambda path: natural_order(path.name))
    if not parts:
        fix = "Name a file, or a folder of its parts. For runs in folders of their own, name each, with --name."
        raise InputError(Problem("holds no file of predictions", fix, folder))
    return parts


def row_without_thoughts(row: PredictionT, benchmark: Benchmark) -> PredictionT:
    """The row without a model's thoughts, unless the benchmark scores them."""
    if benchmark.settings.predictions.keep_thoughts:
        return row
    for name, value in vars(row).items():
        if name != "id" and isinstance(value, str) and (answer := without_thoughts(value)) is not value:
            row = row.model_copy(update={name: answer})
    return row


def _describe_field(field: str, path: str, table: Table) -> str:
    passed_over = field in table.names and table.names[field] != path and not path.startswith(f"{field}[")
    column = "the values" if path == VALUE else quoted(path)
    return f"{field} from {column} (not {quoted(field)})" if passed_over else f"{field} from {column}"
