"""Peer review from imported logs."""

import hashlib
import html
import json
import shutil
from datetime import UTC, datetime

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from boards import HOSTILE, write_rows
from conftest import SHARED, require
from jobs import Hosted, entry, read
from pools import NAMES, answers, bring, by_merit, change, join, log, pool, reasons, scores
from proofboard.board.layout import Board
from proofboard.score.provenance import Origin, record_origins
from proofboard.tasks.peer_review.biases import score_test
from proofboard.tasks.peer_review.metrics import peer_scores, ratings
from studies.peer_review import WORLDS, coverage, recovery


def overview(board):
    assert board.run("score").status == 0
    return json.loads((board.root / "results/b/v1/standings.json").read_bytes())["overview"]


@pytest.mark.data
def test_prds_published_figures_and_bards_preference(board):
    require((data := SHARED / "prd").is_dir(), "PRD's answers, reviews and votes, in ../shared/data")
    made = board.run(
        "import", "table", data / "questions.jsonl", "--as", "b@v1", "--task", "peer-review",
        "--map", "id=question_id", "--map", "question=text",
    )  # fmt: skip
    assert made.status == 0, made.err
    names = ["gpt4", "claude", "vicuna-13b", "gpt35", "bard"]
    for name in names:
        board.run("submit", data / "answers" / f"{name}.jsonl", "--to", "b", "--name", name, "--team", name)
    declared = board.root / "submissions/b/v1/claude/submission.yaml"
    declared.write_text(declared.read_text().replace("team: claude", "team: gpt4"))
    assert "team: gpt4" in declared.read_text()
    assert board.run("review", "b", "--from", data / "model_reviews.jsonl").status == 0
    assert [scores(board)[name] for name in names[:2]] == pytest.approx([0.743, 0.710], abs=5e-4)
    votes = board.run("agreement", "b", data / "human_reviews.jsonl", "--by", "PRD’s annotators", "--format", "json")

    def published(*values):
        return pytest.approx(dict(zip(names, values, strict=True)), abs=1e-5)

    assert scores(board, "win_rate") == published(0.749844, 0.661719, 0.393437, 0.375469, 0.319531)
    assert scores(board) == published(0.743260, 0.709818, 0.406729, 0.397814, 0.317405)
    assert json.loads(votes.out)["win_rates"] == published(0.821875, 0.689063, 0.389063, 0.314063, 0.285938)
    assert round(json.loads(votes.out)["correlations"]["peer_score"]["pearson"], 3) == 0.984
    board.run("build")
    page = html.unescape(board.page("benchmarks/b/v1/peer-review"))
    assert "bard prefers the first answer: it picks that in 1,253 of its 1,600 reviews" in page
    assert "PRD’s annotators" in page


def test_weights_recover_the_true_order_more_often():
    found = recovery(WORLDS["and misled by style"], items=20, runs=50)
    assert found["peer_score"] > max(found["equal weights"], found["win_rate"])


def test_intervals_hold_the_truth():
    found = coverage(WORLDS["and misled by style"], items=80, runs=60, population=400)
    assert min(found.values()) > 0.93


def test_weights_are_the_scores_that_they_give():
    generator = np.random.default_rng(0)
    met = generator.integers(1, 50, (20, 5, 3)).astype(float)
    won = met * generator.random(met.shape)
    found = peer_scores(won, met, [4, 0, 2])
    weights = found[:, None, [4, 0, 2]]
    assert found == pytest.approx((won * weights).sum(axis=-1) / (met * weights).sum(axis=-1))


def test_ratings_match_logistic_regression():
    lost = np.random.default_rng(0).integers(500, 5000, (4, 4)) * (1 - np.eye(4))
    losers, winners = lost.nonzero()
    rows = np.eye(4)[winners] - np.eye(4)[losers]
    fit = LogisticRegression(fit_intercept=False, C=1e6, tol=1e-9)
    fit.fit(np.vstack([rows, -rows]), [1] * 12 + [0] * 12, np.tile(lost[losers, winners], 2))
    assert ratings(lost) == pytest.approx(1000 + (fit.coef_[0] - fit.coef_.mean()) * 400 / np.log(10), abs=0.1)


def test_a_pool_with_no_upset_keeps_its_order_on_a_finite_scale():
    found = ratings(1000 * np.tril(np.ones((50, 50)), -1))
    assert (np.diff(found) < 0).all()
    assert found[[0, -1]] == pytest.approx([2000, 0])


def test_a_bias_test_allows_for_reviews_of_one_item_going_together():
    generator, items = np.random.default_rng(0), np.repeat(np.arange(40), 20)
    tests = [score_test(generator.integers(2, size=40)[items].astype(float), items, 0.5, 0) for _ in range(400)]
    assert 0.01 < np.mean([test["p"] < 0.05 for test in tests]) < 0.07
    assert all((test["p"] < 0.05) != (test["low"] <= 0.5 <= test["high"]) for test in tests)


def test_what_an_entry_calls_itself_or_its_team_moves_no_score(board):
    def harsh(by, a, b):
        return (2 if a == "bo" else 1) if by == "ada" and "bo" in (a, b) else by_merit(by, a, b)

    pool(board)
    bring(board, log(verdict=harsh, reviewers=["ada", "cy", "di"]))
    honest = scores(board)
    join(board, "bo", team="ada")
    (board.folder() / "reviews" / "log.json").unlink()
    bring(board, log(verdict=harsh, reviewers=["ada", "cy", "di"]))
    assert scores(board) == honest
    change(board, teams={"ada": "bo"})
    assert scores(board) == honest
    change(board, teams={"ada": "One", "bo": " one"})
    assert scores(board)["bo"] > honest["bo"]


def test_one_accounts_entries_are_a_team_also_in_a_clone_without_results(board):
    pool(board)
    origins = {}
    for name, owner in {"ada": "ann", "bo": None, "cy": "dee", "di": "dee"}.items():
        data = (board.root / "submissions/b/v1" / name / "predictions.jsonl").read_bytes()
        blob = hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()
        origins[name] = blob, Origin(owner, 1, datetime(2026, 1, 1, tzinfo=UTC), 1)
    record_origins(Board.open(board.root), board.folder(), origins)
    bring(board, log())
    shutil.rmtree(board.root / "results")
    teams = {name: reviewer["team"] for name, reviewer in overview(board)["reviewers"].items()}
    assert teams == {"ada": [], "bo": [], "cy": ["di"], "di": ["cy"]}


def test_serving_ones_own_team_gains_no_peer_score(board):
    pool(board, teams={"cy": " DI "})
    bring(
        board,
        log(verdict=lambda by, a, b: (1 if a == "cy" else 2) if by == "di" and "cy" in (a, b) else by_merit(by, a, b)),
    )
    assert scores(board, "win_rate")["cy"] == pytest.approx(1 / 2)
    honest = scores(board)
    assert overview(board)["reviewers"]["di"]["team"] == ["cy"]
    bring(board, log(), "--replace")
    assert scores(board) == honest

    join(board, "cy", team="ada")
    assert scores(board) == honest
    change(board, teams={"cy": "others"})
    assert overview(board)["reviewers"]["di"]["team"] == []


def test_each_bias_is_laid_at_the_right_door(board):
    pool(board, count=30)
    join(board, "di", rows=[{"id": n, "answer": "long " * 9} for n in range(30)])

    def verdict(by, a, b):
        favourite = {"bo": a, "cy": "cy", "di": "di"}.get(by)
        return 1 if favourite == a else 2 if favourite == b else by_merit(by, a, b)

    bring(board, log(verdict=verdict, count=30))
    found = overview(board)
    assert found["swayed"]["first"] == ["bo"]
    assert found["swayed"]["own"][:2] == ["di", "cy"]
    assert found["reviewers"]["ada"]["first"]["p"] == 1
    assert found["reviewers"]["di"]["longer"]["value"] == 1
    assert found["wins"]["ada"]["bo"] == [7 / 8, 240]


def test_one_new_answer_voids_an_entrys_reviews_even_if_the_log_is_imported_again(board):
    pool(board)
    bring(board, log())
    before = scores(board)
    join(board, "cy", rows=answers("cy")[::-1])
    assert scores(board) == before
    join(board, "cy", rows=[{"id": 0, "answer": "Better."}, *answers("cy")[1:]])
    for name in ("log", "renamed"):
        assert "cy is unranked: its answers have changed" in bring(board, log(), name=name).err
    assert scores(board, "win_rate") == {"ada": 1, "bo": 0.5, "di": 0, "cy": None}
    assert bring(board, log(), "--replace").status == 0
    assert scores(board) == before


def test_a_withdrawn_entry_takes_its_reviews_with_it(board):
    pool(board)
    bring(board, log(verdict=lambda by, a, b: 3 if by == "bo" else by_merit(by, a, b)))
    assert scores(board, "win_rate")["ada"] == 7 / 8
    join(board, "bo", withdrawn=True)
    assert scores(board, "win_rate") == {"ada": 1, "cy": 0.5, "di": 0, "bo": None}


def test_an_item_with_no_answer_is_lost(board):
    pool(board, min_coverage=0.5)
    join(board, "ada", rows=answers("ada")[:4])
    bring(board, log())
    assert board.values("ada")["peer_score"] == board.values("ada")["win_rate"] == pytest.approx(4 / 6)
    assert board.values("ada")["rating"] < board.values("bo")["rating"] + 100


def test_slices_are_fitted_on_their_own_items(board):
    pool(board)
    bring(board, [row | {"score": 3 - row["score"]} if row["question_id"] % 2 else row for row in log()])
    assert [board.entries("--slice", f"half={half}")["ada"]["rank"] for half in "01"] == [1, 4]


def test_too_few_entries_and_a_pool_in_pieces(board):
    pool(board, NAMES[:2])
    assert set(reasons(board).values()) == {"peer review needs at least 3 entries, and the pool has 2"}
    assert "needs at least 3 entries" in board.refusal("review", "b")
    for name in ("cy", "di", "ed"):
        join(board, name)
    bring(board, log(NAMES[:2]) + log(NAMES[2:]))
    found = reasons(board)
    assert found.pop("ed") == "it has no reviews yet"
    assert ["2 groups that no review compares" in reason for reason in found.values()] == [True] * 4
    assert board.run("build", "--strict").status == 0
    bring(board, log(["di", "ed"]), name="more")
    assert {"ada", "bo"} == {name for name, value in scores(board, "rating").items() if value is None}


def test_one_team_alone_has_no_peer_score(board):
    pool(board, teams=dict.fromkeys(NAMES, "one"))
    bring(board, log())
    assert ["by its own team" in reason for reason in reasons(board).values()] == [True] * 4
    assert board.run("build", "--strict").status == 0


def test_all_faults_of_a_log_come_at_once(board):
    pool(board)
    faults = [{"score": 0}, {"model_a": "adda"}, {"question_id": 9}, {"reviewer": "human"}, {"model_b": "ada"}]
    outcome = bring(board, [log()[0] | fault for fault in faults])
    wanted = [
        "1: score",
        '2: model_a: there is no entry "adda". Did you mean "ada"',
        "3: id",
        "agreement",
        "5: model_b",
    ]
    assert (outcome.status, [text for text in wanted if text not in outcome.err]) == (1, [])
    assert not (board.folder() / "reviews").exists()
    bring(board, log())
    assert "pass --replace" in bring(board, log()[1:]).err
    (board.folder() / "reviews" / "log.json").write_text("{}")
    assert "is damaged" in board.refusal()


def test_votes_never_enter_a_score_and_text_stays_text(board):
    pool(board)
    for name, text in zip(NAMES, [" ".join(HOSTILE[:3]), *HOSTILE[-3:]], strict=True):
        join(board, name, name=text)
    bring(board, log())
    before = board.standings()
    votes = log(reviewers=["someone"], verdict=lambda by, a, b: 3 - by_merit(by, a, b)) * 2
    found = json.loads(bring(board, votes, "--by", HOSTILE[0], "--format", "json", command="agreement").out)
    assert found["correlations"]["win_rate"] == pytest.approx({"pearson": -1, "spearman": -1})
    assert (found["votes"], found["reviewers"]["ada"]) == (144, {"same": 0, "battles": 72})
    assert board.standings() == before
    assert board.run("build", "--strict").status == 0
    page = board.page("benchmarks/b/v1/peer-review")
    assert [text for text in ("<script>window", 'href="javascript', "<img src=x", 'onclick="') if text in page] == []
    assert f"Votes by <b>{HOSTILE[0]}</b>" in html.unescape(page)


def test_a_versions_life(board):
    pool(board, [*NAMES, "ed"])
    assert board.run("version", "open", "b").status == 0
    bring(board, log())
    assert board.run("score").status == board.run("verify").status == board.run("audit", "b").status == 0
    change(board, teams={"cy": "di"})
    assert "have changed since its standings were stored" in "".join(map(str, vars(board.run("verify")).values()))
    assert 'not ranked yet: "ed"' in board.refusal("version", "close", "b")
    assert board.run("version", "close", "b", "--without-unscored").status == 0
    closed = scores(board)
    assert "is closed" in bring(board, log(), name="late").err

    assert board.run("version", "new", "b@v2", "--from", "v1").status == 0
    items = board.folder(version="v2") / "items.jsonl"
    items.write_text("".join(items.read_text().splitlines(keepends=True)[:4]))
    assert scores(board, name="b@v2") == pytest.approx({name: closed[name] for name in NAMES})
    join(board, "bo", team="ada", withdrawn=True)
    path = write_rows(board.root.parent / "votes.jsonl", log(reviewers=["someone"]))
    assert board.run("agreement", "b@v1", path).status == 0
    assert scores(board, name="b@v1") == closed
    assert scores(board, "win_rate", name="b@v2") == {"ada": 1, "cy": 0.5, "di": 0}
    assert board.run("build", "--strict").status == board.run("verify").status == 0
    assert "an unnamed source" in board.page("benchmarks/b/v1/peer-review")
    moved = json.loads((board.root / "results/b/v2/standings.json").read_bytes())["changes"]["movements"]
    assert [each["before"] for each in moved if each["entry"] == "cy"] == [pytest.approx(closed["cy"])]

    items.write_text(items.read_text().replace("Question 0", "Another"))
    assert scores(board, name="b@v2") == {}
    kept = board.folder() / "reviews" / "log.json"
    kept.write_text(kept.read_text().replace("[1]", "[2]", 1))
    assert "log.json: has changed" in board.refusal("verify", "b@v1")


def test_a_pull_request_is_valid_and_unranked(hub, board):
    pool(board)
    bring(board, log())
    hosted = Hosted(hub, board)
    pull = hosted.propose("team", entry("ed", answers("ed")))
    assert hosted.state(pull) == "success"
    assert "It has no reviews yet, so it would be unranked" in read(pull.comments[-1].body)
    pull.merge()
    job = hosted.job("publish")
    assert job.status == 0, job.log
    listed = json.loads((job.checkout / "results/b/v1/standings.json").read_bytes())["listed"]
    assert [each["status"] for each in listed] == ["ranked"] * 4 + ["unranked"]

    new = write_rows(board.root.parent / "new.jsonl", answers("new"))
    assert "would no longer count" in board.run("preview", new, "--to", "b", "--replaces", "bo").out


def test_a_reviewer_with_no_weight_breaks_no_tie(board):
    pool(board)
    bring(board, log(reviewers=["ada", "di"]))
    found = board.entries()
    assert (found["di"]["scores"]["peer_score"]["value"], found["ada"]["rank"]) == (0, 1)
    won, met = np.array([[[1, 0], [0, 0], [1, 0], [1, 1]], [[2, 0], [2, 2], [2, 2], [2, 2]]], dtype=float)
    assert peer_scores(won, met, [0, 1]).tolist() == [0.5, 0, 0.5, 0.5]


def test_an_edited_copy_of_a_log_is_not_tied_to_new_answers(board):
    pool(board)
    bring(board, log())
    join(board, "ada", rows=answers("junk"))
    assert 'imported before. It stays tied to earlier answers of "ada". --replace' in bring(board, log()).err
    outcome = bring(board, log()[1:], name="copy")
    assert (outcome.status, "mostly repeats" in outcome.err, list(reasons(board))) == (1, True, ["ada"])
    anew = log(verdict=lambda by, a, b: by_merit(by, *(name.replace("ada", "junk") for name in (a, b))))
    assert bring(board, anew, name="anew").status == 0
    assert bring(board, log()[1:], "--replace", name="copy").status == 0


@pytest.mark.parametrize("rank_by", ["peer_score", "win_rate"])
def test_a_version_does_not_close_on_an_entry_with_scores_and_no_rank(board, rank_by):
    pool(board, rank_by=rank_by)
    board.run("version", "open", "b")
    bring(board, log(reviewers=["ada"]))
    if rank_by == "peer_score":
        assert 'not ranked yet: "ada" (it has no peer score' in board.refusal("version", "close", "b")
    assert board.run("version", "close", "b", *["--without-unscored"] * (rank_by == "peer_score")).status == 0


def test_the_models_own_reviews_are_no_votes(board):
    pool(board)
    bring(board, log())
    assert "every voter is an entry" in bring(board, log(), command="agreement").err
    assert not (board.folder() / "votes").exists()
    assert bring(board, log(reviewers=["ada", "someone"]), command="agreement").status == 0


def test_reviewers_of_two_teams_are_too_few(board):
    pool(board, NAMES[:3])
    assert "fewer than 3 teams" in bring(board, log(NAMES[:3], reviewers=NAMES[:2])).err
    assert "fewer than 3 teams" not in bring(board, log(NAMES[:3]), "--replace").err


def test_a_log_from_a_spreadsheet(board, tmp_path):
    pool(board, [])
    path = tmp_path / "sheet.csv"
    rows = "".join(",".join(map(str, row.values())) + ".0\n" for row in log())
    path.write_text("Reviewer,Task,Model A,Model B,Score\n" + rows)
    assert 'The first line has "Reviewer", "Task", "Model A"' in board.refusal("review", "b", "--from", path)
    path.write_text("Reviewer,Question Id,Model A,Model B,Score\n" + rows)
    assert "proofboard submit" in board.refusal("review", "b", "--from", path)
    for name in NAMES:
        join(board, name)
    assert (board.run("review", "b", "--from", path).status, scores(board)["ada"]) == (0, 1)
