"""Every block of commands in the manual is run, in its page's order. `test_PAGE` sets up what it takes as given.

A `text` block shows output of the commands before it, and each of its lines must be one that they print.
"""

import json
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

from boards import LABELS, PARTS, Board, report_rows, run, write_rows
from clones import git, on_branch, share
from harness_logs import doubling, inspect_log, lm_eval_log
from harness_logs import sample as inspect_sample
from model_server import KEY
from pools import log, pool
from proofboard.files.age import known_keys
from proofboard.shipped import SHIPPED
from proofboard.versions import init
from studies.loopback_model import completion
from tests.gates import test_gates as planted
from tests.importers.test_citevqa import Project
from tests.manual.markup import PAGES, blocks, named, shell_blocks
from tests.manual.shell import Reader, not_printed

pytestmark = pytest.mark.slow

NOT_RUN = {
    "make ": "It installs, and starts this very suite. .ci/run does that",
    "llama-server ": "It needs a real model",
    "bash studies/smolvlm.sh ": "It downloads a model, and installs PyTorch",
    "python -m studies.": "A study takes minutes",
    ".venv/bin/python -m studies.": "A study takes minutes",
}
"""By how the block starts, with the reason."""


def to_run(page):
    return [block for block in shell_blocks(page) if not block.commands.startswith(tuple(NOT_RUN))]


@pytest.fixture
def reader(request, tmp_path, tmp_path_factory, monkeypatch):
    """Of the page that the test is named for."""
    (page,) = (name for name in PAGES if name_of_test(name) == request.node.name)
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    reader = Reader(to_run(page), tmp_path, tmp_path_factory.mktemp("talk"))
    failed = request.session.testsfailed
    yield reader
    assert reader.left == [] or request.session.testsfailed > failed, "These blocks are not run"


def name_of_test(page):
    return "test_" + page.lower().replace("-", "_")


def test_each_page_with_commands_has_a_test():
    assert [page for page in PAGES if to_run(page) and name_of_test(page) not in globals()] == []


def test_what_is_not_run_holds_no_command_of_ours():
    left_out = [block.commands for page in PAGES for block in shell_blocks(page) if block not in to_run(page)]
    assert [block for block in left_out if any(line.startswith("proofboard") for line in block.splitlines())] == []


def test_output_that_is_not_printed_is_found():
    shown = ["Made 20 (new).", "Made … (new).", "…", "Made 21 (new).", "Made 20"]
    assert not_printed(shown, "First.\nMade 20 (new).\n") == shown[3:]


@pytest.fixture
def trivia(reader, board):
    """The reader is in the board that "Your first board" makes. Returns its version's folder."""
    reader.folder, examples = board.root, SHIPPED / "examples"
    options = ["--as", "trivia@v1", "--task", "qa", "--map", "tags.topic=topic"]
    board.done("import", "table", examples / "questions.csv", *options)
    board.done("submit", *(examples / "systems").iterdir(), "--to", "trivia", "--team", "My lab")
    return board.folder("trivia")


@pytest.fixture
def sample(monkeypatch):
    """Cuts what `init --sample` copies down to one benchmark."""
    return lambda name: monkeypatch.setattr(init, "SAMPLES", (name,))


@pytest.fixture
def gh(reader, hub, monkeypatch):
    """GitHub's own command, for OWNER/REPO on the double. Its owner has logged in."""
    token = hub.account("OWNER").token
    monkeypatch.setenv("GH_TOKEN", token)

    def command(given, *words):
        match words:
            case ["repo", "create", name, "--public", "--source", ".", "--push"]:
                git(".", "remote", "add", "origin", hub.create(name).url.replace("://", f"://OWNER:{token}@"))
                git(".", "push", "--set-upstream", "origin", "HEAD")
            case ["secret", "set", name, "--env", environment]:
                repository(hub).environment(environment).secrets[name] = given
            case _:
                pytest.fail(f"no stand-in for gh {words}")

    reader.stand_ins["gh"] = command


def test_path(reader):
    shutil.copytree(SHIPPED / "examples", reader.folder / "examples")
    reader.follow()


def repository(hub):
    return next(iter(hub.repositories.values()))


def test_readme(reader):
    """`pip install` is left to .ci/check-install."""
    reader.stand_ins["pip"] = lambda *words: None
    reader.folder = shutil.copytree(SHIPPED / "examples", reader.folder / "clone" / "examples").parent
    reader.follow()
    assert (reader.folder.parent / "my-board/_site/benchmarks/trivia/v1/entries/bm25").is_dir()
    assert reader.follow()[0].out.startswith(blocks("README", "text")[0])


def test_submitting(reader, sample, hub, tmp_path, monkeypatch, capsys):
    sample("sample-reports")
    run("init", tmp_path / "board", "--sample")
    for entry in (tmp_path / "board" / "submissions" / "sample-reports" / "v1").iterdir():
        if entry.name not in blocks("python", "python")[0]:
            shutil.rmtree(entry)
    board = hub.create("OWNER/REPO", tmp_path / "board")
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    _, (preview,), (submit,) = (reader.follow() for _ in range(3))
    assert "Weakest by" not in preview.out, "no slice is weaker than another where all score 0"
    assert submit.out.endswith(f"/pull/{board.pulls[0].number}\n")

    board.pulls[0].merge()
    monkeypatch.chdir(board.clone(tmp_path / "clone"))
    exec(blocks("python", "python")[0], {})
    assert "my-system" in capsys.readouterr().out


def test_reading_results(reader, trivia):
    reader.follow()


def test_checking_urls(reader, web, model):
    write_rows(reader.folder / "answers.jsonl", [{"id": 1, "answer": f"See {web.site}/200 and {web.site}/404."}])
    assert json.loads(reader.follow()[0].out.splitlines()[0])["url"] == f"{web.site}/200"
    web.let_through(model.url)
    reader.places, model.reply = {"https://HOST/v1": model.url}, lambda request: completion(f"See {web.site}/200.")
    reader.follow()
    assert json.loads((reader.folder / "answers.corrected.jsonl").read_text())["answer"] == f"See {web.site}/200."


def test_github(reader, sample, gh, hub, board):
    sample("sample-claims")
    *_, doctor = reader.follow()
    assert doctor.out == "OWNER/REPO: nothing is missing.\n"
    reader.follow()
    (pull,) = repository(hub).pulls
    pull.merge()
    assert "submissions/sample-claims/v2/first/submission.yaml" in repository(hub).files("main")

    board.claims()
    board.run("seal", "b")
    reader.folder = board.root
    reader.follow()
    assert repository(hub).environment("judging").secrets["PROOFBOARD_KEY"] in map(str, known_keys().values())


def test_first_board(reader, tmp_path):
    shutil.copytree(SHIPPED / "examples", tmp_path / "examples")
    for _ in range(3):
        reader.follow()
    assert (tmp_path / "trivia-board/_site/benchmarks/trivia/v1/entries/bm25").is_dir()


def test_import_formats(reader, wordnet, model, tmp_path):
    evidence = [{"question": "Who said so?", "answers": [{"answer": "The mayor of the town."}]}]
    claims = [{"claim": f"The {part} is new.", "label": "Refuted", "questions": evidence} for part in PARTS]
    (tmp_path / "dev.json").write_text(json.dumps(claims))
    recalled = ["Who said so? The mayor of the town."] * 3 + ["Nothing comes to mind."] * 7
    pd.DataFrame({"id": range(10), "evidence": recalled}).to_csv(tmp_path / "closed-book-llama-3.1-8b.csv")
    (tmp_path / "hero-70b.json").write_text(json.dumps([{"claim_id": n, "pred_label": "Refuted"} for n in range(10)]))
    _, _, probe, _, standings, _ = reader.follow()
    assert "7 clean, 3 flagged" in probe.err
    assert "hero-70b" in standings.out
    assert (reader.folder / "_site" / "benchmarks" / "averitec" / "dev" / "entries" / "hero-70b").is_dir()

    reader.places = {"https://HOST/v1": model.url}
    project = Project(reader.folder / "CiteVQA" / "data", Board(tmp_path / "other"))
    (project.root / "validation" / "CiteVQA.json").write_text(json.dumps(project.questions))
    assert "Imported 5 items" in reader.follow()[0].err
    assert model.requests == []


def test_runs(reader, board):
    reader.folder = board.root
    shutil.copytree(SHIPPED / "examples", board.root / "examples", dirs_exist_ok=True)
    rows = [json.loads(line) for line in (SHIPPED / "examples/systems/bm25.jsonl").read_text().splitlines()]
    for number in (1, 2, 3):
        write_rows(board.root / f"run-{number}.jsonl", [rows[0] | {"prediction": f"No {number}"}, *rows[1:]])
    reader.follow()
    assert "pass_all_3" in board.values("sampler", name="trivia")


def test_harness_logs(reader, board):
    reader.folder = board.root
    lm_eval_log(board.root / "out" / "org__Tiny-1B", doubling(3))
    lm_eval_log(board.root / "out" / "org__Tiny-7B", doubling(4), model="org/Tiny-7B")
    reader.follow()
    assert [board.values(name, name="sums") for name in ("Tiny-1B", "Tiny-7B")] == [{"number": 0.75}, {"number": 1}]

    inspect_log(board.root / "logs" / "a.eval", [inspect_sample(1, "2", "C"), inspect_sample(2, "4, I think", "I")])
    reader.follow()
    assert board.values("gpt-x", name="twice") == {"number": 1}


def test_importing(reader, board, model):
    reader.folder, reader.places = board.root, {"https://HOST/v1": model.url}
    claims = [
        {"claim": f"Claim {n}?", "label": LABELS[n % 2], "date_published": "2025-11-03"}
        | {"fact_checker": {"name": f"Desk {n % 3}"}}
        for n in range(220)
    ]
    (board.root / "claim_review_2025q4.json").write_text(json.dumps(claims))
    reader.follow()
    assert board.standings(name="claimreview")["items"] == 220

    task = {"qid": 1, "question": "Why?", "reference": "Frost.", "rubric": [{"description": "Frost.", "points": 2}]}
    write_rows(board.root / "tasks.jsonl", [task])
    (board.root / "labels.csv").write_text("task,geometry\n1,causal\n")
    reader.follow()
    assert json.loads((board.folder("wildtrace") / "items.jsonl").read_text())["tags"] == {"geometry": ["causal"]}

    shutil.copytree(SHIPPED / "examples", board.root / "examples")
    reader.follow()
    assert board.standings(name="small")["items"] == 40
    assert model.requests == []


def test_contamination(reader, board, model, monkeypatch):
    monkeypatch.setenv("PROBE_API_KEY", KEY)
    reader.folder, reader.places = board.root, {"https://HOST/v1": model.url}
    model.reply = lambda request: completion(
        {"evidence": ["It sank."]} if "article" in request.material else "It sank."
    )
    gold = [{"id": 0, "label": "Refuted", "evidence": ["It sank."]}, {"id": 1, "label": "Refuted", "article": "Long."}]
    settings = {"task": "verdict", "contamination": {"evidence": {"meteor-stem": 0.25}}}
    folder = board.benchmark([{"id": n, "question": f"Claim {n}?"} for n in (0, 1)], gold, "NAME", **settings)
    (board.root / "closed-book.csv").write_text("id,evidence\n0,It floats.\n1,It floats.\n")
    reader.follow()
    assert {path.stem for path in (folder / "probes").iterdir()} == {"MODEL", "llama-3.1-8b"}
    assert len(model.requests) == 2 * len(gold)
    reader.follow()
    assert '"extracted_by": "MODEL"' in (folder / "gold.jsonl").read_text()


def test_own_scorer(reader, board):
    reader.folder = board.root
    (board.root / "scorer.py").write_text(blocks("own-scorer", "python")[0])
    (board.root / "lists.csv").write_text('id,question,answer\n1,Who?,"Ada, Bob"\n2,Where?,"Lyon, Graz"\n')
    write_rows(board.root / "my-system.jsonl", [{"id": 1, "answer": "bob, ada"}, {"id": 2, "answer": "Lyon"}])
    reader.follow()


def test_judges(reader, board, model):
    reader.folder, reader.places = board.root, {"https://HOST/v1": model.url}
    board.reports(**yaml.safe_load(reader.filled(blocks("judges", "yaml")[0])))
    board.entry("a", report_rows())
    (dry_run,), _ = reader.follow(), reader.follow()
    assert dry_run.out.startswith(f"In all: {len(model.requests)} calls")
    share(board)
    reader.follow()
    assert any(name.startswith("observations/") for name in on_branch(board))

    gold = {"id": "q1", "criteria": ["The main split.", "A digger struck it.", "Frost was the cause."]}
    board.benchmark([{"id": "q1", "question": "Why?"}], [gold], "NAME", task="rubric", judges=["lexical"])
    board.entry("my-system", [{"id": "q1", "answer": "The main split. Frost was the cause."}], "NAME/v1")
    (board.root / "labels.jsonl").write_text(blocks("judges", "json")[0])
    assert "Against labels by two of the authors" in reader.follow()[0].out
    found = json.loads(board.run("agreement", "NAME", board.root / "labels.jsonl", "--format", "json").out)
    assert (found["decisions"], found["same"]) == (3, 1)
    assert named("judges", "Figure") == found["judges"][0].keys() - {"judge"}


def test_auditing(reader, board, trivia):
    reader.follow()
    ids = ["192", "208", "209"]
    items = [
        {"id": key, "question": question} for key, question in zip(ids, ["Twice?", "Twice?", "Once?"], strict=True)
    ]
    gold = [{"id": key, "label": LABELS[key == "209"]} for key in ids]
    folder = board.benchmark(items, gold, "averitec", "dev", task="verdict")
    reader.follow()
    assert yaml.safe_load((folder / "audit.yaml").read_text()) == yaml.safe_load(blocks("auditing", "yaml")[0])


def test_citations(reader, board, web):
    reader.folder, rows = board.root, [{"id": 1, "answer": f"See {web.site}/200."}]
    write_rows(board.folder("reports") / "items.jsonl", [{"id": 1, "question": "Why?"}])
    (board.folder("reports") / "benchmark.yaml").write_text(blocks("citations", "yaml")[0])
    board.entry("a", rows, "reports/v1")
    share(board)
    assert "reports@v1 is on round 2" in reader.follow()[0].err
    assert any(b"round2" in content for content in on_branch(board).values())
    write_rows(board.root / "predictions.jsonl", rows)
    assert f"{web.site}/200" in reader.follow()[0].out


def test_review_rounds(reader, board, model, monkeypatch):
    reader.folder = board.root
    reader.places = dict.fromkeys(["https://HOST/v1", "https://OTHER/v1", "http://localhost:8000/v1"], model.url)
    reader.places["NAME"] = "b"
    model.reply = lambda request: completion({"reasoning": "Alike.", "better": "tie"})
    for name in ("ALPHA_KEY", "BETA_KEY"):
        monkeypatch.setenv(name, KEY)
    names = ["alpha", "beta", "gamma"]
    pool(board, names, count=2)
    (board.folder() / "benchmark.yaml").write_text(reader.filled(blocks("review-rounds", "yaml")[0]))
    dry_run, _ = reader.follow()
    assert f"In all: {len(model.requests)} calls" in dry_run.out

    names = ["bard", "claude", "gpt35", "gpt4", "vicuna-13b"]
    write_rows(board.root / "questions.jsonl", [{"question_id": 0, "text": "Why?"}])
    for name in names:
        write_rows(board.root / "answers" / f"{name}.jsonl", [{"question_id": 0, "text": f"Says {name}."}])
    write_rows(board.root / "model_reviews.jsonl", log(names, count=1))
    reader.follow()
    assert list(board.entries("--rank-by", "win_rate", name="prd")) == names
    write_rows(board.root / "votes.jsonl", log(names, count=1, reviewers=["a voter"]))
    assert "by WHO VOTED" in reader.follow()[0].out


def test_sealing(reader, trivia):
    reader.follow()
    assert [path.name for path in trivia.glob("gold*")] == ["gold.jsonl.age"]


def test_versions(reader, board, trivia):
    (trivia / "reported.yaml").write_text(blocks("versions", "yaml")[0])
    for _ in range(4):
        reader.follow()
    assert board.entries(name="trivia@v2")["bm25"]["carried_from"] == "v1"


def test_suites(reader, trivia):
    (reader.folder / "questions.csv").write_bytes((SHIPPED / "examples" / "questions.csv").read_bytes())
    shutil.copytree(SHIPPED / "examples" / "systems", reader.folder / "systems")
    reader.follow()
    (folder := reader.folder / "suites" / "quiz" / "v1").mkdir(parents=True)
    (folder / "suite.yaml").write_text(blocks("suites", "yaml")[0])
    reader.follow()
    reader.follow()
    assert (folder / "standings.json").exists() and (folder.with_name("v2") / "suite.yaml").exists()


def test_exporting(reader, trivia):
    with (trivia / "benchmark.yaml").open("a") as settings:
        settings.write("export: {models: {bm25: my-lab/bm25}, hf_dataset: my-lab/trivia, hf_task: default}\n")
    reader.follow()
    assert len(list(reader.folder.parent.glob("results-eee/data/trivia/my-lab/bm25/*.json"))) == 1
    reader.follow()
    assert (reader.folder.parent / "results-hf/bm25/.eval_results/trivia-v1.yaml").is_file()


def test_site(reader, board, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    reader.folder = board.root
    reader.follow()
    assert (reader.folder / "_site" / "submit" / "index.html").is_file()


def test_gates(reader, board, model, monkeypatch):
    monkeypatch.setenv("READER_KEY", KEY)
    planted.texts(board)
    reader.folder, reader.places, model.reply = board.root, {"https://HOST/v1": model.url, "NAME": "b"}, planted.reader
    reader.follow()
    reader.follow()


def test_analyses(reader, board):
    reader.folder, reader.places = board.root, {"NAME": "b"}
    row = json.loads(blocks("analyses", "json")[0])
    gold = {"id": row["id"], "answer": row["answer"], "clues": ["It was founded in 1862."]}
    board.benchmark([{"id": row["id"], "question": "When?"}], [gold], task="qa", contamination={"answer": 0.8})
    board.probe("my-llm", [row])
    board.entry("agent", [row])
    for name in ("answers.jsonl", "oracle-answers.jsonl"):
        write_rows(board.root / name, [row])
    assert "1 (100.0%)" in reader.follow()[0].out
    reader.follow()
    reader.follow()
