"""Any table, as a benchmark of any task."""

import datetime
import json
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
import yaml

from boards import box_of, report_rows, write_rows

CLAIMS = ["--task", "verdict", "--map", "question=claim", "--map", "tags.checker=fact_checker.name"]
RUBRIC = ["--task", "rubric", "--judge", "lexical"]


def claims(count=6):
    return [
        {
            "claim": f"Claim {n}, café.",
            "label": "Refuted" if n % 4 else "Supported",
            "fact_checker": {"name": ["Lupa", "Maldita", "Teyit"][n % 3]},
            "date_published": f"2025-10-{n % 28 + 1:02}",
        }
        for n in range(count)
    ]


def maps(*pairs):
    return [word for pair in pairs for word in ("--map", pair)]


def imported(board, source, *options, version="v1"):
    outcome = board.run("import", "table", source, "--as", f"b@{version}", *options)
    assert outcome.status == 0, outcome.err
    return outcome.err


def refused(board, source, *options):
    before = set(board.root.rglob("*"))
    message = board.refusal("import", "table", source, "--as", "b@v1", *options)
    assert set(board.root.rglob("*")) == before
    assert ".tmp" not in message
    return message


def rows(board, name, version="v1"):
    text = (board.folder(version=version) / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def content(board, version):
    """But for the order of the source's rows."""
    return {path.name: path.read_bytes() for path in board.folder(version=version).iterdir() if path.stem != "order"}


def with_dates(given):
    return [row | {"date_published": datetime.datetime.fromisoformat(row["date_published"])} for row in given]


FORMS = {
    "reversed.jsonl": lambda path, given: write_rows(path, given[::-1]),
    "one-line.json": lambda path, given: path.write_text(json.dumps(given)),
    "flattened.csv": lambda path, given: pd.json_normalize(given).to_csv(path, sep=";", index=False),
    "objects-in-cells.csv": lambda path, given: pd.DataFrame(given).to_csv(path),
    "timestamps.parquet": lambda path, given: pd.DataFrame(with_dates(given)).assign(image=b"\xff").to_parquet(path),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_benchmark(board, tmp_path, name):
    options = [*CLAIMS, *maps("published=date_published"), "--sample", 7]
    imported(board, write_rows(tmp_path / "claims.jsonl", claims(12)), *options)
    FORMS[name](tmp_path / name, claims(12))
    imported(board, tmp_path / name, *options, version="v2")
    assert content(board, "v2") == content(board, "v1")


def test_a_claim_keeps_its_fields_and_its_id(board, tmp_path):
    source = write_rows(tmp_path / "c.jsonl", [claims()[1] | {"review": {"body": "We asked."}}])
    imported(board, source, *CLAIMS, *maps("published=date_published", "article=review.body"))
    # Pinned, since teams' files hold these ids.
    key = "q06f280c5700c8f"
    item = {"id": key, "question": "Claim 1, café.", "tags": {"checker": ["Maldita"]}, "published": "2025-10-02"}
    assert rows(board, "items") == [item]
    assert rows(board, "gold") == [{"id": key, "label": "Refuted", "article": "We asked."}]


def test_parts_of_a_set_and_rows_inside_an_object(board, tmp_path):
    for name, part in (("a.json", claims()[:2]), ("b.json", claims()[2:])):
        (tmp_path / name).write_text(json.dumps({"version": 1, "data": part}, indent=1))
    imported(board, tmp_path / "a.json", tmp_path / "b.json", *CLAIMS, "--rows", "data")
    assert len(rows(board, "items")) == 6


@pytest.mark.parametrize(
    ("rubric", "text", "weight"),
    [
        ([{"d": "Names Ada", "p": 2}, {"d": "Says why"}], "rubric[].d", "rubric[].p"),
        ('[{"d": "Names Ada", "p": "2"}, {"d": "Says why", "p": null}]', "Rubric.d", "rubric.P"),
        ({"d": ["Names Ada", "Says why"], "p": [2, 1]}, "rubric.d[]", "rubric.p[]"),
    ],
)
def test_paths_reach_into_lists(board, tmp_path, rubric, text, weight):
    source = write_rows(tmp_path / "w.jsonl", [{"id": "007", "question": "Who?", "a": ["Ada", "Bo"], "rubric": rubric}])
    imported(board, source, *RUBRIC, *maps("answer=a[0]", f"criteria.text={text}", f"criteria.weight={weight}"))
    criteria = [{"text": "Names Ada", "weight": 2}, {"text": "Says why"}]
    assert rows(board, "gold") == [{"id": "007", "answer": "Ada", "criteria": criteria}]


def test_lists_of_two_lengths_are_not_paired(board, tmp_path):
    source = write_rows(tmp_path / "w.jsonl", [{"question": "Who?", "d": ["One", "Two"], "p": [2]}])
    assert "2 for text and 1 for weight" in refused(
        board, source, *RUBRIC, *maps("criteria.text=d[]", "criteria.weight=p[]")
    )


@pytest.fixture
def joined(tmp_path):
    source = write_rows(tmp_path / "q.jsonl", [{"id": 1, "question": "Who?"}, {"id": 2, "question": "Why?"}])
    (tmp_path / "c.csv").write_text("qid,text,points,kind\n2,Gives a cause,1,causal\n1,Names Ada,3,x\n1,Dates it,1,x\n")
    join = ["--join", tmp_path / "c.csv", "--on", "id=qid"]
    return [source, *RUBRIC, *join, *maps("criteria.text=join[].text", "criteria.weight=join[].points", "tags.k=kind")]


def test_a_join_gives_one_value_or_a_list(board, joined):
    imported(board, *joined)
    assert [item["tags"] for item in rows(board, "items")] == [{"k": ["x"]}, {"k": ["causal"]}]
    assert rows(board, "gold")[0]["criteria"] == [{"text": "Names Ada", "weight": 3}, {"text": "Dates it"}]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Dates it,1", "Dates it,one", 'c.csv:4: points: "one"'),
        ("Dates it,1,x", "Dates it,1,y", "c.csv:3: kind: has another value for the same key on line 4 of c.csv"),
        ("2,Gives", "02,Gives", 'q.jsonl:2: id: c.csv has no row whose qid is "2"'),
    ],
)
def test_a_fault_in_a_join_names_its_own_file(board, tmp_path, joined, old, new, message):
    (tmp_path / "c.csv").write_text((tmp_path / "c.csv").read_text().replace(old, new))
    assert message in refused(board, *joined)


@pytest.mark.parametrize("mirror", [[], ["--mirror", "http://127.0.0.1/never-asked"]])
def test_attribution_comes_in_with_its_pdfs_and_scores(board, tmp_path, mirror):
    folder = board.reports()
    flat = [
        {"id": item["id"], "question": item["question"], "pdf": "plant.pdf", "answer": gold["answer"], "p": 1}
        | {"bbox": box_of(item["id"])}
        for item, gold in zip(rows(board, "items"), rows(board, "gold"), strict=True)
    ]
    shutil.move(folder / "documents", tmp_path / "pdfs")
    shutil.rmtree(folder)
    pd.DataFrame(flat).to_csv(tmp_path / "flat.csv", index=False)
    options = ["--task", "attribution", "--judge", "lexical", "--documents", tmp_path / "pdfs", *mirror]
    imported(board, tmp_path / "flat.csv", *options, *maps("documents=pdf", "evidence.page=p", "evidence.box=bbox"))
    shutil.rmtree(tmp_path / "pdfs")
    board.entry("honest", report_rows())
    assert board.values("honest")["relevance"] == board.values("honest")["recall"] == 1
    assert bool(list(folder.rglob("*.pdf"))) != bool(mirror)


def faulty(tmp_path):
    given = claims()
    given[0]["date_published"], given[2]["claim"], given[3]["label"] = "01/02/2025", " ", "Refutd"
    given[4]["fact_checker"]["name"] = {"en": "Lupa"}
    source = write_rows(tmp_path / "c.jsonl", given)
    source.write_text(source.read_text() + "{broken\n")
    return [source, *CLAIMS, *maps("published=date_published"), "--set", "options.labels=[Supported, Refuted]"]


def test_all_faults_come_in_one_run_under_the_sources_names(board, tmp_path):
    lines = refused(board, *faulty(tmp_path)).splitlines()
    places = ["1: date_published: ", "3: claim: ", "4: label: ", "5: fact_checker.name: ", "7: this is not valid JSON"]
    assert [f"c.jsonl:{place}" in line for place, line in zip(places, lines, strict=True)] == [True] * 5
    assert 'Did you mean "Refuted"?' in lines[2]


def test_bad_rows_can_be_skipped_and_are_listed(board, tmp_path):
    assert imported(board, *faulty(tmp_path), "--skip-bad-rows").count("Skipped ") == 5
    assert sorted(item["question"][:7] for item in rows(board, "items")) == ["Claim 1", "Claim 5"]


@pytest.mark.parametrize("name", ["one-line.json", "timestamps.parquet"])
def test_a_row_is_named_where_there_is_no_line(board, tmp_path, name):
    FORMS[name](tmp_path / name, [*claims(2), claims()[2] | {"label": None}])
    assert "row 3: label: is missing" in refused(board, tmp_path / name, *CLAIMS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([*CLAIMS, *maps("tags.by=factchecker.name")], 'Did you mean "fact_checker.name"?'),
        ([*CLAIMS, *maps("lable=label")], 'Did you mean "label"?'),
        ([*RUBRIC, *maps("criteria.txt=claim")], 'Did you mean "criteria.text"?'),
        ([*CLAIMS, *maps("tags.verdict=label")], "would give teams the gold label"),
        ([*CLAIMS, "--set", "cluster=cheker"], 'Did you mean "checker"?'),
        ([*CLAIMS, "--sample", 3, "--stratify", "cheker"], 'Did you mean "checker"?'),
        ([*CLAIMS, "--judge", "lexical"], "uses no judge"),
        (["--task", "verdikt"], 'Did you mean "verdict"?'),
        (["--task", "rubric", "--judge", "lexical"], "Pass --map criteria=PATH"),
        (["--task", "rubric", "--map", "criteria=label"], "needs a judge. Pass --judge-model"),
        (["--task", "rubric", "--judge-model", "m"], "--judge-url: is missing"),
    ],
)
def test_a_slip_in_the_options_is_named(board, tmp_path, options, message):
    assert message in refused(board, write_rows(tmp_path / "c.jsonl", claims()), *options)


def test_a_cut_parquet_file_is_refused(board, tmp_path):
    pd.DataFrame(claims()).to_parquet(tmp_path / "c.parquet")
    (tmp_path / "c.parquet").write_bytes((tmp_path / "c.parquet").read_bytes()[:-20])
    assert "cannot be read as Parquet" in refused(board, tmp_path / "c.parquet", *CLAIMS)


def test_a_repeated_question_is_merged_or_told_apart_whatever_the_order(board, tmp_path):
    first = claims()[0]
    given = [first, first | {"unmapped": 1}, first | {"fact_checker": {"name": "Teyit"}}, first | {"label": "Refuted"}]
    said = imported(board, write_rows(tmp_path / "a.jsonl", given), *CLAIMS)
    assert 'in every mapped field: "line 2 of a.jsonl".' in said
    imported(board, write_rows(tmp_path / "b.jsonl", given[::-1]), *CLAIMS, version="v2")
    assert [item["id"][-2:] for item in rows(board, "items")] == ["-1", "-2", "-3"]
    assert content(board, "v1") == content(board, "v2")


def test_an_id_given_twice_is_refused_on_both_lines(board, tmp_path):
    message = refused(board, write_rows(tmp_path / "c.jsonl", [row | {"id": 7} for row in claims(2)]), *CLAIMS)
    assert 'c.jsonl:1: id: "7" is also the id on line 2' in message
    assert 'c.jsonl:2: id: "7" is also the id on line 1' in message


def test_a_sample_keeps_each_stratums_share_and_follows_the_seed(board, tmp_path):
    source = write_rows(tmp_path / "c.jsonl", claims(240))
    for seed in (0, 1):
        imported(board, source, *CLAIMS, "--sample", 24, "--seed", seed, version=f"v{seed}")
        pairs = zip(rows(board, "items", f"v{seed}"), rows(board, "gold", f"v{seed}"), strict=True)
        counts = Counter((gold["label"], *item["tags"]["checker"]) for item, gold in pairs)
        assert sorted(counts.values()) == [2, 2, 2, 6, 6, 6]
    assert rows(board, "items", "v0") != rows(board, "items", "v1")
    assert "24 of 240" in yaml.safe_load(content(board, "v0")["benchmark.yaml"])["description"]


def test_predictions_for_a_large_set_score_on_its_sample(board, tmp_path):
    given = [row | {"id": n} for n, row in enumerate(claims(10_500))]
    given[0]["label"] = "Satire"
    imported(board, write_rows(tmp_path / "c.jsonl", given), *CLAIMS, "--sample", 20)
    assert "Satire" not in [gold["label"] for gold in rows(board, "gold")]
    board.entry("full", [{"id": row["id"], "label": row["label"]} for row in given])
    board.entry("rare", [{"id": row["id"], "label": "Satire"} for row in given])
    assert (board.standings()["items"], board.values("full")["accuracy"], board.values("rare")["accuracy"]) == (
        20,
        1,
        0,
    )
    board.entry("stray", [*given, {"id": 10_500, "label": "Refuted"}])
    assert 'has no item "10500"' in board.refusal()


@pytest.mark.parametrize(("ids", "kept"), [(["1.0", "20.0"], ["1", "20"]), (["1.0", "1.1"], ["1.0", "1.1"])])
def test_ids_that_pandas_made_decimal_are_whole_again(board, tmp_path, ids, kept):
    pd.json_normalize(claims(2)).assign(id=ids).to_csv(tmp_path / "c.csv", index=False)
    imported(board, tmp_path / "c.csv", *CLAIMS)
    assert [item["id"] for item in rows(board, "items")] == kept


def test_parquet_columns_with_dots_are_read_and_unused_ones_suggested(board, tmp_path):
    pd.json_normalize(claims(1)).rename(columns={"label": "rating"}).to_parquet(tmp_path / "c.parquet")
    assert 'Did you mean "claim"?' in refused(
        board, tmp_path / "c.parquet", "--task", "verdict", *maps("question=clam")
    )
    imported(board, tmp_path / "c.parquet", *CLAIMS, *maps("label=rating"))
    assert rows(board, "items")[0]["tags"] == {"checker": ["Lupa"]}


def test_the_manuals_join_runs(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trail = {"qid": 1, "question": "Who?", "reference": "Ada", "rubric": [{"description": "Names Ada", "points": 2}]}
    write_rows(tmp_path / "tasks.jsonl", [trail])
    (tmp_path / "labels.csv").write_text("task,geometry\n1,causal\n")
    manual = (Path(__file__).parents[2] / "docs/maintainers/importing.md").read_text("utf-8").replace("\\\n", "")
    (command,) = (line for line in manual.splitlines() if line.startswith("proofboard import table tasks.jsonl"))
    assert board.run(*shlex.split(command)[1:]).status == 0


@pytest.mark.parametrize("mirror", [[], ["--mirror", "http://127.0.0.1/never-asked"]])
def test_sources_in_plain_text_reach_the_teams(board, tmp_path, mirror):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "log.txt").write_text("Ada did.")
    row = {"question": "Who?", "documents": "log.txt", "criteria": "Names Ada", "answer": "Ada"}
    source = write_rows(tmp_path / "w.jsonl", [row | {"evidence": [{"page": 1, "box": box_of(0)}]}])
    options = ["--judge", "lexical", "--documents", tmp_path / "texts", *mirror]
    assert 'no judge can be shown a page of "log.txt"' in refused(board, source, "--task", "attribution", *options)
    imported(board, source, "--task", "rubric", *options)
    assert board.run("fetch", "b", "--out", tmp_path / "out").status == 0
    assert (tmp_path / "out" / "documents" / "log.txt").read_text() == "Ada did."
