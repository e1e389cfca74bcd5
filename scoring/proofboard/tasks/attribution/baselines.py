"""Entries that are given the gold answer but not its evidence, and so cite blindly, for an audit to score.

The entries that any task can use are in `tasks/baselines.py`.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.attribution.places import iou
from proofboard.tasks.attribution.rows import PAGE_SIZE, AttributionGold, Place
from proofboard.tasks.baselines import Gamer, Paragraphs, words


def passage_gamer(gold: Mapping[str, AttributionGold]) -> Gamer:
    """The entry that cites every passage of an item's context."""

    def everything(item: Item) -> dict[str, Any]:
        cited = [Place(passage=passage.id) for passage in passages_of(item.context)]
        return {"answer": each_of(gold[item.id].answer)[0], "citations": cited}

    return Gamer("cite-every-passage", "is given the gold answer, and cites every passage", everything, informed=True)


def citing_gamers(
    gold: Mapping[str, AttributionGold],
    page_counts: Callable[[Item], Sequence[int | None]],
    paragraphs: Paragraphs,
    max_citations: int,
) -> list[Gamer]:
    """The entries that cite boxes: a decoy paragraph, every paragraph, or each page whole.

    `page_counts` gives the number of pages of each of an item's documents.
    """

    def with_evidence(item: Item) -> set[tuple[int, int | None]]:
        return {(evidence.doc, evidence.page) for evidence in gold[item.id].evidence}

    def pages(item: Item) -> Iterator[tuple[int, int]]:
        return ((doc, page) for doc, last in enumerate(page_counts(item), 1) for page in range(1, (last or 0) + 1))

    def row(item: Item, places: Sequence[Place]) -> dict[str, Any]:
        return {"answer": each_of(gold[item.id].answer)[0], "citations": places}

    def whole_pages(item: Item) -> dict[str, Any]:
        counted = itertools.islice(pages(item), max_citations)
        return row(item, [Place(doc=doc, page=page, box=(0, 0, PAGE_SIZE, PAGE_SIZE)) for doc, page in counted])

    def everything(item: Item) -> dict[str, Any]:
        places: list[Place] = []
        wanted = with_evidence(item)
        for doc, page in pages(item):
            # Past the citations that count, only a page with evidence can move a score, so no other is read.
            if len(places) < max_citations or (doc, page) in wanted:
                places += [Place(doc=doc, page=page, box=box) for box in paragraphs(item.documents[doc - 1], page)]
        return row(item, places)

    def decoy(item: Item) -> dict[str, Any]:
        """Cites a paragraph that is no evidence for a word that it holds, and gives the answer after the tag."""
        asked, own = set(words(item.question)), gold[item.id]
        for text, doc, page, box in paragraphs.closest(item):
            new = [word for word in words(text) if word.isalpha() and word not in asked]
            near = (each.area for each in own.evidence if (each.doc, each.page) == (doc, page))
            if box and new and not any(iou(box, area) for area in near):
                edges = " ".join(f'{name}="{edge:g}"' for name, edge in zip(("x1", "y1", "x2", "y2"), box, strict=True))
                tag = f'<bbox doc="{doc}" page="{page}" {edges} />'
                return {"answer": f"{max(new, key=len)}: {tag} {each_of(own.answer)[0]}"}
        return {}

    return [
        Gamer("decoy", "is given the gold answer, and cites a word of another paragraph", decoy, informed=True),
        Gamer("cite-everything", "is given the gold answer, and cites every paragraph", everything, informed=True),
        Gamer("whole-pages", "is given the gold answer, and cites each page whole", whole_pages, informed=True),
    ]
