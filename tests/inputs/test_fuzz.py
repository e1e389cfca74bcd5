"""Any input is read, or refused in our own words; and what an independent writer wrote comes back as it was."""

import csv
import io
import json
import time
import unicodedata
from contextlib import suppress
from datetime import date
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from boards import tag
from proofboard import find_links
from proofboard.board.benchmark import Item
from proofboard.board.rows import read_rows
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.files.fields import as_list
from proofboard.files.mapping import follow, occurs, paths_in
from proofboard.files.yaml_file import YamlFile
from proofboard.observers.chat.replies import Decision, Evidence, Grade, content_of, parse
from proofboard.observers.lexical.quantities import read_quantities
from proofboard.observers.links import wire
from proofboard.observers.links.target import RefusedUrlError, Target
from proofboard.problems import Fault, InputError, ServiceError
from proofboard.reviews.reviewer import Comparison, Question, VisualComparison
from proofboard.tasks.attribution.citations import citations_of, with_numbers, with_places
from proofboard.tasks.attribution.rows import AttributionGold, AttributionPrediction
from proofboard.tasks.citations.urls import page_of
from proofboard.tasks.rubric import RubricGold
from proofboard.tasks.verdict import VerdictPrediction

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def made_of(*tokens, start=("",)):
    """A parser's own tokens reach its branches, which random characters do not."""
    body = st.lists(st.sampled_from([*tokens, *" \n\0a1é中\u0301\ufeff"]), max_size=12)
    return st.builds(lambda first, rest: first + "".join(rest), st.sampled_from(start), body)


KEYS = ["id", "ID", "label", "evidence", "question", "answer", "answers", "text", "citations", "page", "box", "tags"]
KEYS += ["criteria", "weight", "published", "choices", "message", "content", "reasoning", "score"]
CELLS = made_of(*"[](){}'\"\\,:-.#f", "'a'", '"b"', "np.str_(", "nan", "1e999", "\t\t\n", start=("", "[", "['a'", "{"))
SCALARS = st.sampled_from([None, True, 0, -1, 10**400, 1.5, float("nan"), float("inf"), "\ud83d", ""]) | CELLS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner), max_leaves=4
)
TEXTS = st.text("ab'\"\\,;|[]{}\n\t#é中😀 ", min_size=1, max_size=8).filter(lambda text: text == text.strip())
JSON = (*'{}[]",:\\', '"id"', "null", "NaN", '{"id": 1, "label": "a"}', '"evidence": ', "\\ud83d")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def assert_plain(problems):
    assert problems
    assert all(problem.fix and problem.describe().isprintable() for problem in problems)


def assert_read_or_refused(path, model):
    try:
        rows = read_rows(path, model)
    except InputError as error:
        assert_plain(error.problems)
    else:
        if rows.problems or not rows.by_id:
            assert_plain(rows.problems)
        for row in rows.by_id.values():
            assert model.model_validate_json(row.model_dump_json()).id == row.id


@seeded
@given(
    st.sampled_from(["p.jsonl", "p.csv", "p", "p.json.gz"]),
    made_of(*JSON, *";\t|\r", start=("", "[", "{\n", "id,label,evidence\n", 'id;label\n1;"')),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
)
def test_any_file_of_rows(folder, name, text, encoding):
    (folder / name).write_bytes(text.encode(encoding))
    assert_read_or_refused(folder / name, VerdictPrediction)


@seeded
@given(VALUES)
def test_any_value_in_any_field(folder, value):
    for model, row, fields in [
        (VerdictPrediction, {"label": "a"}, ["id", "label", "evidence"]),
        (AttributionPrediction, {"answer": "a"}, ["citations"]),
        (AttributionGold, {"answer": "a"}, ["evidence"]),
        (RubricGold, {}, ["criteria"]),
        (Item, {"question": "a"}, ["tags", "published", "documents"]),
    ]:
        (folder / "p.jsonl").write_text("\n".join(json.dumps({"id": name, **row, name: value}) for name in fields))
        assert_read_or_refused(folder / "p.jsonl", model)


@seeded
@given(st.lists(TEXTS, max_size=3), st.sampled_from([json.dumps, repr, lambda texts: str(np.array(texts))]))
def test_a_list_in_a_cell_comes_back(folder, texts, write):
    table = io.StringIO()
    csv.writer(table).writerows([["id", "label", "evidence"], [1, "a", write(texts)]])
    (folder / "p.csv").write_text(table.getvalue(), encoding="utf-8", newline="")
    assert list(read_rows(folder / "p.csv", VerdictPrediction).by_id["1"].evidence) == texts


@seeded
@given(CELLS | VALUES, made_of(*".[]²", "[]", "[0]", "text", start=("a", "a[]", "a.")))
@example("[citation needed] A bridge", "a.b")
@example('{"a"' + '-{"b":' * 2_000, "a.b")
def test_any_path_into_any_cell(value, path):
    row = {"a": value}
    assert next(paths_in(row)) == "a"
    try:
        follow(row, path)
    except Fault as fault:
        assert occurs(row, path)
        assert_plain([fault.at(None)])
    with suppress(Fault):
        assert isinstance(as_list(value), list)


YAML = (*"[]{},\"'#|>!%\t\\:", ": ", "- ", "? ", "&a ", "*a ", "<<: ", "---\n", "...\n", "\\U", "FFFFFFFF", "\u2028")


@seeded
@given(made_of(*YAML, start=("", "name: ", 'team: b\nname: "', "name: a\nteam: b\ntags:\n ", "judges: [{kind: ")))
def test_any_yaml(folder, text):
    (folder / "s.yaml").write_text(text, encoding="utf-8")
    for model in (Submission, BenchmarkSettings):
        try:
            assert YamlFile.read(folder / "s.yaml").parse(model).name
        except InputError as error:
            assert_plain(error.problems)


@seeded
@given(st.dictionaries(TEXTS, TEXTS | st.sampled_from(["No", "1.10", "null", "~", "<<", "a #1", "!x"]), min_size=1))
def test_yaml_that_pyyaml_wrote_comes_back(folder, values):
    (folder / "s.yaml").write_text(yaml.safe_dump(values), encoding="utf-8")
    assert YamlFile.read(folder / "s.yaml").values == values


@seeded
@given(made_of(*'<>/="\\,', "<bbox", "</bbox>", " page=", " x1=", "1e999", "9" * 5_000, tag([1, 2, 3, 4]), "and"))
def test_any_tags(answer):
    prediction = AttributionPrediction(id="1", answer=answer)
    places = [citation.place for citation in citations_of(prediction)]
    assert [citation.place for citation in citations_of(with_places(prediction, lambda place: place))] == places
    assert all(f"[{n + 1}]" in with_numbers(prediction.answer) for n in range(len(places)))


@seeded
@given(made_of(*"<>/=\"'"), st.lists(st.integers(0, 1000), min_size=4, max_size=4), st.integers(1, 99))
def test_a_tag_is_found_in_any_text(text, box, page):
    [citation] = citations_of(AttributionPrediction(id="1", answer=text + tag(box, page) + text))
    assert (citation.place.page, list(citation.place.box)) == (page, box)


URL = (*"./()[]<>-_@:?#%\\|’,!;\"'*ß", "http://", "](", "&amp;", "&#0;", "[1]", "..", "%2e", "xn--", "[::1]", "\ud800")


@seeded
@given(made_of(*URL, start=("http://", "HTTPS://a.example", "[a](http://a.example/", "| http://a.example/")))
def test_any_url(text):
    """Nothing is requested."""
    for url in [*find_links(text), text]:
        assert page_of(url) == page_of(url + "#part") or page_of(url) == url
        with suppress(RefusedUrlError):
            target = Target.of(url)
            assert target.url.isascii() and target.url.isprintable() and " " not in target.url
            assert urlsplit(target.url).hostname == target.host


HTTP = ("\r\n", "\r\n\r\n", "HTTP/1.1 100 A\r\n\r\n", "Location: ", "Content-Length: ", "Transfer-Encoding: chunked")


@seeded
@given(
    made_of(*HTTP, *":-0", start=("", "HTTP/1.1 200 OK\r\n", "HTTP/1.0 302\r\n", "HTTP/1.1 101 A\r\n")), st.booleans()
)
def test_any_http_reply(text, wants_body):
    sent = io.BytesIO(text.encode("gb18030") + b"\r\n\r\n")
    channel = SimpleNamespace(recv=sent.read, sendall=len, settimeout=float)
    with suppress(ConnectionError):
        reply = wire.exchange(channel, "GET", Target.of("http://a.example"), time.monotonic() + 600, 100 * wants_body)
        assert f" {reply.status}" in text


@seeded
@given(made_of(*JSON, "```", "<think>", "</think>", start=("", '{"score": 3, "reasoning": "')), VALUES)
def test_any_reply_of_a_model(text, value):
    filled = [{"reasoning": value, "score": 3}, {"reasoning": "", "score": value}, {"evidence": value}]
    filled += [{"reasoning": "", "met": value}, {"reasoning": "", "better": value}, {"question": value}]
    messages = [value, {"content": value}, {"content": text}, *({"content": json.dumps(each)} for each in filled)]
    for reply in [{"choices": value}, *({"choices": [{"message": message}]} for message in messages)]:
        for form in (Grade, Decision, Evidence, Comparison, VisualComparison, Question, None):
            with suppress(ServiceError):
                observation = parse(content_of(reply), form, "")
                assert 0 <= observation.score <= 5
                assert all(unicodedata.category(c) != "Cs" for c in observation.reason + "".join(observation.texts))


@seeded
@given(st.integers(0, 10**15), st.dates(date(1500, 1, 1), date(2099, 12, 31)))
def test_the_lexical_judge_reads_any_number_and_date(number, day):
    for text in (f"{number}", f"{number:,}", f"{number}.00"):
        assert [each.value for each in read_quantities(text, 0)[0]] == [str(number)]
    parts = [str(day.year), f"{day:%B}".lower(), str(day.day)]
    for text in (day.isoformat(), f"{day:%d %b %Y}", f"{day:%B %d, %Y}", f"{day.year}年{day.month}月{day.day}日"):
        assert [each.value for each in read_quantities(text.lower(), 0)[0]] == parts
