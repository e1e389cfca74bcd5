"""What a seal must not give away: by a size, by a ratio, in another version, or in what was built before."""

import gzip
import json
import shutil
import zlib

import pyrage
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from boards import Board, claim_rows, write_rows
from clones import commit
from gold_boards import CANARY, GOLD_BOARDS
from proofboard.files.age import pad, unpad
from short_answers import short_answers, weight


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))


def holding(folder):
    """The files with the canary, also in any gzip member."""

    def members(data):
        for part in data.split(b"\x1f\x8b\x08")[1:]:
            try:
                yield zlib.decompressobj(31).decompress(b"\x1f\x8b\x08" + part)
            except zlib.error:
                continue

    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    found = [path for path, data in files.items() if any(CANARY.encode() in each for each in [data, *members(data)])]
    return sorted(path.relative_to(folder).as_posix() for path in found)


def payload(path):
    """Without the header, whose length is random."""
    return len(path.read_bytes().split(b"\n--- ", 1)[1])


def published(board, version="v1"):
    board.done("score")
    stored = json.loads((board.root / f"results/b/{version}/standings.json").read_text())
    return [table | {"signature": ""} for table in stored["tables"]], stored.get("changes")


@pytest.mark.parametrize("count", [20, 450, 900])
def test_the_size_of_sealed_gold_is_the_same_whatever_its_labels(tmp_path, count):
    sizes = set()
    for long in (1, count // 2, count - 1):
        board = Board(tmp_path / str(long))
        labels = ["Conflicting Evidence/Cherrypicking" if n < long else "No" for n in range(count)]
        write_rows(board.claims(count) / "gold.jsonl", [{"id": n, "label": each} for n, each in enumerate(labels)])
        board.done("seal", "b")
        sizes.add(payload(board.folder() / "gold.jsonl.age"))
    assert len(sizes) == 1


def test_a_probe_that_is_added_under_the_seal_is_padded_too(board, tmp_path):
    short_answers(board, "qa", contamination={"answer": 0.8})
    board.done("seal", "b")
    for model, answer in {"short": "No", "long": "I do not know " * 9}.items():
        file = write_rows(tmp_path / "p.jsonl", [{"id": n, "answer": answer} for n in range(20)])
        board.done("probe", "b", "--model", model, "--from", file)
    assert len({payload(path) for path in (board.folder() / "probes").iterdir()}) == 1


@given(st.binary() | st.text(" \t\r\na").map(str.encode), st.booleans())
def test_padding_comes_off_to_the_byte_and_gzip_reads_past_it(data, zipped):
    given = gzip.compress(data) if zipped else data
    assert unpad(pad(given)) == given and len(pad(given)) == 16_384
    assert not zipped or gzip.decompress(pad(given)) == data


def test_gold_that_was_sealed_with_no_padding_opens(board):
    plain = (board.claims() / "gold.jsonl").read_bytes()
    board.done("seal", "b")
    key = pyrage.x25519.Identity.from_str(board.run("seal", "--show-key").out.strip())
    (board.folder() / "gold.jsonl.age").write_bytes(pyrage.encrypt(plain, [key.to_public()]))
    board.done("unseal", "b")
    assert (board.folder() / "gold.jsonl").read_bytes() == plain


def passages(board, count):
    items = [{"id": n, "question": f"Weight {n}?", "context": ["Here.", "There."]} for n in range(count)]
    gold = [{"id": n, "answer": weight(n), "evidence": [{"passage": "1"}]} for n in range(count)]
    return board.benchmark(items, gold, task="attribution", options={"answer_metric": "exact_match"})


def cited(count, right=(), miscited=()):
    return [
        {"id": n, "answer": weight(n) if n in right else "junk", "citations": [{"passage": "12"[n in miscited]}]}
        for n in range(count)
    ]


@pytest.mark.parametrize("count", [200, 240])
@pytest.mark.parametrize("rank_by", ["saa", "misattributed"])
def test_one_guess_among_junk_changes_nothing_that_is_published(board, count, rank_by):
    with (passages(board, count) / "benchmark.yaml").open("a") as file:
        file.write(f"rank_by: {rank_by}\n")
    board.done("seal", "b")
    board.entry("honest", cited(count, range(120), range(30)))
    seen = []
    for right, miscited in [((), ()), ([7], ()), ([7], [7])]:
        board.entry("guess", cited(count, right, miscited))
        seen.append((published(board), board.entries()))
    assert seen[0] == seen[1] == seen[2]
    assert board.values("guess")["misattributed"] is None
    assert board.values("guess", "--private")["misattributed"] == 1
    # 30 of 120, to the 2 points that are worth two of those.
    assert board.values("honest")["misattributed"] == 0.26


def test_a_ratio_is_rounded_by_the_items_that_it_is_over(board):
    passages(board, 240)
    board.done("seal", "b")
    board.entry("few", cited(240, range(12), range(5)))
    assert board.values("few")["misattributed"] == 0.4


def test_one_label_among_no_answers_changes_nothing_that_is_published(board):
    board.claims(240)
    board.done("seal", "b")
    seen = []
    for label in ("Supported", "Refuted"):
        board.entry("guess", [{"id": n, "label": None if n else label} for n in range(240)])
        seen.append(published(board))
    assert seen[0] == seen[1]
    assert "so few items" in board.entries()["guess"]["reason"]


def test_evidence_that_few_claims_have_is_withheld_also_from_the_changes(board):
    board.claims(40, evidence=lambda n: ["It is so."] * (n < 2), rank_by="evidence")
    board.done("seal", "b")
    board.entry("a", [row | {"evidence": ["It is so."]} for row in claim_rows(40)])
    board.done("version", "open", "b")
    board.done("version", "close", "b")
    board.done("version", "new", "b@v2", "--from", "v1")
    board.done("version", "open", "b@v2")
    board.done("version", "close", "b@v2")
    assert [board.values("a", name="b@v2")[name] for name in ("accuracy", "evidence")] == [1, None]
    assert "movements" not in published(board, "v2")[1]


@pytest.mark.parametrize("task", GOLD_BOARDS)
def test_seal_stops_if_the_gold_lies_plain_in_another_version(board, task):
    GOLD_BOARDS[task](board)
    board.done("version", "new", "b@v2", "--from", "v1")
    before = board.files()
    assert "lies unencrypted in b@v1" in board.refusal("seal", "b@v2")
    assert board.files() == before
    board.done("seal", "b@v2", "--despite-history")


@pytest.mark.parametrize("change", ["other ids", "reworded", "one item", "removed since"])
def test_or_in_another_benchmark_under_any_change(board, change):
    short_answers(board, "qa", answer=weight, name="old")
    shift, asked = 100 * (change == "other ids"), (board.folder("old") / "items.jsonl").read_text().splitlines()
    kept = range({"reworded": 0, "one item": 1}.get(change, 20))
    items = [
        {"id": n + shift, "question": json.loads(asked[n])["question"] if n in kept else f"{n}?"} for n in range(20)
    ]
    gold = [{"id": n + shift, "answer": [weight(n + 50 * (change == "one item" and n > 0))]} for n in range(20)]
    if change == "removed since":
        commit(board)
        shutil.rmtree(board.folder("old").parent)
    board.benchmark(items, gold, task="qa")
    count = 1 if change == "one item" else 20
    assert f"the gold of {count} of its items lies unencrypted in old@v1" in board.refusal("seal", "b")


def test_new_items_under_the_old_ids_can_be_sealed(board):
    board.claims(40)
    items = [{"id": n, "question": f"Another claim, {n}?"} for n in range(40)]
    board.benchmark(items, claim_rows(40, wrong=range(0, 40, 3)), version="v2", task="verdict")
    board.done("seal", "b@v2")


@pytest.mark.parametrize("task", GOLD_BOARDS)
def test_no_plain_gold_stays_after_seal_nor_comes_out_while_it_is_unsealed_for_editing(board, tmp_path, task):
    board.entry("a", GOLD_BOARDS[task](board))
    board.done("build")
    board.done("build", "--out", board.root / "docs" / "public")
    (board.root / "_site" / "CNAME").write_text("example.invalid")
    assert holding(board.root / "_site") and holding(board.root / "docs") and holding(tmp_path / "cache")
    board.done("seal", "b")
    assert holding(tmp_path) == [] and not (tmp_path / "cache" / "pages").exists()
    assert (board.root / "_site" / "CNAME").exists()

    sealed = board.entries()
    board.done("unseal", "b")
    board.done("build")
    assert holding(tmp_path) == ["board/benchmarks/b/v1/gold.jsonl"]
    assert board.entries() == sealed and "rounded_to" in board.standings()
    assert "Gold is sealed" in board.page() and "Gold is public" not in board.page()
    assert list(board.root.glob("results/b/v1/scores/*")) == []


def test_a_draft_that_is_unsealed_for_a_correction_names_no_corrected_item(board, tmp_path):
    board.claims(200)
    board.done("seal", "b")
    board.entry("a", claim_rows(200, wrong=range(23)))
    board.done("version", "open", "b")
    board.done("version", "close", "b")
    board.done("version", "new", "b@v2", "--from", "v1")
    board.done("unseal", "b@v1", "--public", "--despite-overlap")
    board.done("unseal", "b@v2")
    write_rows(board.folder(version="v2") / "gold.jsonl", claim_rows(200, wrong=[137, 151]))
    tables, changes = published(board, "v2")
    assert "corrected" not in changes and tables[0]["scores"]["accuracy"]["a"][0] == 0.88
    assert board.values("a", "--private", name="b@v2")["accuracy"] == 175 / 200
    file = write_rows(tmp_path / "mine.jsonl", claim_rows(200))
    assert "The gold is sealed" in board.run("preview", file, "--to", "b@v2").out


def test_the_signature_of_an_unsealed_draft_confirms_no_guess_at_its_gold(tmp_path):
    boards = [Board(tmp_path / name) for name in ("true", "guess")]
    for board in boards:
        board.claims()
        board.done("seal", "b")
        board.done("unseal", "b")
    assert len({board.standings()["signature"] for board in boards}) == 2


def test_the_interval_tells_apart_no_scores_that_round_alike(board):
    items = [{"id": n, "question": f"Where is {n}?"} for n in range(150)]
    board.benchmark(items, [{"id": n, "answer": f"city {n}"} for n in range(150)], task="qa")
    board.done("seal", "b")
    counts = range(40, 100)
    for right in counts:
        board.entry(f"e{right}", [{"id": n, "answer": f"city {n}" if n < right else "no"} for n in range(150)])
    scores = {name: entry["scores"]["exact_match"] for name, entry in board.entries().items()}
    shown = {(score["value"], score["low"], score["high"]) for score in scores.values()}
    assert len(shown) == len({value for value, _, _ in shown}) <= 21
    for right in counts:
        exact = binomtest(right, 150).proportion_ci()
        assert exact.low - 0.04 <= scores[f"e{right}"]["low"] <= exact.low
        assert exact.high <= scores[f"e{right}"]["high"] <= exact.high + 0.04
