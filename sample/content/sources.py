"""Reads the files in families/ into sources."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from sample.content.editions import EDITIONS, edition_of
from sample.content.model import Block, Chart, Claim, Document, Evidence, Heading, Paragraph, Question, Source, Table

LABELS = {"S": "supported", "R": "refuted", "N": "not enough evidence"}

# The pages of the first document, from 0, that take the two clues of each general-knowledge question.
ASIDE_PAGES = ((0, 2), (1, -1))


@cache
def sources() -> tuple[Source, ...]:
    paths = sorted((Path(__file__).parent / "families").glob("*.yaml"))
    families = [yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths]
    return tuple(_source(edition_of(family, edition)) for family in families for edition in range(EDITIONS))


def _source(spec: dict[str, Any]) -> Source:
    facts = spec["facts"]
    pages = [[_page(page) for page in document["pages"]] for document in spec["documents"]]
    blocks = {
        block.key: block for document in pages for page in document for block in page if not isinstance(block, Heading)
    }
    questions = [
        Question(q["geometry"], q["question"], q["answer"], tuple(q["crucial"]), tuple(q.get("supporting", ())))
        for q in spec["questions"]
    ]
    claims = [
        Claim(c["claim"], LABELS[c["label"]], tuple(_quote(blocks, reference) for reference in c["evidence"]))
        for c in spec.get("claims", ())
    ]
    for number, (known, places) in enumerate(zip(spec["general_knowledge"], ASIDE_PAGES, strict=True)):
        clues = [Paragraph(f"aside_{number}_{n}", text, aside=True) for n, text in enumerate(known["clues"])]
        for clue, place in zip(clues, places, strict=True):
            pages[0][place].append(clue)
        keys = tuple(clue.key for clue in clues)
        questions.append(Question(known["geometry"], known["question"], known["answer"], keys, general_knowledge=True))
        if "claim" in known:
            claims.append(Claim(known["claim"], LABELS[known["label"]], tuple(c.statements()[0] for c in clues)))
    return Source(
        name=facts["source"],
        organisation=facts["org"],
        published=facts["published"],
        language=spec["language"],
        domain=spec["domain"],
        typeface=spec["typeface"],
        accent=f"#{facts['accent']}",
        documents=tuple(
            Document(f"{document['name']}.pdf", document["title"], tuple(map(tuple, content)))
            for document, content in zip(spec["documents"], pages, strict=True)
        ),
        questions=tuple(questions),
        claims=tuple(claims),
    )


def _page(sections: dict[str, dict[str, Any]]) -> list[Block]:
    blocks: list[Block] = []
    for heading, section in sections.items():
        blocks += [Heading(heading), *(_block(key, spec) for key, spec in section.items())]
    return blocks


def _block(key: str, spec: str | dict[str, Any]) -> Evidence:
    if isinstance(spec, str):
        return Paragraph(key, spec)
    rows = tuple(tuple(row.split("; ")) for row in spec["rows"])
    if "table" in spec:
        return Table(key, spec["table"], tuple(spec["head"].split("; ")), rows)
    for shape in ("bars", "columns", "line"):
        if shape in spec:
            return Chart(key, spec[shape], shape, rows)
    raise ValueError(f"{key} is neither a table nor a chart")


def _quote(blocks: dict[str, Evidence], reference: str) -> str:
    """`key~words` is the first sentence or row of that block to hold the words."""
    key, _, words = reference.partition("~")
    for statement in blocks[key].statements():
        if words in statement:
            return statement
    raise ValueError(f"{reference} matches nothing")
