"""Documents that a manifest lists, against a web server on this machine."""

import hashlib
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from boards import report_rows, write_rows
from proofboard.board.benchmark import Benchmark
from proofboard.board.documents.downloads import downloading
from proofboard.board.layout import Board
from proofboard.github.publish_run import fetch_shown_documents
from proofboard.problems import ServiceError

ENDLESS = object()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.path, 404)
        self.send_response(content if isinstance(content, int) else 302 if isinstance(content, str) else 200)
        if isinstance(content, str):
            self.send_header("Location", content)
        self.end_headers()
        if isinstance(content, bytes):
            self.wfile.write(content)
        while content is ENDLESS:
            self.wfile.write(b"x" * 4096)

    def log_message(self, *_):
        pass


@pytest.fixture
def web():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def edit(path, change):
    write_rows(path, [change(json.loads(line)) for line in path.read_text().splitlines()])


def add_setting(board, line):
    with (board.folder() / "benchmark.yaml").open("a") as file:
        file.write(line + "\n")


@pytest.fixture
def pdfs(board, web):
    """The reports, listed in a manifest and served. Items 8 and 9 ask about a second file."""
    folder = board.reports(documents="documents.jsonl")
    plant = (folder / "documents" / "plant.pdf").read_bytes()
    shutil.rmtree(folder / "documents")
    pdfs = {"plant.pdf": plant, "annex 2.pdf": plant + b"\n"}
    web.files |= {"/plant": plant, "/annex": pdfs["annex 2.pdf"]}
    listings = [
        {"name": name, "url": f"{web.url}/{name[:5]}", "sha256": hashlib.sha256(data).hexdigest()}
        | {"size": len(data), "pages": 2}
        for name, data in pdfs.items()
    ]
    write_rows(folder / "documents.jsonl", listings)
    edit(folder / "items.jsonl", lambda item: item | ({"documents": ["annex 2.pdf"]} if item["id"] > 7 else {}))
    board.entry("honest", report_rows())
    return pdfs


def annex(board):
    return Benchmark.read(board.folder()).documents["annex 2.pdf"]


def test_reading_commands_never_download(board, web, pdfs):
    for command in (["check"], ["score", "--dry-run"], ["build"]):
        assert board.run(*command).status == 0
    entry = board.entries()["honest"]
    assert (entry["status"], web.asked) == ("incomplete", [])
    assert "is not on this machine" in entry["reason"]


def test_a_document_is_downloaded_once_and_scores_need_it_no_more(board, web, pdfs, cache):
    assert board.run("score").status == 0
    shutil.rmtree(board.root / "results")
    assert board.run("score").status == 0
    shutil.rmtree(cache)
    assert board.values("honest")["relevance"] == board.values("honest")["saa"] == 1
    assert sorted(web.asked) == ["/annex", "/plant"]


def test_the_line_that_a_dead_link_gives_unblocks_the_board(board, web, pdfs):
    del web.files["/annex"]
    board.entry("other", [row | {"answer": "Well. " + row["answer"]} for row in report_rows()])
    outcome = board.run("score")
    assert (outcome.status, web.asked.count("/annex")) == (3, 1)
    assert '"annex 2.pdf" cannot be had: its URL answers 404' in outcome.err
    assert 'exclude: ["8", "9"]' in outcome.err
    add_setting(board, 'exclude: ["8", "9"]')
    assert (board.standings()["items"], board.values("honest")["saa"]) == (8, 1)


@pytest.mark.parametrize(("mirrored", "asked"), [(None, []), (b"<html>Sign in</html>", ["/annex"]), (503, ["/annex"])])
def test_the_mirror_comes_before_the_url(board, web, pdfs, mirrored, asked):
    add_setting(board, f"mirror: {web.url}/copies/")
    web.files["/copies/annex%202.pdf"] = mirrored or pdfs["annex 2.pdf"]
    with downloading():
        assert annex(board).file().read_bytes() == pdfs["annex 2.pdf"]
    assert web.asked == ["/copies/annex%202.pdf", *asked]


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (lambda data: data[:-9], "checksum"),
        (lambda data: data[::-1], "checksum"),
        (lambda data: ENDLESS, "larger than"),
        (lambda data: "/annex", "redirects more than"),
        (lambda data: "ftp://127.0.0.1/annex", "not http or https"),
    ],
)
def test_nothing_but_the_listed_file_reaches_the_cache(board, web, pdfs, cache, served, cause):
    web.files["/annex"] = served(pdfs["annex 2.pdf"])
    with downloading(), pytest.raises(ServiceError, match=cause):
        annex(board).file()
    assert [path for path in cache.rglob("*") if path.is_file()] == []


def test_threads_share_one_download_through_a_redirect(board, web, pdfs):
    web.files |= {"/moved": web.files["/annex"], "/annex": "/moved"}
    document = annex(board)
    with downloading(), ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: document.file().read_bytes(), range(8))) == {pdfs["annex 2.pdf"]}
    assert web.asked == ["/annex", "/moved"]


def test_a_damaged_file_in_the_cache_is_replaced(board, pdfs):
    with downloading():
        annex(board).file().write_bytes(pdfs["annex 2.pdf"][::-1])
        assert annex(board).file().read_bytes() == pdfs["annex 2.pdf"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "../plant.pdf"}, "documents.jsonl:1: name: "),
        ({"url": "file:///plant.pdf"}, "documents.jsonl:1: url: "),
        ({"sha256": "../" * 21 + "x"}, "documents.jsonl:1: sha256: "),
        ({"name": "plants.pdf"}, 'no file "plant.pdf" in documents.jsonl. Did you mean "plants.pdf"?'),
    ],
)
def test_a_faulty_manifest_is_refused(board, pdfs, change, message):
    edit(board.folder() / "documents.jsonl", lambda row: row | change if row["name"] == "plant.pdf" else row)
    assert message in board.refusal()


def test_gold_is_held_to_the_manifests_page_count(board, pdfs):
    edit(board.folder() / "gold.jsonl", lambda row: row | {"evidence": [row["evidence"][0] | {"page": 3}]})
    assert "names a page that the document lacks" in board.refusal()


def test_fetch_gives_what_can_be_had_and_lists_the_rest(board, web, pdfs, tmp_path):
    web.files["/annex"] = 410
    outcome = board.run("fetch", "b", "--out", tmp_path / "out")
    assert (outcome.status, "1 of 2 documents" in outcome.err) == (3, True)
    given = {path.name: path.read_bytes() for path in (tmp_path / "out" / "documents").iterdir()}
    assert given == {"plant.pdf": pdfs["plant.pdf"]}
    missing = json.loads((tmp_path / "out" / "missing-documents.jsonl").read_text())
    assert (missing["name"], missing["items"], missing["cause"]) == ("annex 2.pdf", ["8", "9"], "its URL answers 410")
    assert len((tmp_path / "out" / "items.jsonl").read_text().splitlines()) == 10


def test_documents_prints_the_whole_exclude_line(board, web, pdfs):
    del web.files["/annex"]
    add_setting(board, "exclude: [3]")
    outcome = board.run("documents", "b")
    assert (outcome.status, outcome.out) == (3, 'exclude: ["3", "8", "9"]\n')


def test_documents_takes_copies_by_checksum_and_still_finds_their_links_dead(board, web, pdfs, tmp_path):
    del web.files["/annex"]
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "renamed.pdf").write_bytes(pdfs["annex 2.pdf"])
    (tmp_path / "mine" / "plant.pdf").write_bytes(pdfs["plant.pdf"][::-1])
    assert board.run("documents", "b", "--from", tmp_path / "mine").status == 0
    assert web.asked == ["/plant"]
    assert board.run("documents", "b", "--links").out == 'exclude: ["8", "9"]\n'

    add_setting(board, f"mirror: {web.url}")
    web.files["/annex%202.pdf"] = pdfs["annex 2.pdf"]
    outcome = board.run("documents", "b", "--links")
    assert (outcome.status, "note: annex 2.pdf: its URL answers 404" in outcome.err) == (0, True)


def test_a_mirror_of_a_folder_is_refused(board):
    board.reports(mirror="http://127.0.0.1/copies")
    assert "mirror: serves only a manifest" in board.refusal()


@pytest.mark.parametrize("shown", [False, True])
def test_publishing_fetches_the_documents_only_if_the_site_shows_them(board, web, pdfs, cache, shown):
    add_setting(board, f"show_documents: {shown}")
    assert list(fetch_shown_documents(Board.open(board.root))) == []
    assert any(path.is_file() for path in cache.rglob("*")) == shown
