"""Makes the items, gold and documents of the benchmarks from the sources."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from sample.content.long_sources import long_sources
from sample.content.model import Question, Source
from sample.content.short_answers import accepted, context_of
from sample.content.sources import sources
from sample.jsonl import Row, write_rows
from sample.pdf.layout import lay_out
from sample.pdf.painting import paint

Pair = tuple[Row, Row]


def report_rows() -> tuple[list[Row], list[Row]]:
    """The items and gold of sample-reports."""
    pairs: list[Pair] = []
    for source in sources():
        places = {
            key: {"doc": doc, "page": number, "box": box}
            for doc, document in enumerate(source.documents, 1)
            for number, page in enumerate(lay_out(source, document), 1)
            for key, box in page.boxes.items()
        }
        for question in source.questions:
            item = {
                "question": question.text,
                "tags": {
                    "geometry": question.geometry,
                    "language": source.language,
                    "domain": source.domain,
                    "documents": "one-document" if len(source.documents) == 1 else "two-documents",
                    "source": source.name,
                },
                "documents": [document.file for document in source.documents],
                "published": source.published,
            }
            evidence = [
                {**places[key], "crucial": key in question.crucial} for key in question.crucial + question.supporting
            ]
            pairs.append((item, {"answer": question.answer, "evidence": evidence}))
    return _numbered("r", pairs)


def claim_rows() -> tuple[list[Row], list[Row]]:
    """The items and gold of sample-claims."""
    pairs: list[Pair] = []
    for source in sources():
        for claim in source.claims:
            wording = "with-number" if any(word[0].isdigit() for word in claim.text.split()) else "words-only"
            item = {
                "question": claim.text,
                "tags": {"domain": source.domain, "wording": wording},
                "documents": [document.file for document in source.documents],
                "published": source.published,
            }
            pairs.append((item, {"label": claim.label, "evidence": list(claim.evidence)}))
    return _numbered("c", pairs)


def chronicle_rows() -> tuple[list[Row], list[Row]]:
    """The items and gold of sample-chronicles."""
    pairs: list[Pair] = []
    for source in long_sources():
        for question in source.questions:
            tags = {
                "geometry": question.geometry,
                "context": source.context,
                "form": source.form,
                "source": source.name,
            }
            criteria = [{"text": text, "weight": weight} for text, weight in question.criteria]
            item = {"question": question.text, "tags": tags, "documents": [source.file]}
            pairs.append((item, {"answer": question.answer, "criteria": criteria}))
    return _numbered("q", pairs)


def question_rows() -> tuple[list[Row], list[Row]]:
    """The items and gold of sample-questions."""
    pairs: list[Pair] = []
    for source in sources():
        for question in source.questions if source.language == "en" else ():
            tags = {"geometry": question.geometry, "domain": source.domain, "source": source.name}
            item = {"question": question.text, "context": context_of(source, question), "tags": tags}
            pairs.append((item, {"answer": accepted(question.answer)}))
    return _numbered("s", pairs)


def review_items() -> list[Row]:
    """The items of sample-peer-review, which has no gold."""
    items = [
        {
            "question": question.text,
            "context": context_of(source, question),
            "tags": {"source": source.name},
        }
        for source, question in _few_questions()
    ]
    return _numbered("p", [(item, {}) for item in items])[0]


def citation_items() -> list[Row]:
    """The items of sample-citations, which has no gold."""
    items = [
        {
            "question": f"{source.organisation}: {question.text}",
            "tags": {"source": source.name},
        }
        for source, question in _few_questions()
    ]
    return _numbered("u", [(item, {}) for item in items])[0]


def _few_questions() -> Iterator[tuple[Source, Question]]:
    """Two questions on each English source, drawn by a hash."""
    for source in sources():
        own = [question for question in source.questions if source.language == "en" and not question.general_knowledge]
        own.sort(key=lambda question: hashlib.sha256(f"{source.name} {question.text}".encode()).digest())
        yield from ((source, question) for question in own[:2])


def write_questions(board: Path) -> None:
    folder = board / "benchmarks" / "sample-questions" / "v1"
    items, gold = question_rows()
    write_rows(folder / "items.jsonl", items)
    write_rows(folder / "gold.jsonl", gold)


def write_chronicles(board: Path) -> None:
    folder = board / "benchmarks" / "sample-chronicles" / "v1"
    items, gold = chronicle_rows()
    write_rows(folder / "items.jsonl", items)
    write_rows(folder / "gold.jsonl", gold)
    (folder / "documents").mkdir(exist_ok=True)
    for source in long_sources():
        (folder / "documents" / source.file).write_text(source.text, encoding="utf-8", newline="\n")


def write_benchmarks(board: Path, chinese_font: Path) -> None:
    write_chronicles(board)
    write_questions(board)
    for name, items in {"sample-peer-review": review_items(), "sample-citations": citation_items()}.items():
        write_rows(board / "benchmarks" / name / "v1" / "items.jsonl", items)
    for name, (items, gold) in {"sample-reports": report_rows(), "sample-claims": claim_rows()}.items():
        folder = board / "benchmarks" / name / "v1"
        write_rows(folder / "items.jsonl", items)
        write_rows(folder / "gold.jsonl", gold)
        (folder / "documents").mkdir(exist_ok=True)
        used = {file for item in items for file in item["documents"]}
        for source in sources():
            for document in source.documents:
                if document.file in used:
                    paint(source, document, folder / "documents" / document.file, chinese_font)


def _numbered(prefix: str, pairs: list[Pair]) -> tuple[list[Row], list[Row]]:
    # Ordered by a hash of public fields, so that an id says nothing of an item's gold or kind.
    pairs = sorted(pairs, key=lambda pair: hashlib.sha256(repr(pair[0]).encode()).digest())
    ids = [f"{prefix}{number:03}" for number in range(1, len(pairs) + 1)]
    items = [{"id": id_, **item} for id_, (item, _) in zip(ids, pairs, strict=True)]
    gold = [{"id": id_, **answer} for id_, (_, answer) in zip(ids, pairs, strict=True)]
    return items, gold
