"""Each file that users write, as they type and save it: read rightly, or refused with the cause."""

import json
from datetime import date

import pytest

from proofboard.board.benchmark import Benchmark, Item
from proofboard.board.documents.manifest import read_manifest
from proofboard.board.layout import Board
from proofboard.board.reported import read_reported
from proofboard.board.reviews import ReviewRow
from proofboard.board.rows import FreeAnswer, read_rows
from proofboard.board.submission import read_submission
from proofboard.files.fields import as_list
from proofboard.observers.chat.wording import read_prompts
from proofboard.problems import InputError, refuse
from proofboard.standings.labels import LabelRow
from proofboard.tasks.attribution.rows import AttributionGold, AttributionPrediction
from proofboard.tasks.rubric import RubricGold
from proofboard.versions.audit.acceptances import Acceptances

SETTINGS, SUBMISSION = "format: 1\ntitle: T\ntask: verdict\n", "name: N\nteam: T\n"
CONFIG = "extra:\n  proofboard:\n    format: 1\n"
JUDGE = "judges:\n- &one {kind: chat, model: a, base_url: 'https://a.example/v1', timeout: 5%s}\n"


@pytest.fixture
def folder(tmp_path):
    """Stands for a board, a version and an entry at once."""
    (folder := tmp_path / "v1").mkdir()
    (folder / "benchmark.yaml").write_text(SETTINGS)
    (folder / "items.jsonl").write_text("".join(json.dumps({"id": n, "question": "Q?"}) + "\n" for n in (3, 7, 9)))
    return folder


def write(path, text, save=str.encode):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(save(text))
    return path


def row(path, model):
    rows = read_rows(path, model)
    refuse(rows.problems)
    [found] = rows.by_id.values()
    return found


# For each file: its text, how to get a value out of it, and that value.
FILES = {
    "benchmark.yaml": (SETTINGS + "follows: 1.10\n", lambda p: Benchmark.read(p.parent).settings.follows, "1.10"),
    "submission.yaml": ("name: Café\nteam: No\n", lambda p: read_submission(p.parent).team, "No"),
    "mkdocs.yml": (CONFIG + "    order: [1.10, no]\n", lambda p: Board.open(p.parent).settings.order, ("1.10", "no")),
    "reported.yaml": (
        "figures:\n- name: No\n  source: 2024\n  scores:\n    accuracy: 56.70 %\n",
        lambda p: read_reported(p.parent, ["accuracy"])[0].scores,
        {"accuracy": "56.70"},
    ),
    "audit.yaml": (
        "format: 1\naccept:\n- check: Duplicate\n  about: [007, 1.10]\n  reason: yes\n",
        lambda p: Acceptances.read(p.parent).listed[0].about,
        ("007", "1.10"),
    ),
    "exclude.txt": ("3\n 9 \nanother\n", lambda p: list(Benchmark.read(p.parent).items), ["7"]),
    "instructions.md": ("Café\nB\n", lambda p: Benchmark.read(p.parent).instructions.split(), ["Café", "B"]),
    "prompts/question.md": ("Café\nB\n", lambda p: read_prompts(p.parents[1])["question"], "Café\nB"),
    "documents.csv": (
        f"Name;SHA256;Size;Pages\né.pdf;{'AB' * 32};12.0;\n",
        lambda p: read_manifest(p)["é.pdf"].record(),
        {"name": "é.pdf", "sha256": "ab" * 32, "size": 12},
    ),
    "items.jsonl": (
        '{"ID": 1, "Question": "Q?", "tags": {"year": 2020.0, "hard": true, "none": null}}\n',
        lambda p: row(p, Item).tags,
        {"year": ("2020",), "hard": ("true",), "none": ()},
    ),
    "gold.jsonl": (
        '{"id": 1, "answer": 12, "evidence": {"Document": "2", "page": 3.0, "bbox": "[1, 2, 3, 4]"}}\n',
        lambda p: row(p, AttributionGold).model_dump(exclude_defaults=True)["evidence"],
        ({"doc": 2, "page": 3, "box": (1, 2, 3, 4)},),
    ),
    "rubric.jsonl": (
        '{"id": 1, "criteria": ["A", {"Text": "B", "weight": "-2"}]}\n',
        lambda p: [(each.text, each.weight) for each in row(p, RubricGold).criteria],
        [("A", 1), ("B", -2)],
    ),
    "predictions.tsv": (
        "index\tmodel_predict\tcitations\n1\tA\t[{'page': np.int64(2), 'box': (1, 2, 3, 4)}]\n",
        lambda p: row(p, AttributionPrediction).citations[0].page,
        2,
    ),
    "predictions.json": ('[\n{"id": 1,\n"article": "Café"}\n]\n', lambda p: row(p, FreeAnswer).answer, "Café"),
    "labels.csv": ("entry,id,met\ne,1,[1 0 1]\n", lambda p: row(p, LabelRow).met, (True, False, True)),
    "votes.csv": ("Question ID,Reviewer,Model A,Model B,Score\n1,r,a,b,2.0\n", lambda p: row(p, ReviewRow).score, 2),
}
SAVED = {
    "plain": str.encode,
    "by notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "by powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with blank lines around": lambda text: f"\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_each_file_however_it_was_saved(folder, name):
    text, value, expected = FILES[name]
    found = {how: value(write(folder / name, text, save)) for how, save in SAVED.items()}
    assert found == dict.fromkeys(SAVED, expected)


@pytest.mark.parametrize(
    ("text", "team"),
    [
        *((text, text) for text in ["No", "off", "1.10", "007", "1e3", "12:30", "2025-13-01", "None", "C# Lab", "“A”"]),
        ("'null'", "null"),
        ("Lab # ours", "Lab"),
        ("\u00a0Lab", "Lab"),
        (">\n  Two\n  lines", "Two lines"),
        ('"\\ud83d\\ude00"', "😀"),
        ("*name", "N"),
        ("Lab\n...", "Lab"),
    ],
)
def test_a_teams_name(folder, text, team):
    write(folder / "submission.yaml", f"---\nname: &name N\nteam: {text}\n")
    assert read_submission(folder).team == team


DAYS = ["2025-09-01", "2025/9/1", "2025.09.01", "20250901", "2025年9月1日", "2025-Sep-01", "1 Sep 2025", "01-SEP-2025"]
DAYS += ["September 1, 2025", "Sept. 1st 2025", "1st of September, 2025", "Monday, 1 September 2025"]
DAYS += ["2025-09-01 00:00:00", "2025-09-01T23:30:00-05:00", "2025/9/1 0:00", "Mon, 01 Sep 2025 10:00:00 GMT"]


@pytest.mark.parametrize("text", DAYS)
def test_dates_that_mean_one_day(folder, text):
    write(folder / "submission.yaml", f"{SUBMISSION}knowledge_cutoff: {text}")
    assert read_submission(folder).knowledge_cutoff == date(2025, 9, 1)


@pytest.mark.parametrize(
    "text", ["9/1/2025", "01.09.2025", "25-09-01", "1-Sep-25", "2025-09", "Sep 2025", "2025-02-30", "1701011200000"]
)
def test_dates_that_do_not(folder, text):
    write(folder / "submission.yaml", f"{SUBMISSION}knowledge_cutoff: {text}")
    with pytest.raises(InputError, match="Write it as YYYY-MM-DD"):
        read_submission(folder)


def test_a_judge_takes_the_keys_of_another_and_keeps_its_own(folder):
    write(folder / "benchmark.yaml", SETTINGS + JUDGE % "" + "- {model: b, <<: *one, timeout: }")
    judge = Benchmark.read(folder).settings.judges[1]
    assert (judge.model, judge.base_url, judge.timeout) == ("b", "https://a.example/v1", 120)


def test_a_server_gets_booleans_and_numbers_as_such(folder):
    write(folder / "benchmark.yaml", SETTINGS + JUDGE % ", extra_body: {a: False, b: true, c: 3, d: off, e: NaN}")
    sent = json.dumps(Benchmark.read(folder).settings.judges[0].extra_body)
    assert sent == '{"a": false, "b": true, "c": 3, "d": "off", "e": "NaN"}'


def test_the_rest_of_mkdocs_yml_is_mkdocs_own(folder):
    write(folder / "mkdocs.yml", f"site_name: !ENV [NAME, 2025]\ncopyright: '2025'\n{CONFIG}    order: b, a\n")
    assert Board.open(folder).settings.order == ("b", "a")


@pytest.mark.parametrize(
    ("cell", "elements"),
    [
        ("[ 80 120.5 920. 260]", [80, 120.5, 920, 260]),
        ("[np.float64(1.5), np.int64(2)]", [1.5, 2]),
        ("['a nan', nan]", ["a nan", None]),
        ("[{'text': 'a'}\n {'text': 'b'}]", [{"text": "a"}, {"text": "b"}]),
        ("[citation needed] A", ["[citation needed] A"]),
        ('("A") and B', ['("A") and B']),
    ],
)
def test_cells(cell, elements):
    assert as_list(cell) == elements


REFUSED = [
    ("submission.yaml", "name: null\nteam: T", ":1: name: is null, which means no value"),
    ("submission.yaml", "name:\nteam: T", ":1: name: is missing"),
    ("submission.yaml", "name: N\nteam: !Bang Lab", ':2: team: starts with the YAML tag "!Bang"'),
    ("submission.yaml", "name: N\nteam:\tT", "Use spaces in place of tabs"),
    ("submission.yaml", "name: N\nteam: “A: B”", "Put straight quotes"),
    ("submission.yaml", "name: N\nteam：T\nurl:", 'not the wide "："'),
    ("submission.yaml", 'name: N\nteam: "C:\\models"', "Put single quotes"),
    ("submission.yaml", "name: N\nteam: \x1b[32mT", ':2: holds the control character "\\x1b"'),
    ("submission.yaml", f"---\n{SUBMISSION}---\n", ":4: this is not valid YAML (found another document). Remove this"),
    ("submission.yaml", SUBMISSION + "<<: other", ":3: <<: has no keys to merge"),
    ("submission.yaml", SUBMISSION + "cost_usd: $1,200", "a number like 12.40"),
    ("benchmark.yaml", SETTINGS + "version: 1.10", ":4: version: is not a known key"),
    ("benchmark.yaml", SETTINGS + "min_coverage: 90%", "from 0 to 1"),
    ("benchmark.yaml", SETTINGS + "exclude: 3, 7", 'Write `exclude: ["3", "7"]`'),
    ("benchmark.yaml", SETTINGS + "exclude: [“3”]", '"“3”" is read as one id, which no item has'),
    ("benchmark.yaml", SETTINGS + JUDGE.replace("model: a", "model: !ENV MODEL") % "", 'the YAML tag "!ENV"'),
    ("exclude.txt", "3 7", "one id on a line and nothing else"),
    ("exclude.txt", "3 # a duplicate", "one id on a line and nothing else"),
    ("mkdocs.yml", "site_name: No\n" + CONFIG, ":1: site_name: is text, but MkDocs would read it as the type bool"),
    ("mkdocs.yml", "site_name: 2025-13-01\n" + CONFIG, "Put it in quotes"),
    ("mkdocs.yml", "theme:\n  language: no\n" + CONFIG, ":2: theme.language: is text"),
    ("reported.yaml", "figures: {name: a, source: b, scores: {accuracy: 0.57}}", "may be a fraction"),
    ("documents.csv", f'name,sha256,size\na,{"0" * 64},"12,345"', ':2: size: "12,345" should be a valid integer'),
    ("labels.csv", 'entry,id,met\ne,1,"1,0"', "a list with 0 or 1"),
]


@pytest.mark.parametrize(("name", "text", "cause"), REFUSED, ids=[case[2] for case in REFUSED])
def test_refusals_name_the_cause(folder, name, text, cause):
    with pytest.raises(InputError) as error:
        FILES[name][1](write(folder / name, text))
    assert cause in str(error.value)
