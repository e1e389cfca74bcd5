"""A team's commands with --board."""

import io
import os
import tarfile

import pytest

from boards import box_of, claim_rows, report_rows, run, tag, write_rows
from hub import LINK, Entry
from proofboard.github.remote import is_safe, remote_board
from proofboard.github.token import user_token

REMOTE = "--board", "lab/board"


@pytest.fixture
def repository(hub, board, tmp_path, monkeypatch):
    board.claims()
    board.claims(name="other")
    board.entry("old", claim_rows(wrong={1, 2}), url="https://example.org/")
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    write_rows(tmp_path / "here" / "p.jsonl", claim_rows(wrong={1}))
    return hub.create("lab/board", board.root)


def check():
    return run("check", "p.jsonl", "--to", "b", *REMOTE)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_public_board_needs_no_token_and_is_downloaded_once(hub, repository, board, tmp_path):
    assert run("fetch", "b", "--out", "work", *REMOTE).status == board.run("fetch", "b", "--out", "local").status == 0
    assert contents(tmp_path / "here/work") == contents(tmp_path / "here/local")
    assert check().status == 0
    assert run("preview", "p.jsonl", "--to", "b", *REMOTE).out == board.run("preview", "p.jsonl", "--to", "b").out != ""
    assert hub.count("download") == 1
    assert not [name for name in contents(tmp_path / "cache") if "other" in name or name.endswith(".whl")]


def test_a_moved_branch_is_downloaded_again_and_the_older_copy_removed(repository):
    first = remote_board("lab/board", "b").root
    repository.commit("main", {"benchmarks/b/v1/instructions.md": "Be brief."})
    second = remote_board("LAB/Board", "b@v1").root
    assert (second / "benchmarks/b/v1/instructions.md").read_text() == "Be brief."
    assert not first.exists()


def test_verdicts_that_the_board_paid_for_rank_its_entries(repository, board, model, tmp_path):
    board.reports(name="r", judges=[model.judge()])
    board.entry("paid", report_rows(lambda n: tag(box_of(n)) if n < 7 else ""), to="r/v1", name="Paid for")
    repository.commit_folder(board.root)
    path = write_rows(tmp_path / "r.jsonl", report_rows())
    assert (
        "would send your JUDGE_API_KEY to http://127.0.0.1" in run("preview", path, "--to", "r", "--judge", *REMOTE).err
    )
    assert "Paid for" not in run("preview", path, "--to", "r", "--judge", "--send", "JUDGE_API_KEY", *REMOTE).out
    assert board.run("score").status == 0
    repository.commit("results", contents(board.root / "results"), parents=[])
    assert (
        "Against the leader so far, Paid for"
        in run("preview", path, "--to", "r", "--judge", "--send", "JUDGE_API_KEY", *REMOTE).out
    )


def test_submit_writes_here_and_never_in_the_cache(repository, tmp_path):
    check()
    before, submit = contents(tmp_path / "cache"), ["submit", "p.jsonl", "--to", "b", "--team", "Team", *REMOTE]
    assert run(*submit, "--name", "mine").out.strip() == os.path.normpath("submissions/b/v1/mine")
    assert "exists already" in run(*submit, "--name", "mine").err
    assert "exists already" in run(*submit, "--name", "old").err
    assert run(*submit, "--name", "old", "--replace").status == 0
    assert "example.org" in (tmp_path / "here/submissions/b/v1/old/submission.yaml").read_text()
    assert contents(tmp_path / "cache") == before

    assert "Prediction files: 2. Errors: 0." in run("check", "submissions/b", *REMOTE).out
    (tmp_path / "here/submissions/b/v1/mine/submission.yaml").write_text("name: No team")
    assert run("check", "submissions/b/v1/mine", *REMOTE).status == 1
    assert run("check", "p.jsonl", *REMOTE).status == run("check", *REMOTE).status == 2


def test_a_link_is_not_unpacked(repository):
    repository.commit("main", {"benchmarks/b/v1/instructions.md": Entry("../../../mkdocs.yml", LINK)})
    assert not os.path.lexists(remote_board("lab/board", "b").root / "benchmarks/b/v1/instructions.md")


def test_no_name_in_an_archive_leaves_the_folder(hub, repository, tmp_path):
    def add_a_member():
        [(address, data)], changed = hub.downloads.items(), io.BytesIO()
        with tarfile.open(fileobj=io.BytesIO(data)) as old, tarfile.open(fileobj=changed, mode="w:gz") as new:
            for member in old:
                new.addfile(member, old.extractfile(member) if member.isreg() else None)
            new.addfile(tarfile.TarInfo("top/benchmarks/b/../../../../escaped"))
        hub.downloads[address] = changed.getvalue()

    hub.before("download", add_a_member)
    assert check().status == 0
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("path", ["a/c:x", "a/NUL.pdf", "a/.. ", "a/x?", "a/x."])
def test_windows_refuses_more_names(path):
    assert (is_safe(path, windows=False), is_safe(path, windows=True)) == (True, False)
    assert is_safe("documents/年报 2025.pdf", windows=True)


def test_a_damaged_download_is_not_kept(hub, repository):
    hub.before("download", lambda: hub.downloads.update({key: data[:-900] for key, data in hub.downloads.items()}))
    assert (check().status, check().status) == (3, 0)


def test_each_wrong_name_gets_its_own_message(hub, repository):
    hub.create("lab/empty")
    hub.create("lab/code").commit("main", {"README.md": "Code"})
    hub.create("lab/manual").commit("main", {"mkdocs.yml": "site_name: Manual", "benchmarks/b/speed.py": ""})
    for remote, name, message in [
        ("lab", "b", "Write OWNER/REPO"),
        ("lab/absent", "b", "has no repository lab/absent"),
        ("lab/empty", "b", "is empty"),
        ("lab/code", "b", "is not a board"),
        ("lab/manual", "b", "is no board that this Proofboard can read"),
        ("lab/board", "othr", 'Did you mean "other"?'),
        ("lab/board", "b@v2", 'Did you mean "b@v1"?'),
    ]:
        outcome = run("fetch", name, "--out", "work", "--board", remote)
        assert (outcome.status, message in outcome.err) == (1, True), outcome


def test_a_private_board_needs_a_token_that_works(repository, monkeypatch):
    repository.private = True
    assert "If it is private, you need a token" in check().err
    monkeypatch.setenv("GITHUB_TOKEN", "expired")
    assert "does not accept your token" in check().err
    monkeypatch.setenv("GH_TOKEN", repository.owner.token)
    assert check().status == 0


def test_a_spent_rate_limit_is_not_waited_for(hub, repository):
    hub.limit("*", "reset", seconds=1800)
    outcome = check()
    assert (outcome.status, "rate limit is spent" in outcome.err, "GH_TOKEN" in outcome.err) == (3, True, True)


def test_gh_is_asked_only_for_this_servers_token(hub, tmp_path, monkeypatch):
    name, script = ("gh.bat", "@echo for-%4") if os.name == "nt" else ("gh", "#!/bin/sh\necho for-$4")
    (tmp_path / name).write_text(script)
    (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert user_token() == "for-" + hub.url.removeprefix("http://")
