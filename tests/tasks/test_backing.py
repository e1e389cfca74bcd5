"""Evidence must back the answer, be in the document that was named, and be legible to the judge."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from boards import PARTS, box_of, fact, report_rows, tag, write_rows
from proofboard.board.documents.document import Document
from proofboard.observers.pdf import Page
from proofboard.score.definition import Definition
from proofboard.versions.scans import scan_problems
from studies.loopback_model import completion


def elsewhere(n):
    return [{"page": 2, "box": box_of(n)}]


@pytest.mark.parametrize(
    ("answer", "saa"),
    [
        ("{fact} {tag}", 1),
        ("{fact} {tag} That is all.", 1),
        ("{weight} tonnes {tag}", 1),
        ("{part} {tag} {weight} tonnes", 0),
        ("tonnes {tag} {weight}", 0),
        ("{part} {tag} {weight} tonnes {tag}", 0),
    ],
)
def test_a_judge_that_passes_every_crop_gives_saa_only_for_a_cited_answer(board, model, answer, saa):
    model.reply = lambda request: completion({"reasoning": "", "score": 5})
    board.reports(evidence=elsewhere, judges=[model.judge()])
    texts = [
        answer.format(fact=fact(n), part=part, weight=110 + 7 * n, tag=tag(box_of(n))) for n, part in enumerate(PARTS)
    ]
    board.entry("e", [{"id": n, "answer": text} for n, text in enumerate(texts)])
    board.done("score")
    assert [board.values("e")[name] for name in ("saa", "saa_paper", "recall")] == [saa, 1, 0]


def test_a_box_that_backs_another_clause_earns_nothing(board):
    folder = board.reports()
    write_rows(folder / "gold.jsonl", ({"id": n, "answer": "heavy", "evidence": elsewhere(n)} for n in range(10)))
    board.entry("e", [{"id": n, "answer": f"It is heavy, at {110 + 7 * n} {tag(box_of(n))}"} for n in range(10)])
    assert [board.values("e")[name] for name in ("saa", "saa_paper")] == [0, 1]


def two_documents(board):
    folder = board.reports(evidence=lambda n: [{"doc": 2, "page": 1, "box": box_of(n)}], options={"relevance": False})
    (folder / "documents" / "old report.pdf").write_bytes((folder / "documents" / "plant.pdf").read_bytes() + b"\n")
    documents = ["plant.pdf", "old report.pdf"]
    write_rows(folder / "items.jsonl", ({"id": n, "question": f"{n}?", "documents": documents} for n in range(10)))


def cited(key, value):
    return [{"id": n, "answer": fact(n), "citations": [{key: value, "page": 1, "box": box_of(n)}]} for n in range(10)]


@pytest.mark.parametrize(
    ("key", "value", "recall"),
    [
        ("doc_id", 2, 1),
        ("doc_id", "old report.pdf", 1),
        ("docId", "Old Report", 1),
        ("doc", "data/old report.pdf", 1),
        ("filename", "old report.pdf", 1),
        ("doc_id", "plant.pdf", 0),
    ],
)
def test_a_citation_names_its_document_in_any_usual_way(board, key, value, recall):
    two_documents(board)
    board.entry("listed", cited(key, value))
    board.entry("inline", report_rows(lambda n: tag(box_of(n)).replace('doc="1"', f'{key}="{value}"')))
    assert [board.values(entry)["recall"] for entry in ("listed", "inline")] == [recall, recall]


@pytest.mark.parametrize(
    ("key", "value", "told"), [("doc_id", "other.pdf", "a document that the item lacks"), ("volume", 2, '"volume"')]
)
def test_no_document_is_assumed_in_silence(board, key, value, told):
    two_documents(board)
    board.entry("e", cited(key, value))
    assert told in board.done("check")


def scanned(board, stamp="", **settings):
    folder = board.reports(**settings)
    pdf = Canvas(str(folder / "documents" / "plant.pdf"), pagesize=(1000, 1000))
    pdf.drawImage(ImageReader(Image.effect_noise((200, 200), 80)), 0, 50, 1000, 950)
    pdf.drawString(500, 10, stamp)
    pdf.showPage()
    pdf.showPage()
    pdf.save()
    return folder


def test_a_scan_is_a_defect_only_for_the_lexical_judge(board, model):
    def found(**settings):
        return [problem.message for problem in scan_problems(Definition.read(scanned(board, **settings)))]

    assert found() == ['the lexical judge cannot read "plant.pdf", which has no text layer on page 1']
    assert "a picture with no text" in found(stamp="Page 1")[0]
    assert found(options={"relevance": False}) == found(judges=[model.judge()]) == []


def test_a_scan_is_never_a_teams_zero(board):
    scanned(board)
    board.entry("e", report_rows(lambda n: tag([0, 0, 900, 400])))
    outcome = board.run("score")
    assert outcome.status == 3
    assert "a defect of the benchmark" in outcome.err


def test_a_filled_form_is_drawn_and_read(tmp_path):
    pdf = Canvas(str(path := tmp_path / "form.pdf"), pagesize=(1000, 1000))
    pdf.acroForm.textfield(name="n", value="Ann Lee", x=100, y=800, width=300, height=50, fontSize=30, borderWidth=0)
    pdf.showPage()
    pdf.save()
    assert Page.read(path, 1).region((100, 150, 400, 200)).text == "Ann Lee"
    assert Document(path).image(1, 1000).convert("L").crop((100, 150, 400, 200)).getextrema()[0] < 80


def test_a_version_with_a_scan_does_not_open(board):
    scanned(board, status="draft")
    assert "no text layer on page 1" in board.refusal("check")
    assert "no text layer on page 1" in board.refusal("version", "open", "b@v1")
