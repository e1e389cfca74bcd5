from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from proofboard.observers.lexical.relevance import judge_relevance
from proofboard.observers.pdf import Page

PAGE = (0, 0, 1000, 1000)


def write_pdf(path: Path, *pages: list[str], font: str = "Helvetica") -> Path:
    """Pages of 1000 by 1000 points, whose lines stand at x = 100 and, from the top, y = 100, 120 and so on."""
    canvas = Canvas(str(path), pagesize=(1000, 1000), pageCompression=0, invariant=True)
    for lines in pages:
        canvas.setFont(font, 14)
        for index, line in enumerate(lines):
            canvas.drawString(100, 900 - 20 * index, line)
        canvas.showPage()
    canvas.save()
    return path


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("media", "crop"),
    [
        pytest.param((0, 0, 600, 800), None, id="plain"),
        pytest.param((0, 0, 600, 800), (150, 200, 500, 700), id="cropped"),
        pytest.param((120, 230, 720, 1030), None, id="shifted"),
        pytest.param((-200, -100, 600, 800), (100, 150, 900, 900), id="crop-overhangs"),
    ],
)
def test_a_box_around_rendered_ink_reads_that_text(tmp_path, rotation, media, crop):
    canvas = Canvas(str(tmp_path / "flat.pdf"), pagesize=(600, 800))
    for x in (200, 300, 400):
        for y in (300, 450, 600):
            target = (x, y) == (200, 600)
            canvas.setFillColorRGB(int(target), 0, 0)
            canvas.drawString(x, y, "Red target" if target else "decoy")
    canvas.save()
    with pypdfium2.PdfDocument(tmp_path / "flat.pdf") as document:
        page = document[0]
        page.set_mediabox(*media)
        page.set_cropbox(*(crop or media))
        page.set_rotation(rotation)
        document.save(tmp_path / "page.pdf")
    with pypdfium2.PdfDocument(tmp_path / "page.pdf") as document:
        pixels = document[0].render(scale=2, rev_byteorder=True).to_numpy().astype(int)
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 1] > 100)
    height, width = np.array(pixels.shape[:2]) / 1000
    box = (columns.min() / width, rows.min() / height, columns.max() / width, rows.max() / height)

    assert Page.read(tmp_path / "page.pdf", 1).region(box).text == "Red target"


def test_shares_of_area_and_text(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["first"], ["aaaa bbbb", "cccc", "dddd"])
    region = Page.read(path, 2).region((0, 85, 500, 105))
    assert (region.text, region.area_share, region.text_share) == ("aaaa bbbb", 0.01, 0.5)


def test_a_box_cannot_clip_a_number(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["1,200,345"])
    assert {Page.read(path, 1).region((x, 0, 1000, 200)).text for x in range(100, 170, 3)} == {"1,200,345", ""}


def test_text_outside_the_crop_box_is_not_on_the_page(tmp_path):
    with pypdfium2.PdfDocument(write_pdf(tmp_path / "a.pdf", ["hidden", "", "", "shown"])) as document:
        document[0].set_cropbox(0, 0, 1000, 870)
        document.save(tmp_path / "b.pdf")
    region = Page.read(tmp_path / "b.pdf", 1).region(PAGE)
    assert (region.text, region.text_share) == ("shown", 1)


@pytest.mark.parametrize("box", [(500, 500, 600, 600), (900, 900, 0, 0), (0, 0, 0, 0)])
def test_a_box_over_nothing_is_empty(tmp_path, box):
    region = Page.read(write_pdf(tmp_path / "a.pdf", ["text"]), 1).region(box)
    assert (region.text, region.page_has_text) == ("", True)


def test_a_word_broken_across_lines_backs_a_statement(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["The valve housing is made of molyb-", "denum from Chile."])
    region = Page.read(path, 1).region((90, 80, 500, 130))
    assert judge_relevance("What is the valve housing made of?", "Molybdenum.", region)[0] == 5


def test_chinese_broken_across_lines_backs_a_statement(tmp_path):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    path = write_pdf(tmp_path / "a.pdf", ["公司的研发中心设在苏", "州，共有员工120人。"], font="STSong-Light")
    assert judge_relevance("研发中心在哪里？", "苏州", Page.read(path, 1).region((90, 80, 500, 130)))[0] == 5
