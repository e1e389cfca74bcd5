"""Files that a team puts into a pull request as its system wrote them, with no `submit`."""

import io
import json
import re

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from boards import Board
from hub import hosting
from jobs import Hosted, details, lines, read
from short_answers import items_of, short_answers, short_rows, weight

pytestmark = pytest.mark.slow

SAID = [row["answer"] for row in short_rows("qa", wrong=range(7))]
"""13 of 20 are right."""
ROWS = [{"id": n, "answer": weight(n), "pred": said} for n, said in enumerate(SAID)]
"""The data file, gold and all, with one more column."""
SETTINGS = {
    "b": {},
    "sealed": {},
    "mapped": {"map": {"answer": "pred"}},
    "odd": {"map": {"answer": "final"}, "ignore_extra": True},
    "asked": {"map": {"answer": "pred"}, "match": "question"},
    "lined": {"match": "line"},
}


def table(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def csv(rows):
    return "".join(",".join(map(str, cells)) + "\n" for cells in table(rows))


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO())
    return out.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for cells in table(rows):
        book.active.append(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    root = tmp_path_factory.mktemp("placed")
    board = Board(root / "board")
    for name, settings in SETTINGS.items():
        short_answers(board, "qa", name=name, predictions=settings)
    with hosting(root / "hub") as hub, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOARD_KEYS", str(root / "keys"))
        assert board.run("seal", "sealed", "--despite-history").status == 0
        key = board.run("seal", "--show-key").out.strip()
        patch.setenv("PROOFBOARD_KEYS", str(root / "no-keys"))
        hosted = Hosted(hub, board)
        hosted.secrets["PROOFBOARD_KEY"] = key
        yield hosted


def place(hosted, to, suffix, content, name="own"):
    file = {f"submissions/{to}/v1/{name}/predictions.{suffix}": content}
    return hosted.propose("team", details(name, f"{to}/v1") | file)


# Only the stored setting tells how to read the last three: `pred` is a decoy, the ids are wrong, or there are none.
READABLE = {
    "csv": ("mapped", "csv", csv(ROWS)),
    "json": ("mapped", "json", json.dumps(ROWS)),
    "parquet": ("mapped", "parquet", parquet(ROWS)),
    "xlsx": ("mapped", "xlsx", workbook(ROWS)),
    "column": ("odd", "csv", csv([row | {"pred": "?", "final": row["pred"]} for row in [*ROWS, ROWS[0] | {"id": 99}]])),
    "question": (
        "asked",
        "jsonl",
        lines(r | i | {"id": 19 - i["id"]} for r, i in zip(ROWS, items_of("qa"), strict=True)),
    ),
    "line": ("lined", "txt", "\n".join(SAID) + "\n"),
}


@pytest.mark.parametrize("case", READABLE)
def test_a_file_is_read_as_the_benchmark_says_in_the_comment_and_after_the_merge(hosted, case):
    to, suffix, content = READABLE[case]
    pull = place(hosted, to, suffix, content, name=case)
    assert hosted.state(pull) == "success", pull.comments[-1].body
    assert re.search(r"Exact match</td>\s*<td[^>]*>65\.0", read(pull.comments[-1].body)), pull.comments[-1].body
    pull.merge("squash")
    job = hosted.job("publish")
    assert job.status == 0, job.log
    stored = json.loads(hosted.repository.files("results")[f"{to}/v1/standings.json"])
    assert stored["tables"][0]["scores"]["exact_match"][case][0] == 13 / 20


def test_the_gold_column_does_not_stand_in_for_a_mapped_one_that_is_missing(hosted):
    rows = [item | {"answer": weight(item["id"])} for item in items_of("qa")]
    assert 'If "answer" is the output and not the gold' in hosted.refusal(place(hosted, "mapped", "csv", csv(rows)))


AMBIGUOUS = {
    "two outputs": ([row | {"response": "9 grams"} for row in ROWS], "--map answer=pred or --map answer=response"),
    "two ids": ([row | {"qid": 19 - row["id"]} for row in ROWS], "--map id=id or --map id=qid"),
    "the data file and a column": (
        [item | {"answer": weight(n), "mine": SAID[n]} for n, item in enumerate(items_of("qa"))],
        "--map answer=answer or --map answer=mine",
    ),
}


@pytest.mark.parametrize("to", ["b", "sealed"])
@pytest.mark.parametrize("case", AMBIGUOUS)
def test_an_ambiguous_file_is_refused(hosted, to, case):
    rows, fix = AMBIGUOUS[case]
    comment = hosted.refusal(place(hosted, to, "csv", csv(rows)))
    assert f"submissions/{to}/v1/own/predictions.csv" in comment and fix in comment, comment


def test_the_verdict_on_a_file_does_not_tell_whether_a_column_is_the_sealed_gold(hosted):
    def told(wrong):
        pull = place(
            hosted, "sealed", "csv", csv([row | {"mine": f"No {row['id']}"} for row in short_rows("qa", wrong)])
        )
        first = hosted.state(pull)
        hosted.judge(pull)
        return first, pull.status.state, re.sub(r"\b[0-9a-f]{7,}\b|\d{4}", "", pull.comments[-1].body)

    assert told(wrong=()) == told(wrong=range(20))
