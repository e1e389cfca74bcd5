"""Finds pages and gold boxes that are only pictures, in a version whose citations go to the lexical judge.

That judge reads only text, so it cannot tell whether such a place is relevant. `check.py` and the audit report these.
"""

from collections.abc import Iterator

from proofboard.board.benchmark import GOLD
from proofboard.board.documents.document import Document
from proofboard.board.documents.page_images import has_ink, pages_without_text
from proofboard.board.seal import withholding_errors
from proofboard.observers.pdf import Page
from proofboard.problems import InputError, Problem, ServiceError, quoted, refuse, some
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Audits

_FIX = "Add a text layer by OCR, use a chat judge that sees images, or set `options: {relevance: false}`."


def scan_problems(definition: Definition) -> list[Problem]:
    """The scanned pages and pictured evidence that the lexical judge cannot read, each a defect of the benchmark.

    A document that is not on this machine is passed over.
    """
    benchmark = definition.benchmark
    is_lexical = any(judge.kind == "lexical" for judge in benchmark.settings.judges)
    if not (is_lexical and getattr(definition.task.options, "relevance", False)):
        return []
    documents = {name: each for name, each in benchmark.documents.items() if each.has_pages and _is_at_hand(each)}
    scans = {
        name: [number for number in pages_without_text(each.file()) if has_ink(each.file(), number)]
        for name, each in documents.items()
    }
    problems = [
        benchmark.file.problem(
            ("judges",),
            f"the lexical judge cannot read {quoted(name)}, which has no text layer on page {_page_list(numbers)}",
            _FIX,
        )
        for name, numbers in scans.items()
        if numbers
    ]
    try:
        with withholding_errors(benchmark.secret(benchmark.folder / GOLD)):
            if pictured := list(dict.fromkeys(_items_with_pictured_gold(definition, documents, scans))):
                message = f"the lexical judge cannot read the evidence for {some(pictured)}, a picture with no text"
                refuse([benchmark.file.problem(("judges",), message, _FIX)])
    except InputError as error:
        problems += error.problems
    return problems


def _items_with_pictured_gold(
    definition: Definition, documents: dict[str, Document], scans: dict[str, list[int]]
) -> Iterator[str]:
    """The items with a gold box over ink and no word, on a page that has some text, if only its number."""
    pages: dict[tuple[str, int], Page] = {}
    for key, gold in definition.task.gold.items():
        for _, name, number, box in Audits.of(definition.task).gold_boxes(definition.benchmark.items[key], gold):
            if name is None or name not in documents or number in scans[name]:
                continue
            path = documents[name].file()
            if (name, number) not in pages:
                pages[name, number] = Page.read(path, number)
            if not pages[name, number].words_in(box) and has_ink(path, number, box):
                yield key


def _page_list(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:3]))
    return f"{listed} and {len(numbers) - 3:,} more" if len(numbers) > 3 else listed


def _is_at_hand(document: Document) -> bool:
    try:
        return document.file().exists()
    except ServiceError:
        return False
