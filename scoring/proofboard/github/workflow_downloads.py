"""Decides which large downloads a workflow needs for this board's benchmarks: WordNet, and CJK fonts.

The command `github needs` prints the answers.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from proofboard.board.documents.document import Document, ListedDocument
from proofboard.board.layout import Board
from proofboard.observers.similarity.sufficiency import MeteorSufficiency
from proofboard.problems import InputError
from proofboard.score.definition import Definition

_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


def readable_definitions(board: Board) -> Iterator[Definition]:
    """Yields the definition of each version that can be read.

    One that cannot needs no download, and the command that meets it says what is wrong.
    """
    for version in sorted(board.benchmarks.glob("*/*/")):
        with suppress(InputError):
            yield Definition.read(version)


def needs_wordnet(definition: Definition) -> bool:
    """Whether scoring a version may need WordNet: for METEOR, or for a task of others, whose code may use NLTK."""
    meteors = {name for name, each in definition.similarities.items() if isinstance(each, MeteorSufficiency)}
    if meteors - {"meteor-stem"}:
        return True
    if definition.scorer:
        return bool(re.search(rb"(?i)nltk|wordnet|meteor", definition.scorer.path.read_bytes()))
    return not type(definition.task).__module__.startswith("proofboard.")


def needs_fonts(definition: Definition) -> bool:
    """Whether pages that may hold CJK text are drawn, either for the site or for a model that judges."""
    benchmark = definition.benchmark
    drawn = benchmark.shows_documents or not definition.is_free
    return drawn and any(map(_may_hold_cjk, benchmark.documents.values()))


def _may_hold_cjk(document: Document) -> bool:
    import pypdfium2

    if document.is_image or not document.has_pages:
        return False
    if isinstance(document, ListedDocument):
        return True
    with suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(document.path) as pdf:
        return any(_CJK.search(page.get_textpage().get_text_range()) for page in pdf)
    return False
