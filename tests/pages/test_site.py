import socket
import subprocess
import sys
import time
import urllib.request

import pytest

from boards import claim_rows, report_rows, run


@pytest.fixture
def small(board):
    board.claims()
    board.entry("e", claim_rows())
    return board


def test_an_empty_board_and_a_benchmark_without_entries_build(board):
    assert board.run("build", "--strict").status == 0
    assert "no benchmark yet" in board.page("")
    board.reports()
    assert board.run("build", "--strict").status == 0
    assert "no entries yet" in board.page()


def test_the_site_serves_the_json_that_the_command_prints(small):
    small.run("build")
    served = (small.root / "_site/benchmarks/b/v1/standings-all.json").read_text()
    assert served == small.run("standings", "b", "--format", "json").out


@pytest.mark.parametrize("out", ["..", ".", "site", "site/new", "benchmarks/b", "../papers", "mkdocs.yml"])
def test_build_never_wipes_a_folder_that_it_did_not_make(small, out):
    (small.root.parent / "papers").mkdir()
    (small.root.parent / "papers" / "index.html").write_text("mine")
    before = small.files()
    assert "--out" in small.refusal("build", "--out", small.root / out)
    assert small.files() == before
    assert (small.root.parent / "papers" / "index.html").read_text() == "mine"


def test_a_rebuild_drops_old_pages_and_keeps_what_others_added(small, tmp_path):
    out = tmp_path / "public"
    small.run("build", "--out", out)
    (out / ".git" / "refs").mkdir(parents=True)
    (out / "assets" / "mine.txt").write_text("mine")
    (small.root / "submissions/b/v1/e").rename(small.root / "submissions/b/v1/index")
    assert small.run("build", "--out", out).status == 0
    assert [path.name for path in (out / "benchmarks/b/v1/entries").iterdir()] == ["index"]
    assert (out / "assets" / "mine.txt").read_text() == "mine"
    assert (out / ".git" / "refs").is_dir()


def test_a_boards_own_template_wins_and_a_broken_one_leaves_the_last_site(small):
    template = small.root / "templates" / "leaderboard.md.j2"
    template.write_text("# Ours: {{ view.ranking.items }} items")
    small.run("build")
    assert "Ours: 20 items" in small.page()
    template.write_text("# Ours\n{{ view.nothing }}")
    assert "templates/leaderboard.md.j2:2:" in small.refusal("build")
    assert "Ours: 20 items" in small.page()
    assert not list(small.root.glob(".*.tmp"))


def test_maintainers_pages_join_the_site_and_stay_unchanged(small):
    (small.root / "site" / "index.md").write_text("# Welcome")
    (small.root / "site" / "rules.md").write_text("# House rules", encoding="utf-16")
    assert small.run("build", "--strict").status == 0
    assert all(text in small.page("") for text in ("Welcome", "House rules", "Test (v1)"))
    assert sorted(path.name for path in (small.root / "site").iterdir()) == ["index.md", "rules.md"]


def test_the_board_chooses_which_benchmarks_come_first(board):
    for name in "abc":
        board.claims(name=name)
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("# order: [NAME]", "order: [c]"))
    assert [line[0] for line in board.run("score").out.splitlines()] == ["c", "a", "b"]


def test_no_page_names_a_path_of_this_machine(small):
    small.entry("bad", claim_rows(3))
    small.entry("bad name", claim_rows())
    small.run("build")
    files = [path for path in (small.root / "_site").rglob("*") if path.suffix in (".html", ".json")]
    assert not [
        path for path in files if small.root.parent.name in path.read_text(encoding="utf-8").replace("&#95;", "_")
    ]


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    (tmp_path / ".gitignore").write_text("*.log")
    assert run("init", tmp_path).status == 0
    assert (tmp_path / "README.md").read_text() == "mine"
    assert (tmp_path / ".gitignore").read_text().split() == ["*.log", "/results/", "/_site/", ".*.tmp"]
    assert run("init", tmp_path).status == 1


def test_serve_shows_a_new_entry_and_new_verdicts(small, model):
    small.reports(name="r", judges=[model.judge()])
    small.entry("a", report_rows(), to="r/v1")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
        assert f"cannot serve on port {port}" in small.refusal("serve", "--port", port)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def eventually(text, name="b"):
        for _ in range(300):
            try:
                if text in opener.open(f"http://127.0.0.1:{port}/benchmarks/{name}/v1/", timeout=60).read().decode():
                    return True
            except OSError:
                pass
            time.sleep(0.2)
        return False

    with subprocess.Popen(
        [sys.executable, "-m", "proofboard", "-C", small.root, "serve", "--port", str(port)]
    ) as server:
        try:
            assert eventually("entries/e/")
            small.entry("newcomer", claim_rows(wrong={1}))
            assert eventually("entries/newcomer/")
            assert eventually("has yet to answer", "r")
            small.done("score")
            assert eventually("100.0", "r")
        finally:
            server.kill()


def test_a_strict_build_names_the_broken_link(board):
    (board.root / "site" / "about.md").write_text("[More](nowhere.md)\n")
    assert "nowhere.md" in board.refusal("build", "--strict")


def test_a_hidden_page_gets_no_tab(board):
    (folder := board.root / "site" / ".ipynb_checkpoints").mkdir()
    (folder / "index-checkpoint.md").write_text("# Old\n")
    assert board.run("build", "--strict").status == 0
    assert "checkpoint" not in board.page("")


def test_a_refused_destination_leaves_no_folder_among_the_benchmarks(board):
    assert "would mix the site" in board.refusal("build", "--out", board.root / "benchmarks" / "new" / "site")
    assert not (board.root / "benchmarks" / "new").exists()
