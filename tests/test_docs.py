"""The manual against the product."""

import re
import shlex
from pathlib import Path

import pytest

from boards import run
from proofboard.board import limits
from proofboard.board.services import ChatModel
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.score.definition import Definition

ROOT = Path(__file__).resolve().parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_teams_guide_and_the_python_example_run(hub, tmp_path, monkeypatch, capsys):
    run("init", tmp_path / "board", "--sample")
    repository = hub.create("OWNER/REPO", tmp_path / "board")
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    monkeypatch.chdir(tmp_path)
    assert [run(*shlex.split(line)[1:]).status for line in blocks("teams", "sh")[0].splitlines()] == [0] * 3
    repository.pulls[0].merge()
    monkeypatch.chdir(repository.clone(tmp_path / "clone"))
    exec(blocks("python", "python")[0], {})
    assert "my-system" in capsys.readouterr().out


@pytest.mark.parametrize(("example", "items"), [(0, 2), (1, 1)])
def test_the_maintainers_own_benchmarks_are_valid(board, example, items):
    folder = board.reports()
    (folder / "documents" / "plant.pdf").rename(folder / "documents" / "report.pdf")
    texts = [blocks("maintainers", "yaml")[example], *blocks("maintainers", "json")[2 * example :][:2]]
    for name, text in zip(["benchmark.yaml", "items.jsonl", "gold.jsonl"], texts, strict=True):
        (folder / name).write_text(text)
    assert board.standings()["items"] == items


@pytest.mark.parametrize("name", ["sample-reports", "sample-claims", "sample-chronicles"])
def test_each_metric_and_option_is_described(name):
    task = Definition.read(ROOT / "benchmarks" / name / "v1").task
    wanted = [f"| `{metric.name}` | {metric.meaning}" for metric in task.metrics]
    wanted += [f"| `{option}` |" for option in task.options_type.model_fields]
    assert [text for text in wanted if text not in page("metrics") + page("rubric")] == []


def test_each_setting_and_limit_is_listed():
    wanted = [f"`{key}`" for model in (BenchmarkSettings, Submission) for key in model.model_fields]
    wanted += [f"| {value:,} " for name, value in vars(limits).items() if name.isupper() and name != "MB"]
    assert [text for text in wanted if text not in page("files")] == []


def test_each_setting_of_a_chat_judge_is_listed():
    assert [key for key in ChatModel.model_fields if f"`{key}`" not in page("judges")] == []


def test_links_lead_to_files():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
