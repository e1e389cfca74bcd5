"""Has the reviewers write a draft's questions from its items' images.

An entry is a file of answers and cannot be asked anything new, so they are written once, before any entry answers.
"""

from proofboard.board.benchmark import ITEMS, Benchmark, Item
from proofboard.board.reviews import ASKED_BY
from proofboard.board.rows import dumps, read_rows
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError
from proofboard.queries import QuestionQuery
from proofboard.reviews.rounds import Panel, batches


def write_questions(benchmark: Benchmark, runner: Runner, answered: bool) -> int:
    """Replaces the question of each item with an image by a reviewer's, and returns how many were written.

    The reviewers take turns, and an item's former question is their brief. `answered` says that the draft has entries.
    """
    if benchmark.settings.status != "draft" or answered:
        state = "has entries" if answered else "is not a draft"
        message = f"{benchmark.reference} {state}, so its questions must stay"
        raise InputError(Problem(message, "Write them in a draft that nobody has answered."))
    panel = Panel(benchmark, runner)
    names = sorted(panel.reviewers)
    with_images = [item for item in benchmark.items.values() if item.documents and benchmark.documents]
    if not with_images:
        fix = "Name each item's image under `documents`, and their folder in benchmark.yaml."
        raise InputError(Problem("has no item with an image", fix, benchmark.folder / ITEMS))
    queries = {
        item.id: QuestionQuery(
            names[at % len(names)], item.question, tuple(benchmark.documents[n].checksum for n in item.documents)
        )
        for at, item in enumerate(with_images)
        if ASKED_BY not in item.tags
    }
    written: dict[str, Item] = {}
    for items in batches([item for item in with_images if item.id in queries]):
        seen = panel.ask([queries[item.id] for item in items])
        for item in items:
            query = queries[item.id]
            if query not in seen:
                continue
            (reply,) = seen[query]
            changes = {"question": reply.texts[0], "tags": item.tags | {ASKED_BY: (query.reviewer,)}}
            written[item.id] = item.model_copy(update=changes)
    if runner.dry:
        return 0
    if len(written) < len(queries):
        blocked = "they have failed in three runs; `review --unblock` asks them again"
        cause = panel.causes[0] if panel.causes else blocked
        raise ServiceError(f"{len(queries) - len(written):,} of {len(queries):,} questions are not written: {cause}")
    rows = read_rows(benchmark.folder / ITEMS, Item).by_id | written
    lines = to_json_lines(dumps(rows.values()))
    write_file(benchmark.folder / ITEMS, lines, durable=True)
    return len(written)
