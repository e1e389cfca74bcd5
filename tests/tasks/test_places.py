"""Attribution by pages and passages, on page images, and of items that have no evidence."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from boards import box_of, write_rows

CONTEXT = [{"title": "Kiln", "sentences": ["It is old.", "Ada built it."]}, {"id": "p7", "text": "Ada is a potter."}]
BY_METRIC = {"answer_metric": "exact_match"}


def passages(board, evidence, answer, citations, gold="Ada Lovelace", **options):
    board.benchmark(
        [{"id": 1, "question": "Who?", "context": CONTEXT}],
        [{"id": 1, "answer": gold, "evidence": evidence}],
        task="attribution",
        options=BY_METRIC | options,
    )
    board.entry("e", [{"id": 1, "answer": answer, "citations": citations}])
    return board.values("e")


@pytest.mark.parametrize(
    ("citations", "recall", "precision", "saa"),
    [
        ([["Kiln", 1], "p7"], 1, 1, 1),
        ([{"passage": ["Kiln", 1]}, "Kiln#1", {"passage": "p7"}, ["Kiln", 0]], 1, 2 / 3, 1),
        (["p7"], 0.5, 1, 0),
        ([], 0, 0, 0),
        (["Kiln#1", "p7", *(f"x{n}" for n in range(8))], 1, 0.2, 1),
        ([*(f"x{n}" for n in range(38)), "Kiln#1", "p7"], 1, 0.05, 0),
    ],
)
def test_passages(board, citations, recall, precision, saa):
    found = passages(board, [["Kiln", 1], {"passage": "p7"}], "ada lovelace", citations)
    assert [found[name] for name in ("recall", "precision", "saa")] == pytest.approx([recall, precision, saa])
    assert found["evidence_match"] == found["joint_match"] == (recall == precision == 1)


def test_joint_f1_and_the_pass_mark(board):
    found = passages(board, ["p7"], "Ada King Lovelace", ["p7", "Kiln#0"], answer_metric="token_f1")
    # The answer has precision 2/3 and recall 1, and the evidence 1/2 and 1.
    assert (found["token_f1"], found["saa"], found["joint_f1"]) == pytest.approx((0.8, 1, 2 * (1 / 3) / (4 / 3)))


def test_a_yes_gets_nothing_for_a_shared_word(board):
    assert passages(board, ["p7"], "yes", ["p7"], gold="Yes Minister")["token_f1"] == 0


def test_a_systems_own_citations_win_over_a_copy_of_the_golds(board):
    passages(board, ["p7"], "Ada Lovelace", [])
    board.entry("f", [{"id": 1, "pred": "Ada Lovelace", "citations": ["p7"], "model_citations": ["Kiln#0"]}])
    assert board.values("f")["recall"] == 0
    board.entry("g", [{"id": 1, "pred": "Ada Lovelace", "citations": ["p7"], "pred_evidence": ["Kiln#0"]}])
    assert "--map citations=pred_evidence" in board.refusal("check")


def test_passages_may_be_numbered(board):
    assert passages(board, [{"passage": 2}], "Ada Lovelace", [2])["saa"] == 1
    write_rows(board.folder() / "gold.jsonl", [{"id": 1, "answer": "Ada", "evidence": [2]}])
    assert "is a page, and the item has only a context" in board.refusal()


@pytest.mark.parametrize("grading", [{"options": BY_METRIC, "judges": []}, {"options": {"relevance": False}}, {}])
def test_pages_and_unanswerable_items(board, grading):
    board.reports(lambda n: [] if n < 4 else [{"page": 2}], **grading)
    # Items 0 and 1 rightly cite nothing; 4 to 6 hit the page, by its number or by a box on it; 9 has no row.
    cited = [[], [], [2], [], [2], [{"page": 2, "box": box_of(0)}], [{"page": 2}, 1], [], []]
    answers = [f"{110 + 7 * n} tonnes" if n != 3 else "1 tonne" for n in range(9)]
    board.entry("e", [{"id": n, "answer": answers[n], "citations": cited[n]} for n in range(9)])
    found = board.values("e")
    assert [found[name] for name in ("saa", "recall", "precision")] == pytest.approx([5 / 10, 3 / 6, 2.5 / 6])


def test_a_page_does_not_hit_a_box_on_it(board):
    board.reports(options=BY_METRIC, judges=[])
    board.entry("e", [{"id": n, "answer": f"{110 + 7 * n} tonnes", "citations": [1]} for n in range(10)])
    assert [board.values("e")[name] for name in ("saa", "recall", "page_recall")] == [0, 0, 1]
    assert "a citation is a page, and the gold has none" in board.done("check")
    board.entry("e", [{"id": n, "answer": "x", "citations": [{"page": 1, "rect": box_of(n)}]} for n in range(10)])
    assert 'has "rect", and no box' in board.refusal()


def scans(board, tmp_path, *options):
    """Page 3 of a report is white with a red top half, and page 5 is blue."""
    (folder := tmp_path / "images").mkdir()
    page = Image.new("RGB", (200, 300), "white")
    page.paste("red", (0, 0, 200, 150))
    page.save(folder / "report_3.png")
    Image.new("RGB", (200, 300), "blue").save(folder / "report_5.jpg")
    boxes = [[[0, 0, 1000, 400], [0, 0, 500, 500]], [[0, 0, 900, 900]]]
    row = {"id": 1, "query": "Which colour?", "answer": "red", "doc_name": "report", "pages": [3, 5], "boxes": boxes}
    mapping = ["--map", "evidence.page=pages", "--map", "evidence.box=boxes", "--documents", folder]
    source = write_rows(tmp_path / "d.jsonl", [row])
    return board.run("import", "table", source, "--as", "b@v1", "--task", "attribution", *mapping, *options)


def test_a_judge_is_shown_the_crop_of_a_page_image(board, tmp_path, model):
    assert scans(board, tmp_path, "--judge-model", "m", "--judge-url", model.url).status == 0
    gold = json.loads((board.folder() / "gold.jsonl").read_text())
    assert [place["page"] for place in gold["evidence"]] == [3, 3, 5]
    board.entry("e", [{"id": 1, "answer": "red", "citations": [{"page": 3, "box": [0, 0, 1000, 400]}]}])
    board.done("score")
    (url,) = re.findall(r"data:image/jpeg;base64,([^\"']+)", json.dumps(model.requests, default=vars))
    crop = Image.open(io.BytesIO(base64.b64decode(url)))
    assert crop.resize((1, 1)).getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=5)


def test_the_lexical_judge_is_refused_for_images_that_it_cannot_read(board, tmp_path):
    assert "the lexical judge cannot read" in scans(board, tmp_path, "--judge", "lexical").err
