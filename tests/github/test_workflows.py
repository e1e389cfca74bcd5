"""What `init` and `github workflows` write in .github."""

import html
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from wheel.wheelfile import WheelFile

from boards import Board, run
from proofboard.files.git import git
from proofboard.github import pinned_wheel, workflows

ROOT = Path(__file__).resolve().parents[2]
JUDGE = {"kind": "chat", "model": "m", "base_url": "http://127.0.0.1:1/v1", "api_key_env": "OTHER_KEY"}
WHEEL = f".github/proofboard/{pinned_wheel.WHEEL}"


def append(path, text):
    path.write_text(path.read_text() + text)


def branches(board):
    return yaml.safe_load((board.root / ".github/workflows/publish.yml").read_text())[True]["push"]["branches"]


def test_the_pinned_wheel_runs_alone_and_pins_itself_again(board, tmp_path):
    with WheelFile(board.root / WHEEL) as wheel:
        # This checks each file against the wheel's RECORD.
        wheel.extractall(tmp_path / "installed")
        assert {member.date_time for member in wheel.infolist()} == {(1980, 1, 1, 0, 0, 0)}

    def installed(*arguments):
        variables = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        command = [sys.executable, "-m", "proofboard", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    assert "has no samples" in installed("init", "second", "--sample").stderr
    assert installed("init", "second").returncode == 0
    assert (tmp_path / "second" / WHEEL).read_bytes() == (board.root / WHEEL).read_bytes()
    assert f"./{WHEEL}[embeddings,parquet]" in (board.root / ".github/proofboard/requirements.txt").read_text()


def test_an_older_board_gets_what_a_new_one_has(board):
    before = board.files()
    assert "Nothing had to change" in board.run("github", "workflows").err
    shutil.rmtree(board.root / ".github")
    assert board.run("github", "workflows").status == 0
    assert board.files() == before


def test_an_upgrade_replaces_the_wheel_and_keeps_the_maintainers_lines(board, monkeypatch):
    folder = board.root / ".github"
    for name in ("proofboard/requirements.txt", "CODEOWNERS", "workflows/entry.yml"):
        append(folder / name, "# mine\n")
    monkeypatch.setattr(workflows, "WHEEL", "proofboard-9.0-py3-none-any.whl")
    assert "entry.yml keeps your changes" in board.run("github", "workflows").err
    assert [path.name for path in folder.rglob("*.whl")] == [workflows.WHEEL]
    assert (folder / "proofboard/requirements.txt").read_text().splitlines()[1:] == [
        f"./.github/proofboard/{workflows.WHEEL}[embeddings,parquet]",
        "--constraint constraints.txt",
        "# mine",
    ]
    assert all("# mine" in (folder / name).read_text() for name in ("CODEOWNERS", "workflows/entry.yml"))


def test_an_edit_that_would_be_lost_stops_it_all_until_forced(board):
    append(board.root / ".github/workflows/report.yml", "# mine\n")
    board.reports(judges=[JUDGE])
    before = board.files()
    assert "report.yml: has changes" in board.refusal("github", "workflows")
    assert board.files() == before
    assert board.run("github", "workflows", "--force").status == 0
    jobs = yaml.safe_load((board.root / ".github/workflows/report.yml").read_text())["jobs"]
    assert [name for name, job in jobs.items() if "secrets." in str(job)] == ["judge"]
    assert any(step.get("env", {}).get("OTHER_KEY") == "${{ secrets.OTHER_KEY }}" for step in jobs["judge"]["steps"])


def test_other_line_ends_are_no_edit(board):
    path = board.root / ".github/workflows/publish.yml"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert board.run("github", "workflows", "--branch", "trunk").status == 0


def test_the_workflows_own_token_is_never_a_judges_key(board):
    board.reports(judges=[JUDGE | {"api_key_env": "GITHUB_TOKEN"}])
    assert "allows no secret named GITHUB_TOKEN" in board.refusal("github", "workflows")


@pytest.mark.parametrize("name", ["trunk", "1.0", "no"])
def test_the_default_branch_comes_from_git_and_outlives_a_feature_branch(tmp_path, name):
    git(tmp_path, "init", "--initial-branch", name)
    board = Board(tmp_path)
    assert branches(board) == [name]
    git(tmp_path, "commit", "--allow-empty", "-m", "Start")
    git(tmp_path, "switch", "--create", "upgrade")
    assert (board.run("github", "workflows").status, branches(board)) == (0, [name])


def test_init_keeps_a_repositorys_own_files(tmp_path):
    own = {".github/workflows/publish.yml": "name: Mine\n", "CODEOWNERS": "* @someone\n"}
    (tmp_path / ".github/workflows").mkdir(parents=True)
    for name, text in (own | {".gitattributes": "*.bat eol=crlf\n"}).items():
        (tmp_path / name).write_text(text)
    assert "publish.yml is in the way" in run("init", tmp_path, "--repo", "lab/board").err
    assert run("-C", tmp_path, "github", "workflows").status == 1
    assert {name: (tmp_path / name).read_text() for name in own} == own
    assert not (tmp_path / ".github/CODEOWNERS").exists()
    git(tmp_path, "init")
    assert git(tmp_path, "check-attr", "eol", "a.bat", "a.jsonl").split()[2::3] == [b"crlf", b"lf"]
    assert git(tmp_path, "check-attr", "text", "a.age", "a.whl").split()[2::3] == [b"unset", b"unset"]


def test_a_board_that_knows_its_repository_tells_teams_how_to_install_and_send(tmp_path):
    assert run("init", tmp_path, "--repo", "lab").status == 1
    assert run("init", tmp_path, "--repo", "lab/board").status == 0
    assert (tmp_path / ".github/CODEOWNERS").read_text().endswith("\n* @lab\n/submissions/\n")
    assert run("-C", tmp_path, "build", "--strict").status == 0
    page = html.unescape((tmp_path / "_site/submit/index.html").read_text("utf-8"))
    assert f"pip install https://github.com/lab/board/raw/HEAD/{WHEEL}<" in page
    assert '--to NAME --board lab/board --name my-system --team "My lab" --pr<' in page


def test_this_repository_has_the_workflows_that_it_gives_to_others(board):
    """If not, run `proofboard github workflows` here."""
    shutil.rmtree(board.root / ".github")
    shutil.copytree(ROOT / ".github", board.root / ".github")
    (board.root / "scoring/proofboard").mkdir(parents=True)
    (board.root / "scoring/proofboard/__init__.py").touch()
    assert board.run("github", "workflows", "--force").out == ""
    assert not list(board.root.rglob("*.whl"))
