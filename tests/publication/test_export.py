"""`export`: what the two formats hold, what they must not, and the folder that they are written to."""

import json
import os
import re
import zipfile
from uuid import UUID

import jsonschema
import pytest
import yaml
from scipy.stats import binomtest

import pools
from boards import HOSTILE, claim_rows

SITE = "https://example.org/board/"
HUB = {"hf_dataset": "lab/claims", "hf_task": "default"}


def with_address(board):
    config = board.root / "mkdocs.yml"
    config.write_text(f"site_url: {SITE}\n{config.read_text()}")


@pytest.fixture
def small(board):
    with_address(board)
    board.claims(40, rank_by="accuracy", export=HUB | {"models": {"poor": "openai/azure/gpt-4o"}})
    board.entry("good", claim_rows(40, wrong=range(10)), base_model="meta-llama/Llama-3.1-8B", open_weights=True)
    board.entry("poor", claim_rows(40, wrong=range(25)), base_model="GPT-4o")
    return board


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def content(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def eee(board, out):
    board.done("export", "b", "--format", "eee", "--out", out)
    records = [json.loads(path.read_bytes()) for path in out.glob("data/*/*/*/*.json")]
    return {record["model_info"]["additional_details"]["entry"]: record for record in records}


def hf(board, out):
    board.done("export", "b", "--format", "hf", "--out", out)
    return {path.parts[-3]: yaml.safe_load(path.read_bytes())[0] for path in out.glob("*/.eval_results/*.yaml")}


def test_every_eval_ever_gets_each_score_with_its_doubt(small, out):
    records = eee(small, out)
    paths = sorted(out.glob("data/*/*/*/*"))
    folders = [path.parent.relative_to(out).as_posix() for path in paths]
    assert folders == ["data/b/meta-llama/Llama-3.1-8B", "data/b/openai/azure_gpt-4o"]
    assert [UUID(path.stem).version for path in paths] == [4, 4] and paths[0].stem != paths[1].stem
    good = records["good"]
    assert good["model_info"]["developer"] == "meta-llama"
    assert good["model_info"]["additional_details"]["model_availability"] == "open_weights"
    assert good["source_metadata"]["additional_details"]["leaderboard_url"] == f"{SITE}benchmarks/b/v1/"
    assert [each["metric_config"]["metric_id"] for each in good["evaluation_results"]] == ["b.accuracy", "b.macro_f1"]
    scored, exact = good["evaluation_results"][0]["score_details"], binomtest(30, 40).proportion_ci()
    assert scored["score"] == 0.75 and scored["uncertainty"]["num_samples"] == 40
    interval = {"lower": exact.low, "upper": exact.high, "confidence_level": 0.95}
    assert scored["uncertainty"]["confidence_interval"] == pytest.approx(interval, abs=1e-6)
    assert (scored["details"]["split"], scored["details"]["signature"]) == ("all", small.standings()["signature"])


def test_hugging_face_gets_the_ranking_metric_with_its_doubt_in_the_notes(small, out):
    good = hf(small, out)["good"]
    assert (good["dataset"], good["value"]) == ({"id": "lab/claims", "task_id": "default"}, 75)
    assert good["source"] == {"url": f"{SITE}benchmarks/b/v1/", "name": "Leaderboard"}
    assert "Accuracy 75.0% (95% interval 58.8–87.3) on all 40 items" in good["notes"]
    assert good["notes"].endswith(small.standings()["signature"])
    small.claims(40, rank_by="accuracy", export=HUB | {"hf_scale": "fraction"})
    assert hf(small, out)["good"]["value"] == 0.75


def test_a_clean_split_is_never_passed_off_as_the_whole_dataset(small, out):
    settings = {"contamination": {"evidence": {"meteor-stem": 0.5}}, "rank_on": "clean", "rank_by": "accuracy"}
    small.claims(40, evidence=lambda n: [f"The ship sank in storm {n}."], export=HUB, **settings)
    small.probe("m", [{"id": n, "evidence": [f"The ship sank in storm {n}." if n < 10 else "No."]} for n in range(40)])
    good = hf(small, out)["good"]
    assert good["value"] == 75 and re.search(r"100\.0% \(.*\) on the 30 clean items", good["notes"])
    results = eee(small, out)["good"]["evaluation_results"]
    found = [(each["evaluation_result_id"], each["score_details"]["score"]) for each in results]
    assert found[0] == ("b.v1.clean.accuracy", 1) and ("b.v1.flagged.accuracy", 0) in found


def test_what_the_board_lacks_is_said_and_not_invented(board, out):
    board.claims(export={"models": {"typo": "a/b"}})
    board.entry("mine", claim_rows(), base_model="GPT-4o")
    assert "export.hf_dataset: is missing" in board.refusal("export", "b", "--format", "hf", "--out", out)
    assert not out.exists()
    said = board.done("export", "b", "--format", "eee", "--out", out)
    assert all(text in said for text in ("site_url: is missing", 'DEVELOPER/MODEL for "mine"', 'no entry "typo"'))
    record = eee(board, out)["mine"]
    assert record["model_info"]["id"] == "unknown/mine" and "developer" not in record["model_info"]
    assert "http" not in json.dumps(record)


@pytest.mark.parametrize(
    "export", [{"models": {"e": "../../x"}}, {"hf_dataset": "https://huggingface.co/datasets/a/b"}]
)
def test_a_setting_that_is_no_id_is_refused(board, export):
    board.claims(export=export)
    assert re.search("is not (DEVELOPER/MODEL|OWNER/DATASET)", board.refusal())


def test_two_runs_give_the_same_bytes_and_the_boards_own_time(small, tmp_path):
    for file in small.root.glob("submissions/b/v1/*/predictions.jsonl"):
        os.utime(file, (1_700_000_000, 1_700_000_000))
    for name in ("one", "two", "one"):
        assert eee(small, tmp_path / name)["good"]["retrieved_timestamp"] == "1700000000"
        assert hf(small, tmp_path / name)["good"]["date"] == "2023-11-14"
    assert content(tmp_path / "one") == content(tmp_path / "two")


def test_names_stay_text_and_inside_the_folder(board, tmp_path):
    board.claims(export=HUB)
    texts = [" ".join(text.split()) for text in [*HOSTILE, "../../../../up", "/tmp/x", "a/..", "a\\b/c", "yes: [名"]]
    for n, text in enumerate(texts):
        board.entry(f"e{n}", claim_rows(wrong=range(n)), name=text, team=text, base_model=text)
    out = tmp_path / "a" / "b" / "c" / "out"
    records, results = eee(board, out), hf(board, out)
    assert [records[f"e{n}"]["model_info"]["name"] for n in range(len(texts))] == texts
    assert all(results[f"e{n}"]["notes"].startswith(f"{text} by {text}, on") for n, text in enumerate(texts))
    assert len(content(tmp_path / "a")) == len(content(out)) == 2 * len(texts) + 1


def test_only_ranked_entries_are_exported_and_a_withdrawn_ones_file_goes(small, out):
    small.entry("gone", claim_rows(40), withdrawn=True)
    small.entry("broken", claim_rows(3))
    assert eee(small, out).keys() == hf(small, out).keys() == {"good", "poor"}
    small.entry("poor", claim_rows(40, wrong=range(25)), withdrawn=True)
    said = small.done("export", "b", "--format", "hf", "--out", out)
    assert 'Left out as withdrawn: "gone", "poor"' in said and 'Left out as invalid: "broken"' in said
    assert not (out / "poor").exists() and len(list(out.glob("data/*/*/*/*"))) == 2


def test_a_closed_version_gives_its_published_figures_without_later_withdrawals(small, out, monkeypatch):
    small.claims(40, rank_by="accuracy")
    small.done("version", "open", "b")
    small.done("version", "close", "b")
    with (small.folder() / "benchmark.yaml").open("a") as settings:
        settings.write(yaml.safe_dump({"export": HUB}))
    with (small.root / "submissions/b/v1/poor/submission.yaml").open("a") as submission:
        submission.write("withdrawn: true\n")
    monkeypatch.setattr("proofboard.tasks.verdict.Verdict.revision", 99)
    monkeypatch.setattr("proofboard.tasks.metric.Share.__call__", lambda self, sums: sums[self.part] / 80)
    results = hf(small, out)
    assert results.keys() == {"good"} and results["good"]["value"] == 75
    assert "erratum" in results["good"]["notes"] and "draft" not in results["good"]["notes"]


def test_sealed_scores_stay_rounded_with_and_without_the_key(board, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    board.claims(173, rank_by="accuracy", export=HUB)
    board.entry("e", claim_rows(173, wrong=range(50)))
    board.done("seal", "b")
    shown = board.standings()
    value = shown["entries"][0]["scores"]["accuracy"]["value"]
    assert 0.001 < abs(value - 123 / 173) <= shown["rounded_to"]
    for name in ("keys", "no-keys"):
        monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / name))
        scored = eee(board, tmp_path / f"{name}-out")["e"]["evaluation_results"][0]["score_details"]
        assert scored["score"] == value and "rounded" in scored["details"]["notes"]
        assert hf(board, tmp_path / f"{name}-out")["e"]["value"] == pytest.approx(100 * value)
    assert content(tmp_path / "keys-out") == content(tmp_path / "no-keys-out")


def outside_grades(board):
    board.benchmark([{"id": n, "question": f"Task {n}?"} for n in range(9)], [], task="graded", export=HUB)
    board.entry("e", [{"id": n, "score": n / 8} for n in range(9)])


def test_both_formats_say_that_scores_were_graded_elsewhere(board, out):
    outside_grades(board)
    record = eee(board, out)["e"]
    details = record["evaluation_results"][0]["score_details"]["details"]
    assert (details["graded_elsewhere"], record["eval_library"]["name"]) == ("true", "unknown")
    assert all("cannot be recomputed" in notes for notes in (details["notes"], hf(board, out)["e"]["notes"]))


@pytest.mark.parametrize("obstacle", ["foreign", "edited", "file for a folder", "link", "damaged list"])
def test_it_overwrites_only_its_own_files_and_else_writes_nothing(small, out, tmp_path, obstacle):
    theirs = out / "poor" / ".eval_results" / "b-v1.yaml"
    if obstacle == "edited":
        hf(small, out)
        small.entry("good", claim_rows(40))
    elif obstacle == "file for a folder":
        theirs = out / "poor"
    elif obstacle == "damaged list":
        theirs = out / ".proofboard-export"
    theirs.parent.mkdir(parents=True, exist_ok=True)
    if obstacle == "link":
        (tmp_path / "elsewhere").mkdir()
        (out / "good").symlink_to(tmp_path / "elsewhere")
    else:
        theirs.write_text("Mine.")
    before = content(out)
    assert out.name in small.refusal("export", "b", "--format", "hf", "--out", out)
    assert content(out) == before and content(tmp_path / "elsewhere") == {}


def test_the_site_offers_the_same_files(small, tmp_path):
    small.claims(name="bare")
    small.entry("e", claim_rows(), to="bare/v1")
    small.done("build", "--strict")
    for format in ("eee", "hf"):
        small.done("export", "b", "--format", format, "--out", tmp_path / format)
        written = {name: data for name, data in content(tmp_path / format).items() if not name.startswith(".")}
        with zipfile.ZipFile(small.root / f"_site/benchmarks/b/v1/results-{format}.zip") as archive:
            assert {name: archive.read(name) for name in archive.namelist()} == written
        assert f'href="results-{format}.zip"' in small.page()
    assert [path.name for path in small.root.glob("_site/benchmarks/bare/v1/*.zip")] == ["results-eee.zip"]
    assert "results-hf" not in small.page("benchmarks/bare/v1")


def peer_review(board):
    pools.pool(board)
    pools.bring(board, pools.log())


def claims_on_a_site(board):
    with_address(board)
    board.claims()
    board.entry("e", claim_rows(), base_model="a/b", cost_usd=1.5, url=SITE, open_weights=False, description="So.")


@pytest.mark.parametrize("make", [outside_grades, peer_review, claims_on_a_site])
def test_every_eval_evers_schema_takes_the_files(board, out, published, make):
    schema = json.loads((published / "export-schemas" / "eval.schema.json").read_bytes())
    make(board)
    records = eee(board, out)
    assert records
    for record in records.values():
        jsonschema.validate(record, schema)
        assert record["schema_version"] == schema["version"]


def test_the_hubs_specification_has_every_key_and_misses_none(small, out, published):
    text = (published / "export-schemas" / "hf_eval_results.spec.yaml").read_text()
    every, required = yaml.safe_load(re.sub(r"\{(\w+)\}", r"\1", text))

    def keys(record):
        return {*record, *((key, part) for key, inner in record.items() if isinstance(inner, dict) for part in inner)}

    assert keys(required) <= keys(hf(small, out)["good"]) <= keys(every)
