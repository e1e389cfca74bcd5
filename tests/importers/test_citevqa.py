"""Files of CiteVQA's shape, made here."""

import csv
import json

import pytest
import yaml
from reportlab.pdfgen.canvas import Canvas

from boards import PARTS, box_of, fact, tag

JUDGE = ["--judge-model", "judge", "--judge-url", "http://127.0.0.1/never-asked"]
PDFS = {"aa": ("en", "Energy", 2), "bb": ("zh", "Finance", 3), "cc": ("en", "Finance", 1)}


def element(track, line, position=1, necessity="necessary"):
    """On the PDF's last page, which alone has the facts."""
    x1, y1, x2, y2 = box_of(line)
    place = {"source_pdf_name": f"{track}.pdf", "source_page_id": PDFS[track][2], "source_doc_index": position}
    return {"type": "text", "content": fact(line), "bbox": [y1, x1, y2, x2], "necessity": necessity} | place


def question(index, tracks, *evidence):
    return {
        "index": index,
        "Question": f"How much does the {PARTS[index]} weigh?",
        "Standard_Answer": f"{110 + 7 * index} tonnes",
        "Question_Type": "Factual",
        "dataset_type": "Multi (1-Gold)" if len(tracks) > 1 else "Single-Doc",
        "language": "en",
        "PDF_Source": [f"data/pdf/{track}.pdf" for track in tracks],
        "Evidence": list(evidence),
    }


class Project:
    def __init__(self, root, board):
        self.root, self.board = root, board
        self.questions = [
            question(0, ["aa"], element("aa", 0), element("aa", 5, necessity="non_necessary")),
            question(1, ["aa", "bb"], element("bb", 1, 2)),
            question(2, ["bb"], element("bb", 2, necessity="non_necessary"), element("bb", 6, necessity=None)),
            question(3, ["cc", "aa"], element("aa", 3, 2)),
            question(4, ["cc"], element("cc", 4)),
        ]
        for name in ("pdf", "download", "validation"):
            (root / name).mkdir(parents=True)
        with (root / "download" / "pdf_source.csv").open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(
                ["track_id", "language_label", "page_count", "url", "domain_label_en", "sub_domain_label_en"]
            )
            for track, (language, domain, pages) in PDFS.items():
                writer.writerow([track, language, pages, f"http://127.0.0.1/{track} 1.pdf", domain, "Reports"])
                self.paint(track, pages)

    def paint(self, track, pages, text=True):
        pdf = Canvas(str(self.root / "pdf" / f"{track}.pdf"), pagesize=(1000, 1000), invariant=True)
        for page in range(1, pages + 1):
            pdf.setFont("Helvetica", 24)
            for line in range(len(PARTS) if text else 0):
                pdf.drawString(90, 1010 - box_of(line)[3], fact(line) if page == pages else "Visitors may park here.")
            pdf.showPage()
        pdf.save()

    def change(self, how):
        for each in self.questions:
            each["Evidence"] = [box | how(box) for box in each["Evidence"]]

    def run(self, *options, version="v1"):
        source = self.root / "validation" / "CiteVQA.json"
        source.write_text(json.dumps(self.questions))
        outcome = self.board.run("import", "citevqa", source, "--as", f"b@{version}", *options)
        assert self.board.folder(version=version).exists() == (outcome.status == 0), outcome.err
        return outcome

    def rows(self, name, version="v1"):
        lines = (self.board.folder(version=version) / f"{name}.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

    @property
    def settings(self):
        return yaml.safe_load((self.board.folder() / "benchmark.yaml").read_text())

    def predictions(self):
        """As CiteVQA's runner writes them: each gold row again, with the model's text."""
        places = [(1, 2), (2, 3), (1, 3), (2, 2), (1, 1)]
        return [
            each | {"model_predict": f"{fact(n)} {tag(box_of(n), page, doc)}"}
            for n, (each, (doc, page)) in enumerate(zip(self.questions, places, strict=True))
        ]


@pytest.fixture
def project(tmp_path, board):
    return Project(tmp_path / "data", board)


def test_gold_tags_and_manifest(project, board):
    said = project.run(*JUDGE).err
    assert project.rows("gold")[1]["evidence"] == [{"doc": 2, "page": 3, "box": box_of(1), "text": fact(1)}]
    crucial = [[box.get("crucial", True) for box in gold["evidence"]] for gold in project.rows("gold")]
    assert crucial[:3] == [[True, False], [True], [True, True]]
    assert 'count as crucial: "2".' in said
    tags = project.rows("items")[1]["tags"]
    assert (tags["source"], tags["language"], tags["domain"]) == (["bb"], ["zh"], ["Finance"])
    assert (project.settings["cluster"], board.standings()["clusters"]) == ("source", 3)
    assert project.settings["show_documents"] is False
    listed = [(row["name"], row["url"], row["pages"]) for row in project.rows("documents")]
    assert listed[1] == ("bb.pdf", "http://127.0.0.1/bb%201.pdf", 3)
    assert list(board.root.rglob("*.pdf")) == []


def test_the_runners_output_scores_with_crops_of_the_maintainers_copies(project, board, model):
    project.run("--judge-model", "judge", "--judge-url", model.url, "--judge-key-env", "JUDGE_API_KEY")
    for path in (project.root / "pdf").iterdir():
        path.write_bytes(b"")
    board.entry("system", project.predictions())
    assert board.run("score").status == 0
    assert (board.values("system")["recall"], board.values("system")["saa"]) == (pytest.approx(0.9), 1)
    assert sum(bool(request.image) for request in model.requests) == 5


def test_a_chat_judge_is_demanded(project):
    outcome = project.run()
    assert (outcome.status, "needs a chat judge" in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda project: (project.root / "pdf" / "cc.pdf").unlink(), "is not in pdf/"),
        (lambda project: (project.root / "pdf" / "cc.pdf").write_text("<html>"), "cannot be opened as a PDF"),
        (lambda project: project.paint("cc", 4), "has 4 pages, and CiteVQA's 1"),
    ],
)
def test_items_whose_pdf_is_lacking_are_listed_and_excluded(project, board, spoil, cause):
    spoil(project)
    assert f'Excluded "3", "4", as "cc.pdf" {cause}' in project.run(*JUDGE).err
    assert project.settings["exclude"] == ["3", "4"]
    board.entry("system", project.predictions())
    assert (board.run("check").status, board.standings()["items"]) == (0, 3)


def test_the_maintainers_exclusions_add_to_the_importers(project):
    (project.root / "pdf" / "cc.pdf").unlink()
    project.run(*JUDGE, "--set", "exclude=[0]", "--set", "judges.concurrency=2")
    assert [item["id"] for item in project.rows("items")] == ["1", "2"]
    assert project.settings["judges"][0]["concurrency"] == "2"


def test_a_sample_lists_and_caches_only_its_own_pdfs(project, board, cache):
    project.run(*JUDGE, "--sample", 1)
    board.entry("system", project.predictions())
    assert board.run("check").status == 0
    (item,) = project.rows("items")
    assert [row["name"] for row in project.rows("documents")] == sorted(item["documents"])
    assert len(list(cache.glob("documents/*"))) == len(item["documents"])


@pytest.mark.parametrize(
    "how",
    [
        lambda box: {"source_page_id": box["source_page_id"] - 1},
        lambda box: {"source_doc_index": box["source_doc_index"] - 1},
        lambda box: {"source_pdf_name": None} if box["content"] == fact(1) else {},
    ],
)
def test_other_ways_of_counting_give_the_same_gold(project, how):
    project.run(*JUDGE)
    project.change(how)
    project.run(*JUDGE, version="v2")
    assert project.rows("gold", "v2") == project.rows("gold")


def x_first(box):
    return {"bbox": [box["bbox"][at] for at in (1, 0, 3, 2)]}


def test_boxes_that_are_x_first_stop_the_import_until_declared(project):
    project.change(x_first)
    assert "pass --box-order xyxy --first-page 1" in project.run(*JUDGE).err
    project.run(*JUDGE, "--box-order", "xyxy")
    assert project.rows("gold")[4]["evidence"][0]["box"] == box_of(4)


def test_a_declaration_against_the_pdfs_is_refused(project):
    assert "the PDFs contradict" in project.run(*JUDGE, "--box-order", "yxyx", "--first-page", 0).err


@pytest.mark.parametrize(
    "how",
    [lambda box: x_first(box) if box["source_pdf_name"] == "bb.pdf" else {}, lambda box: {"content": "Other " * 9}],
)
def test_mixed_or_foreign_content_settles_nothing(project, how):
    project.change(how)
    assert "do not settle" in project.run(*JUDGE).err


def test_scans_need_the_maintainers_word(project):
    for track, (*_, pages) in PDFS.items():
        project.paint(track, pages, text=False)
    assert "do not settle" in project.run(*JUDGE, "--box-order", "yxyx").err
    assert "on your word" in project.run(*JUDGE, "--box-order", "yxyx", "--first-page", 1).err


def test_faults_name_their_rows_in_one_run_and_can_be_skipped(project, cache):
    project.questions[0]["Evidence"][1]["bbox"] = [10, 10, 10, 1200]
    project.questions[1]["Standard_Answer"] = ""
    project.questions[2]["Evidence"][0]["source_pdf_name"] = "aa.pdf"
    project.questions[3]["PDF_Source"][0] = "dd.pdf"
    said = project.run(*JUDGE).err
    places = ["1: evidence[1]: ", "2: standard_answer: ", "3: evidence[0].source_pdf_name: ", "4: pdf_source: "]
    assert [place for place in places if f"CiteVQA.json:1: row {place}" not in said] == []
    assert not cache.exists()
    project.run(*JUDGE, "--skip-bad-rows")
    assert [item["id"] for item in project.rows("items")] == ["4"]
