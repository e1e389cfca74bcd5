"""Input past each limit of docs/reference/files.md and other pages is refused, within a cap on memory and CPU time."""

import gzip
import json
import re
import time

import pytest

from inputs.capped import capped
from proofboard.board.documents.manifest import read_manifest
from proofboard.board.rows import read_rows
from proofboard.board.submission import read_submission
from proofboard.files.mapping import follow, paths_in
from proofboard.observers.links import wire
from proofboard.observers.links.target import RefusedUrlError, Target
from proofboard.problems import Fault, refuse
from proofboard.tasks.attribution.rows import AttributionPrediction
from proofboard.tasks.citations.urls import find_urls
from proofboard.tasks.verdict import VerdictPrediction

pytestmark = pytest.mark.slow

MB = 1_000_000
ROW = '{"id": 1, "label": "a", "evidence": %s}\n'
HEADER = "id\tlabel\tevidence\n"


def gzipped(*parts):
    """Each part is a text and how often it occurs. Joined members make gigabytes at no cost."""
    return b"".join(gzip.compress(text.encode(), 1) * times for text, times in parts)


def numbered(form, count):
    return "".join(form.replace("@", str(n)) for n in range(count))


def read(path, content, model=VerdictPrediction, **caps):
    def work():
        path.write_bytes(data.encode() if isinstance(data := content(), str) else data)
        rows = read_rows(path, model)
        refuse(rows.problems)
        return f"{len(rows.by_id)} rows"

    return capped(work, **caps)


LONG, DEEP = "longer than 5,000,000 characters", "nested more than 50"
MANY_ANSWERS = json.dumps([{"question": "q" * 2_000, "answers": [1] * 2_000}])
PAST = {
    "20 GB in gzip": ("p.jsonl.gz", lambda: gzipped((" " * MB, 20_000)), "more than 200,000,000 bytes"),
    "one endless line": ("p.jsonl.gz", lambda: gzipped(("x" * MB, 60)), LONG),
    "one endless row": ("p.jsonl.gz", lambda: gzipped(('{"id": [', 1), ("[]," * MB, 20)), LONG),
    "one endless element": ("p.json.gz", lambda: gzipped(('[{"id": [', 1), ("1," * MB, 30)), LONG),
    "one endless text": ("p.json.gz", lambda: gzipped(('[{"id": "', 1), ("a" * MB, 20)), LONG),
    "an element just too long": ("p.json", lambda: '[{"id": "%s"}]' % ("a" * 5 * MB), LONG),
    "a line just too long": ("p.jsonl", lambda: '{"id": "%s"}' % ("a" * 5 * MB), LONG),
    "a cell just too long": ("p.tsv", lambda: HEADER + "1\t" + "a" * 5 * MB, LONG),
    "endless cells": ("p.csv.gz", lambda: gzipped(("id,label\n", 1), ("," * MB, 80)), LONG),
    "endless cells of two lines": (
        "p.csv.gz",
        lambda: gzipped(("id,label\n", 1), (f'"\n"{"," * 997}' * 1000, 80)),
        LONG,
    ),
    "rows": ("p.csv", lambda: "id\n" + "1\n" * 500_001, "more than 500,000 rows"),
    "lines": ("p.csv.gz", lambda: gzipped(("id\n", 1), ("\n" * MB, 50)), "more than 10,000,000 lines"),
    "values": ("p.jsonl.gz", lambda: gzipped((ROW % f"[{'0,' * MB}0]", 50)), "more than 5,000,000 values"),
    "a list": ("p.jsonl", lambda: ROW % f"[{'0,' * 100_000}0]", "more than 100,000 elements"),
    "a list as Python prints it": ("p.tsv", lambda: f"{HEADER}1\ta\t['a',{'1,' * 2 * MB}]", "more than 300,000"),
    "lists in cells": ("p.tsv", lambda: HEADER + numbered("@\ta\t[" + '"a",' * 99_999 + "1]\n", 21), "2,000,000 elem"),
    "a question for each answer": (
        "p.jsonl",
        lambda: ROW % json.dumps([{"question": "q" * MB, "answers": [1] * 50_000}]),
        LONG,
    ),
    "the same in each row": (
        "p.tsv",
        lambda: HEADER + numbered(f"@\ta\t{MANY_ANSWERS}\n", 500),
        "or 200,000,000 characters",
    ),
    "nesting": ("p.jsonl", lambda: ROW % ("[" * 50 + "]" * 50), DEEP),
    "nesting past the parser's": ("p.json", lambda: "[" * MB, DEEP),
    "nesting in a cell": ("p.tsv", lambda: f"{HEADER}1\ta\t{'[' * 100_000}", "cannot be read as one"),
    "code in a cell": ("p.tsv", lambda: f"{HEADER}1\ta\t['a', f'{'{a}' * MB}']", "cannot be read as one"),
    "an endless number": ("p.jsonl", lambda: ROW % ("9" * 4 * MB), "a number is too long"),
    "bad lines": ("p.jsonl", lambda: "x\n" * MB, "occurs 1,000 or more times"),
    "a title of 21 lines": ("p.csv", lambda: "Title\n" * 21 + "id,label\n1,a", "found no header row"),
}


@pytest.mark.parametrize("case", PAST)
def test_rows_past_a_limit(tmp_path, case):
    name, content, cause = PAST[case]
    assert cause in read(tmp_path / name, content)


WITHIN = {
    "a row": ("p.jsonl", lambda: '{"id": 1, "label": "%s"}' % ("a" * (5 * MB - 22))),
    "a table's row": ("p.csv", lambda: "id,label\n1," + "a" * (5 * MB - 2)),
    "a list": ("p.jsonl", lambda: ROW % f"[{'0,' * 99_999}0]"),
    "a list as Python prints it": ("p.tsv", lambda: f"{HEADER}1\ta\t[" + "'a', " * 99_999 + "]"),
    "nesting": ("p.jsonl", lambda: '{"id": 1, "label": "a", "y": [], "x": %s}' % ("[" * 49 + "]" * 49)),
    "a title of 20 lines": ("p.csv", lambda: "Title\n" * 20 + "id,label\n1,a"),
}


@pytest.mark.parametrize("case", WITHIN)
def test_rows_just_within_a_limit(tmp_path, case):
    name, content = WITHIN[case]
    assert read(tmp_path / name, content) == "1 rows"


def test_one_row_lists_no_more_errors_than_a_file(tmp_path):
    row = json.dumps({"id": 1, "answer": "a", "citations": [{}] * 20_000})
    assert read(tmp_path / "p.jsonl", lambda: row, AttributionPrediction).endswith("occurs 1,000 or more times.")


def test_nor_does_a_manifest(tmp_path):
    (tmp_path / "documents.jsonl").write_text("{}\n" * 5_000)
    told = capped(lambda: read_manifest(tmp_path / "documents.jsonl"))
    assert sum(map(int, re.findall(r"occurs (\d+) or more times", told))) == 1_000


ALIASES = "a0: &a0 {a: x}\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
MERGES = "a0: &a0 {a: x}\n" + "".join(f"a{n}: &a{n} {{<<: [{f'*a{n - 1}, ' * 9}]}}\n" for n in range(1, 12))
SETTINGS_PAST = {
    "bytes": ("#" * 200_001, "more than 200,000 bytes"),
    "aliases": (ALIASES, "more than 10,000 values once aliases are expanded"),
    "merges": (MERGES, "more than 10,000 values once aliases are expanded"),
    "an alias of itself": ("tags: &a {x: *a}", DEEP),
    "a merge of itself": ("tags: &a {<<: *a}", DEEP),
    "brackets": ("tags: " + "[" * 100_000, DEEP),
    "many values inside many brackets": ("tags: " + "[" * 300 + "a," * 90_000 + "]" * 300, DEEP),
    "an escape": ('url: "\\UFFFFFFFF"', "is too large"),
    "a number": ("cost_usd: " + "9" * 100_000, "should be a finite number"),
    "a description": ("description: " + "a" * 2_001, "at most 2000"),
    "a name": ("base_model: " + "a" * 101, "at most 100"),
    "tags": (f"tags: {{{numbered('t@: a, ', 31)}}}", "at most 30"),
}


@pytest.mark.parametrize("case", SETTINGS_PAST)
def test_settings_past_a_limit(tmp_path, case):
    text, cause = SETTINGS_PAST[case]
    (tmp_path / "entry").mkdir()
    (tmp_path / "entry" / "submission.yaml").write_text(f"name: a\nteam: b\n{text}")
    assert cause in capped(lambda: read_submission(tmp_path / "entry"))


def test_a_folders_name_past_the_limit(tmp_path):
    assert "Use up to 64 ASCII letters" in capped(lambda: read_submission(tmp_path / ("a" * 65)))
    assert "submission.yaml: is missing" in capped(lambda: read_submission(tmp_path / ("a" * 64)))


def test_a_path_into_a_cell_ends_at_the_limit_of_nesting():
    row = {"a": "[" * 800 + "]" * 800}
    assert list(paths_in(row)) == ["a"]
    with pytest.raises(Fault, match=DEEP):
        follow(row, "a.b")


def test_urls_past_those_of_an_answer_are_not_read():
    answer = numbered("http://a.example/@ ", 200) + "http://" * 10 * MB
    assert capped(lambda: find_urls(answer, 200)) == [f"http://a.example/{n}" for n in range(200)]


def test_a_url_past_the_limit():
    assert Target.of("http://a.example/".ljust(2_000, "a")).host == "a.example"
    with pytest.raises(RefusedUrlError, match="longer than 2,000"):
        Target.of("http://a.example/".ljust(2_001, "a"))


class Endless:
    """A socket whose other end never stops."""

    def __init__(self, start, unit):
        self.waiting, self.unit = start, unit

    def recv(self, size):
        self.waiting += self.unit * (size // len(self.unit) + 1) * (len(self.waiting) < size)
        data, self.waiting = self.waiting[:size], self.waiting[size:]
        return data

    def settimeout(self, seconds): ...

    def sendall(self, data): ...


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        (b"HTTP/1.1 200 OK\r\nX: ", b"x"),
        (b"HTTP/1.1 200 OK\r\n", b"X: y\r\n"),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        (b"HTTP/1.1 200 OK\r\n\r\n", b"body"),
        (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", b"1\r\na\r\n"),
    ],
)
def test_an_endless_http_reply_is_dropped(start, unit):
    def work():
        try:
            wire.exchange(Endless(start, unit), "GET", Target.of("http://a.example"), time.monotonic() + 600, 100_000)
        except ConnectionError as error:
            return str(error)

    assert capped(work) in ("too long", "not HTTP")
