"""An entry with several runs, from a pull request to the site."""

import html
import json

import pytest

from boards import write_rows
from gold_boards import CANARY
from hub.launching import launch, run_as, submit
from jobs import read
from short_answers import short_answers, short_rows, weight
from tests.github.test_canary import holding, public, readable

pytestmark = pytest.mark.slow

RUNS = [short_rows("qa", wrong=range(8)), short_rows("qa", wrong=range(6, 10))]
ROWS = [row | {"trial": n, "cost": 0.05} for n, rows in enumerate(RUNS) for row in rows]
EXPECTED = {"exact_match": 28 / 40, "pass_at_2": 18 / 20, "pass_all_2": 10 / 20}


def shown(runner):
    (entry,) = json.loads(runner.sites[-1]["benchmarks/b/v1/standings-all.json"])["entries"]
    return {name: entry["scores"][name]["value"] for name in EXPECTED}


def test_one_run_is_refused_and_a_file_for_each_is_scored(hub, board, tmp_path):
    short_answers(board, "qa", runs=2)
    runner, team = launch(hub, board), hub.account("team")
    by_hand = {"submission.yaml": "name: One\nteam: Team\n", "predictions.jsonl": json.dumps(RUNS[0])}
    pull = runner.repository.propose(team, {f"submissions/b/v1/one/{name}": text for name, text in by_hand.items()})
    runner.settle()
    assert pull.status.state == "failure" and "takes 2 runs of each item" in read(pull.comments[0].body)

    files = [write_rows(tmp_path / f"{n}.jsonl", ROWS[20 * n : 20 * n + 20]) for n in range(2)]
    place = ["--board", runner.repository.full_name, "--to", "b", "--name", "both", "--team", "Team"]
    run_as(hub.account("other"), "submit", *files, *place, "--pr")
    pull = runner.repository.pulls[-1]
    runner.settle()
    comment = read(pull.comments[0].body)
    assert pull.status.state == "success" and all(text in comment for text in ("70.0", "pass@2", "90.0")), comment
    pull.merge()
    runner.settle()
    assert shown(runner) == pytest.approx(EXPECTED)
    assert "$2.00" in html.unescape(runner.sites[-1]["benchmarks/b/v1/index.html"].decode())
    assert "14.1 <small>60.0–80.0" in html.unescape(runner.sites[-1]["benchmarks/b/v1/metrics/index.html"].decode())


def test_under_a_seal_neither_the_canary_nor_a_runs_own_score_gets_out(hub, board, tmp_path, monkeypatch):
    short_answers(board, "qa", answer=lambda n: [f"{CANARY} {n}", weight(n)], runs=2)
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    board.done("seal", "b")
    key = board.run("seal", "--show-key").out.strip()
    runner = launch(hub, board, PROOFBOARD_KEY=key)
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "no-keys"))
    pull = submit(runner.repository, hub.account("team"), "both", ROWS)
    runner.settle()[-1].approve(runner.repository.owner)
    pull.merge()
    runner.settle()
    assert shown(runner) == pytest.approx(EXPECTED)
    texts = readable(public(runner))
    assert holding(texts, CANARY, key, "spread between runs", "runs-differ") == []
    assert "runs" not in json.loads(runner.repository.files("results")["b/v1/standings.json"])
