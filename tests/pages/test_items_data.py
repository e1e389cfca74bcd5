"""What the item explorer publishes, and what it keeps back."""

import gzip
import json
import shutil

import pytest

from boards import box_of, claim_rows, fact, report_rows, tag, write_rows
from proofboard.files.canonical import file_digest
from proofboard.pages.explorer import bundle, chunks, images, records
from proofboard.tasks.verdict import Verdict
from studies.loopback_model import completion

CANARY = "zq7canary"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


class Built:
    def __init__(self, board, version="v1"):
        outcome = board.run("build")
        assert outcome.status == 0 and "not scored" not in outcome.err, outcome.err
        self.said, self.site = outcome.err, board.root / "_site"
        self.folder = self.site / "benchmarks" / "b" / version / "data" / "items"

    def read(self, name="index.json"):
        return json.loads(content(self.folder / name))

    def answers(self, entry=0):
        return [record for _, name in self.read()["entries"][entry]["chunks"] for record in self.read(name)]

    @property
    def pages(self):
        listed = self.read(self.read()["images"])
        assert {row[2] for row in listed} == {path.name for path in self.site.rglob("*.webp")}
        return [row[1] for row in listed]

    def holds(self, text):
        return any(text.encode() in content(path) for path in self.site.rglob("*") if path.is_file())


def setting(board, line):
    with (board.folder() / "benchmark.yaml").open("a") as file:
        file.write(f"{line}\n")


def quoting(n):
    return [{"page": 1, "box": box_of(n), "text": CANARY}]


def test_sealed_gold_gets_no_page_and_no_file_even_with_the_key(board, cache, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    board.reports(quoting)
    board.entry("a", report_rows())
    assert Built(board).holds(CANARY)
    shutil.rmtree(cache)
    assert board.run("seal", "b").status == 0
    built = Built(board)
    assert "100.0" in board.page() and "items/" not in board.page()
    assert not (built.holds(CANARY) or built.holds(fact(0)) or built.folder.exists())
    assert list(cache.rglob("*")) == []
    assert list(built.site.glob("benchmarks/**/items")) == []


def test_documents_that_may_not_be_republished_are_neither_shown_nor_quoted(board, model):
    model.reply = lambda request: completion({"reasoning": f"I see {CANARY}" if request.image else "Same", "score": 5})
    board.reports(quoting, judges=[model.judge()], contamination={"evidence": {"meteor-stem": 0.25}})
    board.probe("memory", [{"id": n, "evidence": [CANARY]} for n in range(10)])
    board.entry("a", report_rows())
    board.claims(evidence=lambda n: [CANARY], name="c", show_documents=False)
    board.entry("a", [row | {"evidence": [CANARY]} for row in claim_rows()], "c/v1")
    assert board.run("score").status == 0
    built = Built(board)
    assert built.pages == [1] and built.holds(f"I see {CANARY}")
    setting(board, "show_documents: false")
    built = Built(board)
    assert built.pages == [] and not built.holds(CANARY) and built.holds(fact(0))


def test_listed_documents_are_shown_only_by_leave_and_never_downloaded(board, cache, monkeypatch):
    folder = board.reports(quoting, documents="documents.jsonl", options={"relevance": False})
    pdf = folder / "documents" / "plant.pdf"
    listing = {"name": pdf.name, "sha256": file_digest(pdf), "size": pdf.stat().st_size, "pages": 2}
    write_rows(folder / "documents.jsonl", [listing | {"url": "http://127.0.0.1/plant.pdf"}])
    monkeypatch.setattr("proofboard.board.documents.downloads.download", lambda *arguments: pytest.fail("downloaded"))
    board.entry("a", report_rows())
    assert board.run("documents", "b", "--from", pdf.parent).status == 0
    built = Built(board)
    assert built.pages == [] and not built.holds(CANARY)

    shutil.rmtree(cache)
    setting(board, "show_documents: true")
    built = Built(board)
    assert built.pages == [] and "`proofboard documents b@v1`" in built.said
    assert board.run("documents", "b", "--from", pdf.parent).status == 0
    built = Built(board)
    assert built.pages == [1] and built.holds(CANARY) and "blank" not in built.said


def test_gold_pages_come_first_within_the_budget(board):
    board.reports(lambda n: [{"page": 2, "box": box_of(n)}])
    for entry in "ab":
        board.entry(entry, report_rows())
    built = Built(board)
    assert built.pages == [2, 1]
    setting(board, f"page_images_mb: {(sum(path.stat().st_size for path in built.folder.glob('*.webp')) - 1) / 1e6}")
    assert Built(board).pages == [2]


def test_an_unchanged_rebuild_describes_and_renders_nothing(board, cache, monkeypatch):
    board.reports()
    board.entry("a", report_rows())
    before = Built(board).read()
    with monkeypatch.context() as patch:
        for owner, name in [(bundle, "record_of"), (images, "_render_page")]:
            patch.setattr(owner, name, lambda *arguments: pytest.fail("done again"))
        assert Built(board).read() == before
    board.entry("a", report_rows(lambda n: f"Anew. {tag(box_of(n), page=2)}"))
    built = Built(board)
    assert built.holds("Anew.") and built.pages == [1, 2] and len(list((cache / "items").iterdir())) == 2


def test_a_cache_that_cannot_be_written_only_costs_time(board, cache):
    cache.write_text("a file, where a folder should be")
    board.reports()
    board.entry("a", report_rows())
    assert Built(board).pages == [1]


def test_answers_are_packed_into_chunks_and_the_longest_are_cut(board, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 1000)
    board.claims(60)
    texts = [f"Piece {n}" if n else "long " * records.LONGEST_TEXT for n in range(60)]
    board.entry("a", [row | {"evidence": [text]} for row, text in zip(claim_rows(60), texts, strict=True)])
    built = Built(board)
    shown = [record["blocks"][1]["texts"][0] for record in built.answers()]
    assert shown[1:] == texts[1:] and shown[0].endswith("(and 79,999 more characters)")
    listed = built.read()["entries"][0]["chunks"]
    assert 3 < len(listed) < 15
    assert [built.read(name)[0]["blocks"][1]["texts"][0] for _, name in listed] == [shown[at] for at, _ in listed]


def test_a_carried_entry_is_shown_and_a_closed_version_may_still_hide_its_documents(board):
    board.reports()
    board.entry("a", report_rows())
    for step in (["open", "b@v1"], ["close", "b@v1"], ["new", "b@v2", "--from", "v1"]):
        outcome = board.run("version", *step)
        assert outcome.status == 0, outcome.err
    setting(board, "show_documents: false")
    built = Built(board, "v2")
    assert built.answers()[3]["blocks"][0]["text"] == f"{fact(3)} [1]"
    assert [path.parts[-4] for path in built.site.rglob("*.webp")] == ["v2"]


def test_an_answer_that_the_task_cannot_describe_leaves_the_site_up(board, monkeypatch):
    monkeypatch.setattr(Verdict, "describe_answer", lambda self, case, *rest: [][: 1 // int(case.item.id)])
    board.claims()
    board.entry("a", claim_rows())
    assert ["ZeroDivisionError" in str(record) for record in Built(board).answers()[:2]] == [True, False]
