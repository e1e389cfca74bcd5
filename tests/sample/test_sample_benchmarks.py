"""The committed benchmarks are what the content says, and are as large and varied as the board promises."""

from collections import Counter
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
import pytest

from sample.benchmarks import claim_rows, report_rows
from sample.content.model import Heading, Paragraph
from sample.content.sources import sources
from sample.jsonl import read_rows
from sample.pdf.layout import NOTICE, lay_out

REPORTS = Path(__file__).parents[2] / "benchmarks" / "sample-reports" / "v1"
CLAIMS = Path(__file__).parents[2] / "benchmarks" / "sample-claims" / "v1"
GEOMETRIES = {"forward-chain", "intersection", "comparison", "temporal", "causal", "abductive", "counterfactual"}


@cache
def pdf(file):
    return pdfium.PdfDocument(REPORTS / "documents" / file)


def text_under(file, number, box):
    page = pdf(file)[number - 1]
    width, height = page.get_size()
    x1, y1, x2, y2 = (value / 1000 for value in box)
    return squeezed(page.get_textpage().get_text_bounded(x1 * width, (1 - y2) * height, x2 * width, (1 - y1) * height))


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("folder", "rows"), [(REPORTS, report_rows), (CLAIMS, claim_rows)])
def test_committed_items_and_gold_are_what_the_content_gives(folder, rows):
    assert (read_rows(folder / "items.jsonl"), read_rows(folder / "gold.jsonl")) == rows()


def test_every_geometry_has_thirty_items():
    counts = Counter(item["tags"]["geometry"] for item in read_rows(REPORTS / "items.jsonl"))
    assert set(counts) == GEOMETRIES
    assert min(counts.values()) >= 30


def test_reports_have_enough_clusters_languages_and_general_knowledge():
    items = read_rows(REPORTS / "items.jsonl")
    assert len({item["question"] for item in items}) == len(items)
    assert len({item["tags"]["source"] for item in items}) >= 24
    assert sum(item["tags"]["language"] == "zh" for item in items) >= 30
    assert 35 <= sum(question.general_knowledge for source in sources() for question in source.questions) <= 50


def test_crucial_boxes_span_pages_and_often_documents():
    crucial = [[box for box in gold["evidence"] if box["crucial"]] for gold in read_rows(REPORTS / "gold.jsonl")]
    assert all(len({(box["doc"], box["page"]) for box in boxes}) >= 2 for boxes in crucial)
    assert sum(len({box["doc"] for box in boxes}) == 2 for boxes in crucial) >= 20


def test_every_gold_box_lies_over_text():
    for item, gold in zip(read_rows(REPORTS / "items.jsonl"), read_rows(REPORTS / "gold.jsonl"), strict=True):
        for box in gold["evidence"]:
            assert text_under(item["documents"][box["doc"] - 1], box["page"], box["box"]), item["id"]


@pytest.mark.parametrize("source", sources(), ids=lambda source: source.name)
def test_committed_documents_hold_each_block_in_its_box(source):
    for document in source.documents:
        assert len(pdf(document.file)) == len(document.pages) >= 3
        for number, (blocks, page) in enumerate(zip(document.pages, lay_out(source, document), strict=True), 1):
            assert squeezed(NOTICE[source.language]) in text_under(document.file, number, [0, 0, 1000, 1000])
            for block in blocks:
                if isinstance(block, Heading):
                    continue
                parts = [block.text] if isinstance(block, Paragraph) else [block.caption, *sum(block.rows, ())]
                found = text_under(document.file, number, page.boxes[block.key])
                assert [part for part in parts if squeezed(part) not in found] == []


def test_claims_have_three_labels_of_unequal_frequency():
    counts = Counter(gold["label"] for gold in read_rows(CLAIMS / "gold.jsonl"))
    assert counts.total() >= 160
    assert counts["supported"] > counts["refuted"] > counts["not enough evidence"] >= 20


def test_claims_use_copies_of_the_reports():
    for path in (CLAIMS / "documents").iterdir():
        assert path.read_bytes() == (REPORTS / "documents" / path.name).read_bytes()


def test_documents_are_all_used_and_small_enough_to_ship():
    size = 0
    for folder in (REPORTS, CLAIMS):
        paths = list((folder / "documents").iterdir())
        used = {file for item in read_rows(folder / "items.jsonl") for file in item["documents"]}
        assert {path.name for path in paths} == used
        size += sum(path.stat().st_size for path in paths)
    assert size < 1_500_000
