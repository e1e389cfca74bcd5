"""`proofboard fetch --context gold`: gives each item only its gold evidence, for the test in analyses/oracle.py."""

import io
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from proofboard.board.benchmark import Item
from proofboard.board.documents.page_images import stored_image
from proofboard.board.rows import dumps
from proofboard.files.canonical import digest
from proofboard.gates.clues import Sources
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Clue, Gates

ORACLE_INSTRUCTIONS = (
    "Each item here has only its gold evidence, as its `context` or as single pages. Answer with the same system as "
    "for your entry, and give the file to `proofboard submit` as `--oracle FILE`. It never ranks, and only its answers "
    "are graded. An item with no evidence to give is as it was, and is left out of the test."
)


class GoldContext:
    """A version's items with only their evidence, and the files of the pages that they then name."""

    def __init__(self, definition: Definition) -> None:
        self._definition, self._sources = definition, Sources(definition.benchmark)
        self._pages: dict[str, tuple[str, int]] = {}
        self.whole_documents: set[str] = set()
        """The names of the documents of items that stay as they are."""

    def row(self, item: Item) -> dict[str, Any]:
        """An item's row. A text becomes a passage, and a box or a page becomes a document of that page alone."""
        (row,), task = dumps([item]), self._definition.task
        listed = Gates.of(task).clues(item, task.gold[item.id]) or ()
        if not self._sources.can_show(listed):
            self.whole_documents.update(item.documents)
            return row
        clues = [listed[at] for at in self._sources.in_order(item, listed)]
        pages = list(map(self._page_file, clues))
        texts = [clue for page, clue in zip(pages, clues, strict=True) if not page]
        own = {"context": list(_passages(texts)), "documents": list(dict.fromkeys(filter(None, pages)))}
        return {name: value for name, value in (row | own).items() if value}

    def _page_file(self, clue: Clue) -> str | None:
        """The name of the file with a clue's page, or None if it is on no page that the board has."""
        if not (clue.page and clue.document and (document := self._sources.page_source(clue))):
            return None
        # Two documents may differ only in their suffix.
        stem = f"{PurePosixPath(clue.document).with_suffix('')}-{digest(clue.document)[:4]}-page-{clue.page}"
        name = stem + (".png" if document.is_image else ".pdf")
        self._pages[name] = clue.document, clue.page
        return name

    def page_files(self, missing: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """The name and content of each page that a `row` has named, but for those of `missing` documents."""
        import pypdfium2

        for name, (source, number) in self._pages.items():
            if source in missing:
                continue
            document, data = self._definition.benchmark.documents[source], io.BytesIO()
            if document.is_image:
                (stored_image(document.file(), number) or document.image(number, 1000)).save(data, "PNG")
            else:
                with pypdfium2.PdfDocument(document.file()) as whole, pypdfium2.PdfDocument.new() as single:
                    single.import_pages(whole, [number - 1])
                    single.save(data)
            yield name, data.getvalue()


def _passages(clues: Sequence[Clue]) -> Iterator[dict[str, str]]:
    for clue in dict.fromkeys(clues):
        fields = clue.passage._asdict() if clue.passage else {"text": clue.text}
        yield {name: value for name, value in fields.items() if value}
