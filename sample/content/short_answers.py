"""Gives a source's question a text to answer from, and the other wordings of its answer."""

import hashlib
import re

from sample.content.model import Evidence, Heading, Paragraph, Question, Source, Table

DISTRACTORS = 2
SYNONYMS = {
    "a lunar eclipse": ["an eclipse of the Moon"],
    "eight times": ["eight", "8", "8 times"],
    "rusting": ["rust", "corrosion"],
    "sedimentation": ["settling"],
    "sulphur": ["sulfur"],
}


def context_of(source: Source, question: Question) -> str:
    """The blocks that hold its evidence and a few other paragraphs, in the documents' order."""
    pages = [page for document in source.documents for page in document.pages]
    blocks = [block for page in pages for block in page if not isinstance(block, Heading)]
    needed = question.crucial + question.supporting
    others = [block.key for block in blocks if isinstance(block, Paragraph) and block.key not in needed]
    others.sort(key=lambda key: hashlib.sha256(f"{question.text} {key}".encode()).digest())
    return "\n\n".join(_text(block) for block in blocks if block.key in (*needed, *others[:DISTRACTORS]))


def accepted(answer: str) -> str | list[str]:
    """Two things may come in either order, and a unit or a noun such as "depot" may be left out."""
    if " and " in answer:
        return [answer, " and ".join(reversed(answer.split(" and ")))]
    if short := re.fullmatch(r"([\d,]+) [a-z]+|(?:the )?([A-Z]\w+) (?:depot|grade|grant|nursery)", answer):
        return [answer, short[1] or short[2]]
    return [answer, *SYNONYMS[answer]] if answer in SYNONYMS else answer


def _text(block: Evidence) -> str:
    if isinstance(block, Paragraph):
        return block.text
    caption = [block.caption.partition(". ")[2] + "."] if isinstance(block, Table) else []
    return "\n".join(caption + block.statements())
