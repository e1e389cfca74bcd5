"""Divides the rows of a system's file among its runs: by a column, by lists, by file, or by their order.

prediction_files.py then matches each run's rows to the items.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import Benchmark, natural_order
from proofboard.files import limits
from proofboard.files.cells import parse_cell
from proofboard.files.mapping import ABSENT, is_blank
from proofboard.files.records import TOO_MANY_ROWS, SourceRow
from proofboard.files.tables import Table
from proofboard.problems import Fault, InputError, Problem, command, quoted, some
from proofboard.score.columns import id_texts
from proofboard.score.costs import cost_of

RUN = "run"
RUN_NAMES = (
    *(RUN, "run_id", "run_idx", "run_index", "trial", "trial_id", "epoch", "sample", "sample_idx", "sample_index"),
    *("repeat", "repetition", "attempt", "rollout", "completion_id", "seed"),
)
HOW_TO_GIVE = "Give each row a `run` field, each item a list of answers, or one file a run, with --name or in a folder."

Lists = list[list[Any]]
"""For each row, its value in each run."""
Repeats = list[tuple[str, list[SourceRow]]]
"""Each id or question of a file, with the rows that have it."""


def run_column(table: Table, taken: Collection[str], count: int) -> str | None:
    """The column that tells the runs apart, if one with a usual name does. `taken` are names that mean something else.

    One that has `count` values is preferred, and two such must agree.
    """
    groups = {}
    for name in RUN_NAMES:
        if name in table.names and name not in taken:
            groups[table.names[name]] = _positions(id_texts(table, table.names[name], ()))
    # A column with another value in nearly every row is an id or a text.
    most = max(count, len(table.rows) // 2)
    varying = {name: each for name, each in groups.items() if 1 < len(each) <= most}
    fitting = [name for name, each in varying.items() if len(each) == count]
    if table.names.get(RUN) in varying or not fitting:
        return next(iter(varying), None)
    if any(list(varying[name].values()) != list(varying[fitting[0]].values()) for name in fitting):
        options = " or ".join(command("--map", f"{RUN}={name}") for name in fitting)
        message = f"{' and '.join(map(quoted, fitting))} could each be the run, and they differ"
        raise InputError(Problem(message, f"Say which with {options}.", table.path))
    return fitting[0]


def by_column(table: Table, column: str) -> dict[str, Table]:
    """The rows of each run, by what the column calls it, in natural order."""
    groups = _positions(id_texts(table, column, ()))
    labels = sorted(groups, key=natural_order)
    return {label: replace(table, rows=[table.rows[at] for at in groups[label]]) for label in labels}


def repeats_in(table: Table, column: str) -> Repeats:
    return [(key, [table.rows[at] for at in each]) for key, each in _positions(id_texts(table, column, ())).items()]


def usual_count(repeats: Repeats) -> int:
    """The number of rows that most items have."""
    counts = Counter(len(rows) for _, rows in repeats)
    return max(counts, key=counts.__getitem__, default=1)


def by_repeat(table: Table, repeats: Repeats, benchmark: Benchmark) -> list[Table]:
    """The rows of each run, where an item's first row is its first run. Refuses an item with too few or too many."""
    count = benchmark.settings.runs
    if odd := [(key, rows) for key, rows in repeats if len(rows) != count]:
        key, rows = odd[0]
        more = f" ({len(odd):,} such items)" if len(odd) > 1 else ""
        has = f"has {len(rows):,} {'row' if len(rows) == 1 else 'rows'} for {quoted(key)}{more}"
        problem = count_problem(has, len(rows), benchmark, table.path)
        raise InputError(*table.problems, rows[0].problem(Fault(problem.message, problem.fix)))
    return [replace(table, rows=[rows[at] for _, rows in repeats]) for at in range(count)]


def by_file(table: Table, whole_folders: bool) -> list[Table]:
    """The rows of each file, or of each folder, in the order of the files."""
    groups = _positions(str(row.path.parent if whole_folders else row.path) for row in table.rows)
    return [replace(table, rows=[table.rows[at] for at in each]) for each in groups.values()]


def check_labels(runs: Mapping[str, Table], column: str, benchmark: Benchmark, path: Path) -> None:
    """Refuses runs that are not as many as the benchmark takes, or whose numbers show that some were left out."""
    count, labels = benchmark.settings.runs, list(runs)
    if "" in runs:
        raise InputError(runs[""].rows[0].problem(Fault("is empty", "Give every row its run.", column)))
    are_numbers = column.casefold() != "seed" and all(label.isdecimal() and len(label) < 9 for label in labels)
    first = 0 if are_numbers and int(labels[0]) == 0 else 1
    missing = sorted(set(range(first, first + count)) - set(map(int, labels))) if are_numbers else []
    if len(labels) != count:
        problem = count_problem(f"has {_runs(len(labels))} ({some(labels, 12)})", len(labels), benchmark, path)
        if missing and len(labels) < count:
            problem = replace(problem, fix=f"Add run {some(missing)}.")
        fix = problem.fix
        if column.casefold() != RUN:
            fix += f" If {quoted(column)} is not the run, pass --map run="
        raise InputError(replace(problem, fix=fix, field=column))
    if missing:
        message = f"has the runs {some(labels, 12)}, so run {missing[0]} is missing"
        fix = f"Give the first {count} runs that were made, numbered from 0 or from 1."
        raise InputError(Problem(message, fix, path, None, column))


def doubled_problem(matched: Sequence[tuple[str, SourceRow]]) -> Problem | None:
    """The problem of a run that has some item twice, given each row's item. A whole run that is doubled gets one."""
    doubled = {key: at for key, at in _positions(key for key, _ in matched).items() if key and len(at) > 1}
    if not doubled:
        return None
    key, (first, second, *_) = next(iter(doubled.items()))
    others = f", and so are {len(doubled) - 1:,} more items" if len(doubled) > 1 else ""
    message = f"{quoted(key)} is twice in one run, here and on {matched[first][1].place}{others}"
    return matched[second][1].problem(Fault(message, "Keep one row for each item in each run."))


def count_problem(has: str, found: int, benchmark: Benchmark, path: Path) -> Problem:
    """The problem of a file with another number of runs than its benchmark takes. `has` says what it holds."""
    count = benchmark.settings.runs
    message = f"{has}, and {benchmark.reference} takes {_runs(count)} of each item (`runs: {count}`)"
    if count == 1:
        fix = f"Give only the first. To score them all, a maintainer sets `runs: {found}` in benchmark.yaml."
    elif found > count:
        fix = f"Give only the first {count}: every entry brings the same number, so that none picks its best."
    else:
        fix = HOW_TO_GIVE if found == 1 else "Add the rest: every entry brings the same number."
    return Problem(message, fix, path)


def lists_in(table: Table, column: str, may_be_text: bool) -> Lists | None:
    """Each row's list of answers, if the column has lists of several. With `may_be_text`, a cell may spell one."""
    values = list(table.column(column))
    if may_be_text and table.has_cells:
        with suppress(Fault):
            parsed = [parse_cell(each) if isinstance(each, str) and each.startswith("[") else each for each in values]
            if all(isinstance(new, list) or old is None for old, new in zip(values, parsed, strict=True)):
                values = parsed
    if not any(isinstance(each, list) and len(each) > 1 for each in values):
        return None
    longest = max(len(each) for each in values if isinstance(each, list))
    # A null in place of the list is no answer in any run.
    return [each if isinstance(each, list) else [each] * (longest if each is None else 1) for each in values]


def by_list(table: Table, lists: Mapping[str, Lists], cost: str | None, benchmark: Benchmark) -> list[Table]:
    """For each run, the rows with that run's value in place of each list, or `ABSENT` where a list is too short.

    `lists` are by column, with the output's first. A row's `cost` is a list too, or else is shared among its runs.
    """
    output, answers = next(iter(lists.items()))
    count, lengths = benchmark.settings.runs, list(map(len, answers))
    if (longest := max(lengths)) != count:
        problem = count_problem(f"has a list of {longest:,} answers", longest, benchmark, table.path)
        raise InputError(table.rows[lengths.index(longest)].problem(Fault(problem.message, problem.fix, output)))
    if count * len(table.rows) > limits.ROWS or count * sum(len(row.values) for row in table.rows) > limits.VALUES:
        raise InputError(TOO_MANY_ROWS.at(table.path))
    if cost:
        lists = {**lists, cost: list(map(_cost_of_runs, table.column(cost), lengths))}
    runs = [replace(table, rows=[]) for _ in range(count)]
    for position, (row, length) in enumerate(zip(table.rows, lengths, strict=True)):
        for at, run in enumerate(runs):
            own = {column: each[position][at] for column, each in lists.items()} if at < length else {output: ABSENT}
            run.rows.append(SourceRow(row.values | own, row.path, row.line, row.number))
    return runs


def lists_beside(table: Table, column: str, answers: Lists, field: str, may_be_split: bool) -> Lists:
    """Another field's value for each run, beside lists of `answers`. Refuses one that has not one for each."""
    values = list(table.column(column))
    if all(is_blank(value) or value == [] for value in values):
        return [[value] * len(own) for value, own in zip(values, answers, strict=True)]
    lists = lists_in(table, column, may_be_text=True) if may_be_split else None
    if lists is None or list(map(len, lists)) != list(map(len, answers)):
        message = "stands beside a list of runs, and nothing says which of them it belongs to"
        fix = f"Give a row for each run, with a `run` field. To leave it out, pass {command('--map', field + '=')}"
        raise InputError(Problem(message, fix, table.path, None, column))
    return lists


def _cost_of_runs(value: Any, count: int) -> list[Any]:
    if isinstance(value, list) and len(value) == count:
        return value
    total = cost_of(value)
    return [None if total is None else total / count for _ in range(count)]


def _positions(labels: Iterable[str]) -> dict[str, list[int]]:
    """The positions at which each label stands, with the labels in the order in which they first occur."""
    groups: dict[str, list[int]] = {}
    for at, label in enumerate(labels):
        groups.setdefault(label, []).append(at)
    return groups


def _runs(count: int) -> str:
    return "1 run" if count == 1 else f"{count:,} runs"
