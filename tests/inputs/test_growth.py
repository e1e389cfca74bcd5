"""Repetitive input, so long that work which grows with its square could not end within the cap on CPU time."""

import pytest

from boards import write_rows
from inputs.capped import capped
from proofboard import find_links
from proofboard.board.benchmark import Benchmark
from proofboard.board.rows import read_rows
from proofboard.files.fields import as_list, as_text
from proofboard.files.mapping import columns_of
from proofboard.files.names import slug
from proofboard.observers.chat.replies import Grade, parse
from proofboard.observers.lexical.answer import judge_answer
from proofboard.observers.lexical.criterion import judge_criterion
from proofboard.observers.lexical.relevance import judge_relevance
from proofboard.observers.lexical.words import read_terms
from proofboard.observers.pdf import Region
from proofboard.tasks.attribution.citations import citations_of
from proofboard.tasks.attribution.rows import AttributionPrediction
from proofboard.tasks.verdict import VerdictPrediction

MB = 1_000_000
ACCENTS = "\u0301\u0316"
REGION = Region(text="Lyon has 120 staff.", page_has_text=True, area_share=0.1, text_share=0.1)


def cited(answer):
    return [citation.place for citation in citations_of(AttributionPrediction(id="1", answer=answer))]


CASES = {
    "accents out of order": (lambda: len(as_text("q" + ACCENTS * 500_000)), 1_000_001),
    "half-width accents": (lambda: slug("a" + "\uff9e\u0301" * 500_000), "a"),
    "space after a bracket": (lambda: len(as_list("[" + " " * MB + "x")), 1),
    "numbers after a bracket": (lambda: len(as_list("[" + "1, " * MB + "x")), 1),
    "escaped quotes in a list": (lambda: len(as_list("('" + "\\'" * 500_000)), 1),
    "space between texts": (lambda: len(as_list("('a'" + " " * MB + "x")), 1),
    "open tags": (lambda: cited("<bbox " * 10_000 + "a" * 4 * MB), [None]),
    "attributes": (lambda: cited("<bbox" + " x1=" * 100_000), [None]),
    "space in a tag": (lambda: cited("<bbox x1" + " " * MB + "y"), [None]),
    "space in a closing tag": (lambda: cited("</bbox" + " " * MB + "y"), []),
    "joining words before a tag": (lambda: cited("and " * 250_000 + "<bbox>"), [None]),
    "schemes": (lambda: find_links("http:// " * 10_000 + "-" * 4 * MB), []),
    "open links": (lambda: find_links("](http://a.b/( " * 2_000 + "(" * 4 * MB), ["http://a.b/"]),
    "brackets in a URL": (lambda: find_links("http://a.b/" + "[" * MB), ["http://a.b/"]),
    "labels in a host": (lambda: len(find_links("http://" + "a." * MB)), 1),
    "fences": (lambda: parse("```" * MB + "x", Grade, ""), "the reply was not the JSON"),
    "brackets in a reply": (lambda: parse("[" * MB, Grade, ""), "the reply was not the JSON"),
    "keys in a reply": (lambda: parse("{" + '"a": 1, ' * 200_000 + '"a": 1}', Grade, ""), "the reply was not the JSON"),
    "steps in a path": (lambda: columns_of("a." * MB)[-1], "a"),
    "terms: accents": (lambda: len(read_terms("q" + ACCENTS * 250_000)), 1),
    "terms: spaces": (lambda: len(read_terms("a" + " \t" * MB + "b")), 2),
    "terms: digits": (lambda: {term.kind for term in read_terms("1" * 150_000)}, {"number"}),
    "a long answer": (lambda: judge_answer("How many?", "120", "120 " * MB)[0], 0),
    "a long answer to a criterion": (lambda: judge_criterion("How many?", "", "It has 120.", "120 " * (MB // 4))[0], 0),
    "a long statement": (lambda: judge_relevance("How many staff has Lyon?", "120 " * MB, REGION)[0], 0),
}


@pytest.mark.parametrize("case", CASES)
def test_text(case):
    work, expected = CASES[case]
    found = capped(work)
    assert found.startswith(expected) if isinstance(expected, str) else found == expected


ROW = '{"id": 1, "label": "a"}'
FILES = {
    "space before rows": ("p.json", lambda: " \n" * MB + ROW),
    "space inside an array": ("p.json", lambda: f"[{ROW}" + " \n" * MB + "]"),
    "a key again and again": ("p.jsonl", lambda: ROW[:-1] + ', "x": 1' * 200_000 + "}"),
    "columns": ("p.csv", lambda: "id,label" + "".join(f",c{n}" for n in range(100_000)) + "\n1,a"),
    "lines in a cell": ("p.csv", lambda: 'id,label\n1,"' + "aaaaaaaa\n" * 300_000 + '"'),
}


@pytest.mark.parametrize("case", FILES)
def test_files(tmp_path, case):
    name, content = FILES[case]
    (tmp_path / name).write_text(content())
    assert capped(lambda: list(read_rows(tmp_path / name, VerdictPrediction).by_id)) == ["1"]


def test_every_document_is_misnamed(tmp_path):
    names = [f"annual-report-{n}" for n in range(1_000)]
    write_rows(tmp_path / "items.jsonl", [{"id": name, "question": "Q?", "documents": [name]} for name in names])
    write_rows(tmp_path / "documents.jsonl", [{"name": f"{name}.pdf", "sha256": "0" * 64, "size": 1} for name in names])
    (tmp_path / "benchmark.yaml").write_text("{format: 1, title: T, task: attribution, documents: documents.jsonl}")
    errors = capped(lambda: Benchmark.read(tmp_path)).splitlines()
    assert len(errors) == 1
    assert 'Did you mean "annual-report-0.pdf"? This fault occurs 1,000 times' in errors[0]
