"""Acts on the gates' results in a draft: leaves out the items that failed, or marks which evidence is crucial."""

from collections.abc import Collection, Mapping

from proofboard.board.benchmark import EXCLUDE, GOLD, Benchmark
from proofboard.board.rows import dumps, read_rows
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.files.text import read_text
from proofboard.gates.trial import GATES, Result
from proofboard.problems import InputError, Problem
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Gates


def refuse_edits(definition: Definition, marks_crucial: bool) -> None:
    """Raises `InputError` if the version is no draft, or if it `marks_crucial` in a gold that has no such marks."""
    benchmark, task = definition.benchmark, definition.task
    if benchmark.frozen or benchmark.settings.status != "draft":
        message = f"{benchmark.reference} is {benchmark.settings.status}, so its items and gold must not change"
        fix = f"Start a draft with `proofboard version new {benchmark.name}@NEW --from {benchmark.version}`."
        raise InputError(Problem(message, fix))
    if marks_crucial and not hasattr(task, "with_crucial"):
        fix = "Leave out --crucial. --format json lists the clues that the reader needs."
        raise InputError(Problem(f"the gold of the task {task.name} marks no clue as crucial", fix))


def rewrite_crucial(definition: Definition, results: Mapping[str, Result]) -> int:
    """Marks as crucial just the evidence that the reader fails without. Returns how many items that changes.

    An item on which no one clue is needed stays as it is: its clues stand in for each other, and recall needs one.
    """
    benchmark, task = definition.benchmark, definition.task
    marked = {
        key: Gates.of(task).with_crucial(task.gold[key], each.crucial)
        for key, each in results.items()
        if each.crucial and any(each.crucial)
    }
    changed = {key: gold for key, gold in marked.items() if gold != task.gold[key]}
    if changed:
        # From the file, which also holds the rows of excluded items.
        rows = read_rows(benchmark.secret(benchmark.folder / GOLD), task.gold_type).by_id | changed
        benchmark.write_secret(benchmark.folder / GOLD, to_json_lines(dumps(rows.values())).encode())
    return len(changed)


def exclude_failed(benchmark: Benchmark, results: Mapping[str, Result], kept: Collection[str], fewest: int) -> int:
    """Adds to exclude.txt each item that failed a gate, other than the `kept` gates, and returns their number.

    It refuses to leave under `fewest` items.
    """
    failed = [key for key, each in results.items() if each.outcome in GATES and each.outcome not in kept]
    if (left := len(benchmark.items) - len(failed)) < fewest:
        message = f"--exclude would leave {left:,} of {len(benchmark.items):,} items, so nothing is excluded"
        raise InputError(Problem(message, "Try a stronger reader or a more lenient judge, or --keep some outcomes."))
    if failed:
        path = benchmark.folder / EXCLUDE
        before = read_text(path).splitlines() if path.exists() else []
        write_file(path, "".join(f"{key}\n" for key in [*before, *failed]), durable=True)
    return len(failed)
