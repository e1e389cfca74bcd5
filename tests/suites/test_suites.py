"""Suites, through the command line."""

import html
import json
import re
import shutil
import zipfile
from datetime import UTC, datetime

import jsonschema
import numpy as np
import pytest
import yaml
from scipy import stats

from boards import HOSTILE, write_rows
from hub.launching import launch, submit
from proofboard.board.layout import Board
from proofboard.files.git import git
from proofboard.score.provenance import Origin, record_origins
from proofboard.tasks.metric import Share
from proofboard.tasks.qa.task import QA


def member(board, name, count, ask=None, **settings):
    items = [{"id": n, "question": f"What is word {n} of {ask or name}?"} for n in range(count)]
    gold = [{"id": n, "answer": f"{name}word{n}"} for n in range(count)]
    board.benchmark(items, gold, name=name, **{"task": "qa", "rank_by": "exact_match", **settings})


def rows(name, count, right):
    return [{"id": n, "answer": f"{name}word{n}" if n in right else "no"} for n in range(count)]


def enter(board, entry, name, count, right, **declared):
    return board.entry(entry, rows(name, count, right), to=f"{name}/v1", **declared)


def write_suite(board, members, name="s", version="v1", **settings):
    path = board.root / "suites" / name / version / "suite.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump({"format": 1, "title": "Both", "members": members, **settings}))
    return path


@pytest.fixture
def pair(board):
    """`strong` has 90% and 60%, and `weak` 50% and 20%. The second member weighs three times the first."""
    member(board, "a", 200)
    member(board, "b", 100)
    for entry, in_a, in_b in [("strong", 180, 60), ("weak", 100, 20)]:
        enter(board, entry, "a", 200, range(in_a))
        enter(board, entry, "b", 100, range(in_b))
    write_suite(board, [{"benchmark": "a@v1"}, {"benchmark": "b@v1", "weight": 3}])
    return board


def overall(board, entry, name="s"):
    return board.entries(name=name)[entry]["scores"]["overall"]


def open_all(board):
    for name in "ab":
        board.run("audit", name, "--accept")
        board.done("version", "open", f"{name}@v1")
    board.done("version", "open", "s@v1")


def test_the_overall_score_is_the_weighted_mean_and_its_variance_that_of_the_members(pair):
    assert pair.values("strong", name="s") == pytest.approx({"overall": 0.675, "a@v1": 0.9, "b@v1": 0.6})
    strong, weak = overall(pair, "strong"), overall(pair, "weak")
    assert (strong["rank_range"], weak["rank_range"], weak["value"]) == ([1, 1], [2, 2], pytest.approx(0.275))
    wald = 2 * 1.96 * np.sqrt(0.25**2 * 0.9 * 0.1 / 200 + 0.75**2 * 0.6 * 0.4 / 100)
    assert wald < strong["high"] - strong["low"] < 1.1 * wald


def test_entries_are_paired_on_the_items(pair):
    enter(pair, "near", "a", 200, range(160))
    enter(pair, "near", "b", 100, range(48))
    near, strong = overall(pair, "near"), overall(pair, "strong")
    assert near["high"] > strong["low"]
    assert (strong["rank_range"], near["rank_range"]) == ([1, 1], [2, 2])


def test_an_entry_that_lacks_a_member_is_listed_and_not_ranked(pair):
    enter(pair, "half", "a", 200, range(200))
    half = pair.entries(name="s")["half"]
    assert (half["status"], half["reason"], half["rank"]) == ("unranked", "it has no score in b@v1", None)
    assert pair.values("half", name="s") == {"overall": None, "a@v1": 1, "b@v1": None}
    assert "half is unranked: it has no score in b@v1" in pair.done("score")


def test_a_member_counts_on_its_ranking_split(board):
    member(board, "b", 60, rank_on="clean", contamination={"answer": 1})
    board.probe("m", rows("b", 60, range(20)))
    enter(board, "e", "b", 60, range(30))
    write_suite(board, ["b@v1"])
    assert overall(board, "e")["value"] == pytest.approx(10 / 40)
    assert "40 clean items" in board.run("standings", "s").out


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "latex"])
def test_every_format_has_the_members_and_says_what_the_mean_is(pair, format):
    text = html.unescape(pair.run("standings", "s", "--format", format).out).replace("\u2060", "")
    assert "suite:a@v1*1+b@v1*3" in text
    assert ("b@v1_low" if format == "csv" else "b@v1 (Exact match, 100 items, weight 75.0") in text


def record(board, name, entry, owner, day):
    opened = Board.open(board.root)
    blob = git(board.root, "hash-object", f"submissions/{name}/v1/{entry}/predictions.jsonl").decode().strip()
    record_origins(
        opened, board.folder(name), {entry: (blob, Origin(owner, day, datetime(2026, 1, day, tzinfo=UTC), 1))}
    )


@pytest.mark.parametrize(("other", "named"), [("bob", "bob"), (None, "the maintainers")])
def test_an_entry_under_another_owner_is_not_joined(pair, other, named):
    record(pair, "b", "strong", "ann", 1)
    record(pair, "a", "strong", other, 2)
    message = f"it belongs to {named} in a@v1 and to ann in b@v1, so the two are not joined"
    assert pair.entries(name="s")["strong"]["reason"] == message
    assert pair.values("strong", name="s") == {"overall": None, "a@v1": None, "b@v1": 0.6}
    assert message in pair.done("check")


@pytest.mark.parametrize(
    ("members", "said"),
    [
        (["a"], "names no version"),
        (["a@v9"], "this board has no benchmark"),
        (["../../x@y"], "this board has no benchmark"),
        (["a@v1", "a@v1"], "names a@v1 twice"),
        ([], "members"),
        ([{"benchmark": "a@v1", "weight": 0}], "weight"),
        ([{"benchmark": "a@v1", "weight": float("nan")}], "weight"),
    ],
)
def test_a_faulty_draft_is_named_and_stops_nothing_else(pair, members, said):
    write_suite(pair, members, name="bad")
    assert said in pair.refusal("check")
    assert said in pair.refusal("standings", "bad")
    outcome = pair.run("score")
    assert (outcome.status, "s@v1: 2 of 2" in outcome.out, "bad/v1 is left out" in outcome.err) == (1, True, True)


def test_a_member_must_rank_by_a_share_that_is_better_when_higher(pair):
    pair.reports(name="c", rank_by="misattributed")
    write_suite(pair, ["a@v1", "c@v1"])
    assert "c@v1 ranks by misattributed, which is better when lower" in pair.refusal("check")
    assert "better when lower" in pair.refusal("standings", "s")


def test_a_suite_and_a_benchmark_cannot_share_a_name(pair, tmp_path):
    table = write_rows(tmp_path / "t.jsonl", [{"question": "Why?", "answer": "So."}])
    assert "is the name of a suite" in pair.refusal("import", "table", table, "--as", "s@v1", "--task", "qa")
    assert "is a suite, and no benchmark" in pair.refusal("submit", table, "--to", "s", "--team", "T")
    assert "one of its members" in pair.refusal("standings", "s", "--private")
    write_suite(pair, ["b@v1"], name="a")
    assert "has the name of a benchmark" in pair.refusal("check")
    assert pair.values("strong", name="a")["exact_match"] == 0.9


HUB = {"hf_dataset": "lab/both", "hf_task": "default"}


def exported(board, name, out):
    """The entry `strong` in both formats."""
    for format in ("eee", "hf"):
        board.done("export", name, "--format", format, "--out", out / format)
    (eee,) = out.glob("eee/data/*/*/strong/*.json")
    (hf,) = out.glob("hf/strong/.eval_results/*.yaml")
    return json.loads(eee.read_bytes()), yaml.safe_load(hf.read_bytes())[0]


def test_a_suite_is_exported_and_its_page_offers_the_same_files(pair, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    assert "suite.yaml" in pair.refusal("export", "s", "--format", "hf", "--out", out)
    enter(pair, "strong", "a", 200, range(180), cost_usd=2)
    enter(pair, "strong", "b", 100, range(60), cost_usd=3)
    open_all(pair)
    write_suite(pair, [{"benchmark": "a@v1"}, {"benchmark": "b@v1", "weight": 3}], export=HUB)
    eee, hf = exported(pair, "s", out)
    scores = {each["metric_config"]["metric_id"]: each["score_details"] for each in eee["evaluation_results"]}
    found = {key: (round(each["score"], 9), each["uncertainty"]["num_samples"]) for key, each in scores.items()}
    assert found == {"s.overall": (0.675, 300), "s.a.v1": (0.9, 200), "s.b.v1": (0.6, 100)}
    assert float(eee["model_info"]["additional_details"]["cost_usd"]) == 5
    assert hf["value"] == 67.5 and "b@v1 (Exact match, 100 items, weight 75.0%)" in hf["notes"]
    pair.done("build")
    for format in ("eee", "hf"):
        assert f"results-{format}.zip" in pair.page("suites/s/v1")
        with zipfile.ZipFile(pair.root / f"_site/suites/s/v1/results-{format}.zip") as archive:
            assert [archive.read(name) == (out / format / name).read_bytes() for name in archive.namelist()] == [1, 1]


def test_runs_averages_and_suites_say_so_and_pass_the_schema(board, published, tmp_path_factory):
    items = [{"id": n, "question": f"Word {n}?", "tags": {"part": "xy"[n < 10]}} for n in range(40)]
    gold = [{"id": n, "answer": "yes"} for n in range(40)]
    board.benchmark(items, gold, task="qa", runs=3, average_over="part", export=HUB)
    board.entry("strong", [{"id": n, "run": run, "answer": "yes"} for n in range(40) for run in (1, 2, 3)])
    write_suite(board, ["b@v1"], export=HUB)
    eee, hf = exported(board, "b", tmp_path_factory.mktemp("out"))
    details = eee["evaluation_results"][0]["score_details"]["details"]
    assert (details["runs"], details["averaged_over"]) == ("3", "part")
    assert "3 runs of each item" in hf["notes"] and "over the values of part" in hf["notes"]
    schema = json.loads((published / "export-schemas" / "eval.schema.json").read_bytes())
    for record in (eee, exported(board, "s", tmp_path_factory.mktemp("out"))[0]):
        jsonschema.validate(record, schema)


def test_a_member_that_is_graded_elsewhere_makes_the_suite_so(pair, tmp_path_factory):
    (pair.benchmark([{"id": n} for n in range(30)], [], name="g", task="graded") / "gold.jsonl").unlink()
    pair.entry("strong", [{"id": n, "score": n % 2} for n in range(30)], to="g/v1")
    write_suite(pair, ["a@v1", "g@v1"], name="t", export=HUB)
    pair.done("build")
    assert overall(pair, "strong", "t")["value"] == pytest.approx(0.7)
    said = [pair.page("suites/t/v1"), pair.page(""), pair.run("verify", "t").out]
    said += [pair.run("standings", "t", "--format", each).out for each in ("table", "json", "csv", "markdown", "latex")]
    said += map(str, exported(pair, "t", tmp_path_factory.mktemp("out")))
    notice = "graded elsewhere, and cannot be recomputed here: Overall score, g@v1"
    assert [text for text in said if notice not in html.unescape(text).replace("\u2060", "")] == []
    assert "summed again" in said[2] and "graded elsewhere" not in pair.page("suites/s/v1")
    for page in [pair.root / "_site/suites/t/v1/index.html", *pair.root.glob("_site/benchmarks/g/v1/**/index.html")]:
        previews = re.findall(r'<meta \w+="(?:og:)?description" content="([^"]*)"', page.read_text())
        assert ["graded elsewhere" in each for each in previews] == [True, True], page


@pytest.mark.parametrize("members_close", [False, True])
def test_a_later_scorer_gives_a_closed_suite_an_erratum(pair, monkeypatch, members_close):
    open_all(pair)
    for name in ["a", "b", "s"] if members_close else ["s"]:
        pair.done("version", "close", f"{name}@v1")
    closed = pair.standings(name="s")
    monkeypatch.setattr("proofboard.suites.errata.own_code", lambda: {"proofboard": "later"})
    assert "This scorer gives others" not in pair.done("standings", "s")
    share = Share.__call__
    monkeypatch.setattr(Share, "__call__", lambda metric, sums: share(metric, sums) / 2)
    monkeypatch.setattr(QA, "revision", QA.revision + 1)
    pair.done("build", "--strict")
    page = html.unescape(pair.page("suites/s/v1"))
    erratum = page[page.index('<h2 id="erratum"') :]
    assert 'href="./#erratum"' in page and "27.5" in erratum and "13.8" in erratum
    assert pair.standings(name="s") == closed and "This scorer gives others" in pair.done("standings", "s")
    assert "s@v1: passed, with an erratum" in pair.run("verify", "s").out


def test_members_that_share_their_items_count_them_once(board):
    for name in "ab":
        member(board, name, 200, ask="both")
        enter(board, "e", name, 200, range(100))
    write_suite(board, ["a@v1", "b@v1"])
    once = stats.binomtest(100, 200).proportion_ci()
    assert (overall(board, "e")["low"], overall(board, "e")["high"]) == pytest.approx(tuple(once), abs=0.002)
    board.done("seal", "b@v1")
    assert overall(board, "e")["low"] < once.low + 0.002


def test_a_suite_tells_nothing_that_a_sealed_member_does_not_publish(board, monkeypatch, tmp_path):
    """The members ask the same. Answers that the sealed one publishes alike must give the very same suite."""
    for name in "ab":
        member(board, name, 190, ask="both")
    enter(board, "e", "a", 190, range(95))
    enter(board, "other", "a", 190, range(60))
    enter(board, "other", "b", 190, range(30))
    write_suite(board, ["a@v1", "b@v1"])
    board.done("seal", "b@v1")
    by_published = {}
    for right in [*(range(count) for count in range(93, 98)), range(95, 190)]:
        enter(board, "e", "b", 190, right)
        published = json.dumps(board.entries(name="b")["e"]["scores"]["exact_match"])
        board.done("score")
        (table,) = json.loads((board.root / "results/s/v1/standings.json").read_text())["tables"]
        by_published.setdefault(published, []).append((len(right), json.dumps(table)))
    assert max(len({count for count, _ in each}) for each in by_published.values()) > 1
    assert all(len({table for _, table in each}) == 1 for each in by_published.values())
    with_key = board.standings(name="s")
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "none"))
    assert "key" in board.run("standings", "b", "--private").err
    assert board.standings(name="s") == with_key
    assert "s@v1: passed" in board.run("verify", "s").out


def test_a_suite_opens_and_closes_and_its_figures_stay(pair):
    assert "a@v1 is a draft" in pair.refusal("version", "open", "s@v1")
    assert "is a draft" in pair.refusal("version", "close", "s@v1")
    open_all(pair)
    pair.done("version", "close", "s@v1")
    closed = pair.standings(name="s")
    enter(pair, "late", "a", 200, range(200))
    enter(pair, "late", "b", 100, range(100))
    assert pair.standings(name="s") == closed
    verified = pair.run("verify", "s")
    assert (verified.status, "recomputed" in verified.out) == (0, True), verified

    enter(pair, "weak", "b", 100, range(90))
    assert pair.standings(name="s") == closed
    assert "by hash only" in pair.run("verify", "s").out

    pair.done("version", "new", "s@v2", "--from", "v1")
    assert (pair.standings(name="s")["version"], overall(pair, "late", "s@v2")["rank"]) == ("v1", 1)
    pair.done("version", "open", "s@v2")
    assert pair.standings(name="s")["version"] == "v2"
    stored = pair.root / "suites/s/v1/standings.json"
    stored.write_text(stored.read_text().replace("0.9,", "0.95,"))
    assert "is not as it was when s@v1 closed" in pair.refusal("verify", "s@v1")


def test_a_seal_after_the_close_is_no_erratum(pair, monkeypatch):
    open_all(pair)
    pair.done("version", "close", "s@v1")
    pair.done("seal", "b@v1", "--despite-history")
    monkeypatch.setattr("proofboard.suites.errata.own_code", lambda: {"proofboard": "later"})
    assert "This scorer gives others" not in pair.done("standings", "s")
    assert "by hash only" in pair.run("verify", "s").out


def test_an_open_suite_keeps_its_members(pair):
    open_all(pair)
    write_suite(pair, ["a@v1", "b@v1"])
    assert "have changed since s@v1 opened" in pair.refusal("build")


def test_verify_finds_a_changed_number_and_standings_that_are_out_of_date(pair):
    pair.done("score")
    stored = pair.root / "results/s/v1/standings.json"
    stored.write_text(stored.read_text().replace("[0.9,", "[0.95,"))
    assert "published 0.95, recomputed 0.9" in pair.refusal("verify", "s")
    enter(pair, "weak", "b", 100, range(90))
    assert "have changed since its standings were stored" in pair.refusal("verify", "s")


def test_the_site_has_the_suite_and_keeps_its_text_as_text(pair):
    write_suite(pair, ["a@v1", "b@v1"], title=HOSTILE[0], description=HOSTILE[1])
    enter(pair, "half", "a", 200, range(200))
    (pair.root / "submissions/a/v1/half/submission.yaml").write_text(yaml.safe_dump({"name": HOSTILE[11], "team": "T"}))
    pair.done("build", "--strict")
    write_suite(pair, ["nothing@v1"], name="bad")
    shutil.copy(pair.root / "suites/s/v1/suite.yaml", pair.root / "suites/bad")
    assert "is not in a version's folder" in pair.done("build")
    page, home = pair.page("suites/s/v1"), pair.page("")
    assert all("75.0" in html.unescape(each) and "<script>window" not in each for each in (page, home))
    assert "<img src=x" not in page and 'href="javascript' not in page
    assert "it has no score in b@v1" in html.unescape(page) and "suites/bad/v1" in html.unescape(home)
    assert re.search(r"<small><b>Not ranked:</b>[^<]+</small></th>", page) and 'class="pb-heat pb-top"' in page
    served = (pair.root / "_site/suites/s/latest/standings-all.json").read_text()
    assert json.loads(served) == pair.standings(name="s")


@pytest.mark.slow
def test_a_suite_through_pull_requests(hub, board):
    member(board, "a", 40)
    member(board, "b", 20)
    write_suite(board, ["a@v1", "b@v1"])
    runner = launch(hub, board)
    accounts = {name: hub.account(name) for name in ("ann", "bob")}
    for account, entry, name, count, right in [
        ("ann", "reader", "a", 40, 30),
        ("ann", "reader", "b", 20, 5),
        ("ann", "taken", "a", 40, 10),
    ]:
        pull = submit(runner.repository, accounts[account], entry, rows(name, count, range(right)), to=name)
        runner.settle()
        assert pull.status.state == "success"
        pull.merge("squash")
    stranger = submit(runner.repository, accounts["bob"], "taken", rows("b", 20, range(20)), to="b")
    runner.settle()
    assert stranger.status.state == "failure"
    stranger.merge("squash")
    *_, publish = runner.settle()
    assert publish.result == "success", publish
    shown = {each["entry"]: each for each in json.loads(runner.sites[-1]["suites/s/v1/standings-all.json"])["entries"]}
    assert (shown["reader"]["rank"], shown["reader"]["scores"]["overall"]["value"]) == (1, 0.5)
    assert shown["taken"]["rank"] is None and "to bob in b@v1" in shown["taken"]["reason"]
    assert "s/v1/standings.json" in runner.repository.files("results")
