"""Steps in predictions, their moves, and what the command and the site say of them."""

import csv
import gzip
import json
from html import unescape

import pytest

from boards import HOSTILE, claim_rows, write_rows
from proofboard.score.steps.moves import move_between, terms_of

MOVES = ["specialisation", "generalisation", "exploration", "repetition"]


@pytest.mark.parametrize(
    ("before", "after", "move"),
    [
        ("Wolf and Sheep", "Wolf and Sheep (film)", "specialisation"),
        ("Minnesota Timberwolves", "timberwolves", "generalisation"),
        ("FC Barcelona", "Timberwolves", "exploration"),
        ("the running dogs", "ＤＯＧ runs?", "repetition"),
        ("one two three four", "one two three four five", "repetition"),
        ("one two three", "one two three four", "specialisation"),
        ("one two three four five", "one two three four six seven", "specialisation"),
        ("one two three four", "one two three six seven", "exploration"),
        ("The Who", "the who", "repetition"),
        ("The Who", "It", "exploration"),
        ("北京大学", "北京大学图书馆", "specialisation"),
        ("北京大学2020年", "北京大学", "generalisation"),
        ("snake_case", "snake case", "repetition"),
        ("हिन्दी भाषा", "हिन्दू भूषा", "exploration"),
    ],
)
def test_each_move(before, after, move):
    assert move_between(terms_of(before), terms_of(after)) == move


def searched(*queries):
    return [{"tool": "search", "query": query} for query in queries]


def with_steps(steps_of, count=20):
    return [row | {"steps": steps_of(row["id"])} for row in claim_rows(count)]


def searches(board, *more, name="b"):
    outcome = board.run("searches", name, "--format", "json", *more)
    assert outcome.status == 0, outcome.err
    return {each["entry"]: each for each in json.loads(outcome.out)["entries"]}


TRAIL = [
    *searched("mill"),
    {"tool": "lookup", "query": "x"},
    {"tool": "Search", "query": "mill fire"},
    {"tool": "finish"},
]


def test_steps_are_kept_by_submit_and_counted_but_change_no_score_or_fingerprint(board, tmp_path):
    board.claims()
    file = write_rows(
        tmp_path / "p.jsonl", with_steps(lambda n: [step | {"result": "Long."} for step in TRAIL] if n < 5 else [])
    )
    assert 'steps from "steps"' in board.done("submit", file, "--to", "b", "--team", "T", "--name", "agent")
    board.entry("plain", claim_rows())
    stored = (board.root / "submissions/b/v1/agent/predictions.jsonl").read_text()
    assert "mill fire" in stored and "Long." not in stored
    (own,) = searches(board).values()
    assert own["moves"] == dict(zip(MOVES, [5, 0, 0, 0], strict=True))
    assert own["searches"] == 10 and own["figures"]["searches_per_item"]["value"] == 0.5
    board.done("score")
    listed = json.loads((board.root / "results/b/v1/standings.json").read_text())["listed"]
    assert len({entry["fingerprint"] for entry in listed}) == 1


def test_steps_in_a_cell_or_under_other_names_are_read_alike(board, tmp_path):
    board.claims()
    with (tmp_path / "cell.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "label", "Steps"], *([*row.values(), TRAIL] for row in claim_rows())])
    board.done("submit", tmp_path / "cell.csv", "--to", "b", "--team", "T")
    trace = [{"action": step["tool"], "args": {"q": step.get("query")}} for step in TRAIL]
    file = write_rows(tmp_path / "parts.jsonl", [row | {"trace": trace} for row in claim_rows()])
    parts = "--map", "steps.tool=trace[].action", "--map", "steps.query=trace[].args.q"
    board.done("submit", file, "--to", "b", "--team", "T", *parts)
    file = write_rows(tmp_path / "bare.jsonl", [row | {"queries": ["mill", "mill fire"]} for row in claim_rows()])
    board.done("submit", file, "--to", "b", "--team", "T", "--map", "steps.query=queries")
    (tmp_path / "listed.csv").write_text(
        "id,label,queries\n" + "".join(f"{n},Refuted,\"['mill', 'mill fire']\"\n" for n in range(20))
    )
    board.done("submit", tmp_path / "listed.csv", "--to", "b", "--team", "T", "--map", "steps.query=queries")
    calls = [
        {"function": {"name": name, "arguments": json.dumps({"query": query})}}
        for name, query in [("search", "mill"), ("sum", {"of": [1, 2]}), ("search", "mill fire")]
    ]
    chat = [{"role": "user", "content": "Why?"}, {"tool_calls": calls[:2]}, {"role": "tool"}, {"tool_calls": calls[2:]}]
    file = write_rows(tmp_path / "chat.jsonl", [row | {"messages": chat} for row in claim_rows()])
    call = "messages[].tool_calls[].function"
    parts = f"--map=steps.tool={call}.name", f"--map=steps.query={call}.arguments.query"
    board.done("submit", file, "--to", "b", "--team", "T", *parts)
    board.entry("thinker", with_steps(lambda n: [{"thought": "Hm."}, *TRAIL]))
    assert {key: each["moves"]["specialisation"] for key, each in searches(board).items()} == {
        "cell": 20,
        "parts": 20,
        "bare": 20,
        "chat": 20,
        "listed": 20,
        "thinker": 20,
    }


@pytest.mark.parametrize(
    "steps",
    [
        7,
        ["Thought: look it up.", "Action: Search[mill]"],
        [{"tool": "search", "input": "mill"}] * 2,
        [{"action": "lookup", "query": "mill"}] * 2,
        [{"tool": "search", "query": ["a", "b"]}],
        [{"tool": "search", "query": '{"q": "mill"}'}],
        [{"action": "search", "input": "mill"}],
        searched("q") * 1001,
        searched("q" * 10_001),
    ],
)
def test_steps_that_cannot_be_read_are_left_out_with_a_note_and_cost_no_rank(board, steps):
    board.claims()
    board.entry("e", with_steps(lambda n: steps if n == 3 else []))
    assert 'the steps of "3" are left out' in board.done("check")
    assert searches(board) == {} and board.values("e")["accuracy"] == 1


def test_a_tool_of_another_name_is_no_search_and_the_team_is_told(board):
    board.claims()
    board.entry("e", with_steps(lambda n: [{"tool": "web_search", "query": "mill"}] * 2))
    assert 'has no search, as its tools are "web_search"' in board.done("check")
    assert "No scored entry gives a search" in board.run("searches", "b").out


def test_runs_add_their_moves_and_share_their_searches(board):
    board.claims(runs=2)
    steps = {1: searched("a1", "b1", "c1"), 2: searched("a1")}
    board.entry("e", [row | {"run": run, "steps": steps[run]} for row in claim_rows() for run in steps])
    own = searches(board)["e"]
    assert own["moves"]["exploration"] == 40 and own["figures"]["searches_per_item"]["value"] == 2


def probed(board):
    """The probe knows the first 30 of 60 items. The entry repeats itself there, and elsewhere explores."""
    items = [{"id": n, "question": f"Question {n}?"} for n in range(60)]
    board.benchmark(items, [{"id": n, "answer": f"a{n}"} for n in range(60)], task="qa", contamination={"answer": 0.8})
    board.probe("m", [{"id": n, "answer": f"a{n}" if n < 30 else "no"} for n in range(60)])
    board.entry(
        "e",
        [{"id": n, "answer": "x", "steps": searched(HOSTILE[0], HOSTILE[0] if n < 27 else "other")} for n in range(60)],
    )


def test_the_page_says_so_where_the_papers_effect_shows_and_the_explorer_has_the_trail(board):
    from scipy.stats import binomtest

    probed(board)
    flagged = searches(board, "--split", "flagged")["e"]
    assert flagged["moves"] == dict(zip(MOVES, [0, 0, 3, 27], strict=True))
    exact = binomtest(3, 30).proportion_ci()
    assert list(flagged["figures"]["exploration"].values()) == pytest.approx([0.1, exact.low, exact.high])
    assert flagged["flagged_minus_clean"]["exploration"]["value"] == pytest.approx(-0.9)
    board.done("build")
    assert "more exploration on clean items, and so it is for e." in unescape(
        board.page("benchmarks/b/v1/contamination")
    )
    chunks = [json.loads(gzip.decompress(path.read_bytes())) for path in (board.root / "_site").rglob("*.json.gz")]
    trails = [
        block["rows"] for chunk in chunks for record in chunk for block in record["blocks"] if "Steps" in block["title"]
    ]
    assert trails[59] == [[HOSTILE[0], "search", []], ["other", "search · exploration", []]]


def test_a_seal_gives_searches_only_on_all_items(board):
    probed(board)
    board.done("seal", "b@v1")
    assert searches(board)["e"]["flagged_minus_clean"] is None
    assert "only on all items" in board.refusal("searches", "b", "--split", "clean")
    assert searches(board, "--split", "clean", "--private")["e"]["moves"]["exploration"] == 30
    board.done("build")
    assert list(json.loads((board.root / "results/b/v1/standings.json").read_text())["searches"]["e"]["splits"]) == [
        "all"
    ]
    assert "Under a seal, searches are not shown by split." in unescape(board.page("benchmarks/b/v1/contamination"))


def test_verify_recomputes_the_moves(board):
    probed(board)
    board.done("score")
    board.done("verify")
    path = board.root / "results/b/v1/standings.json"
    path.write_text(path.read_text().replace('"repetition": 27', '"repetition": 26'))
    outcome = board.run("verify")
    assert outcome.status == 1 and "repetition" in outcome.out + outcome.err


def test_reflexion_has_its_published_moves_and_the_papers_effect_does_not_show(board, published):
    data = published / "reflexion"
    board.done("import", "table", data / "items.jsonl", "--as", "b@v1", "--task", "qa")
    board.done("probe", "b", "--model", "m", "--from", data / "closed.jsonl")
    board.done("submit", data / "search.jsonl", "--to", "b", "--team", "T")
    assert list(searches(board)["search"]["moves"].values()) == [29, 7, 103, 21]
    board.done("build")
    page = unescape(board.page("benchmarks/b/v1/contamination"))
    assert "That effect does not show here." in page
    assert "in 63.0% of its moves on flagged items, and in 64.9% on clean ones" in page


def test_react_has_its_published_moves(board, published):
    file = published / "react-fever" / "trajectories.jsonl"
    board.done("import", "table", file, "--as", "b@v1", "--task", "verdict")
    board.done("submit", file, "--to", "b", "--team", "T", "--name", "react")
    assert list(searches(board)["react"]["moves"].values()) == [26, 4, 19, 7]
    board.done("build")
    assert "That cannot be tested here." in unescape(board.page("benchmarks/b/v1/contamination"))
