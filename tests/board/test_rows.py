import gzip
import json
import unicodedata

import pytest

from proofboard.board.rows import read_rows
from proofboard.problems import InputError, refuse
from proofboard.tasks.verdict import VerdictPrediction

ROWS = [
    {"id": "1", "label": "Supported", "evidence": ["café, 咖啡"]},
    {"id": "2", "label": "Refuted", "evidence": ["two\nlines"]},
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = 'id,label,evidence\n1,Supported,"café, 咖啡"\n2,Refuted,"two\nlines"\n'


def read(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    rows = read_rows(path, VerdictPrediction)
    refuse(rows.problems)
    return [row.model_dump(mode="json") for row in rows.by_id.values()]


def refusal(tmp_path, name, content):
    with pytest.raises(InputError) as error:
        read(tmp_path, name, content)
    return "\n".join(problem.describe(tmp_path) for problem in error.value.problems)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "blank lines": lambda text: "\n  \n" + text + "\n \n",
    "no last newline": str.rstrip,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "header case": lambda text: text.replace("label", "Label").replace("id,", "ID,"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "text"), [("p.jsonl", JSONL), ("p.csv", CSV)])
def test_however_it_was_saved(tmp_path, name, text, saved):
    assert read(tmp_path, name, SAVED[saved](text)) == ROWS


SHAPES = {
    "array in .jsonl": ("p.jsonl", json.dumps(ROWS)),
    "indented array": ("p.json", json.dumps(ROWS, indent=2)),
    "lines in .json": ("p.json", JSONL),
    "objects as jq prints them": ("p.jsonl", "\n".join(json.dumps(row, indent=2) for row in ROWS)),
    "gzip": ("p.CSV.gz", gzip.compress(CSV.encode())),
    "semicolons": ("p.csv", 'id;label;evidence\n1;Supported;café, 咖啡\n2;Refuted;"two\nlines"\n;;\n'),
    "tabs": ("p.tsv", 'id\tlabel\tevidence\n1\tSupported\tcafé, 咖啡\n2\tRefuted\t"two\nlines"\n'),
    "title": ("p.csv", "Results, by run,,\n,,\n" + CSV),
    "excel's sep line": ("p.csv", "sep=,\n" + CSV),
    "pandas lists": ("p.csv", ",id,label,evidence\n0,1,Supported,\"['café, 咖啡']\"\n1,2,Refuted,['two\\nlines']\n"),
    "no extension": ("predictions", JSONL),
    "numbers as ids": ("p.jsonl", JSONL.replace('"1"', "1").replace('"2"', "2.0")),
    "two files joined with their marks": ("p.jsonl", "".join("\ufeff" + line + "\n" for line in JSONL.splitlines())),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_its_shape(tmp_path, shape):
    assert read(tmp_path, *SHAPES[shape]) == ROWS


@pytest.mark.parametrize(
    "cell", ["""['a' "b's"]""", """['a'\n "b's"]""", """[np.str_('a'), np.str_("b's")]""", """('a', "b's")"""]
)
def test_lists_as_numpy_and_python_print_them(tmp_path, cell):
    text = 'id,label,evidence\n1,x,"{}"'.format(cell.replace('"', '""'))
    assert read(tmp_path, "p.csv", text)[0]["evidence"] == ["a", "b's"]


def test_leading_zeros_make_another_id(tmp_path):
    assert [row["id"] for row in read(tmp_path, "p.csv", "id,label\n7,a\n007,b\n")] == ["7", "007"]


def test_a_line_separator_inside_a_string_ends_no_line(tmp_path):
    assert read(tmp_path, "p.jsonl", '{"id": 1, "label": "a\u2028b"}')[0]["label"] == "a\u2028b"


def test_half_an_emoji_is_replaced(tmp_path):
    assert read(tmp_path, "p.jsonl", '{"id": 1, "label": "a\\ud83d"}')[0]["label"] == "a\ufffd"


def test_gold_beside_a_prediction_is_never_read_in_its_place(tmp_path):
    text = '{"id": 1, "label": "gold", "pred_label": "mine"}\n{"id": 2, "label": "gold"%s}'
    assert [row["label"] for row in read(tmp_path, "p.jsonl", text % ', "pred_label": null')] == ["mine", ""]
    assert refusal(tmp_path, "p.jsonl", text % "").startswith("p.jsonl:2: pred_label: is missing")


def test_evidence_as_averitec_and_fever_8_write_it(tmp_path):
    questions = [
        {"question": "Q1?", "answers": [{"answer": "A."}, {"answer": "B."}]},
        {"question": "Q2?", "answers": [{"answer": "No", "answer_type": "Boolean", "boolean_explanation": "Why."}]},
        {"question": "Q3?", "answers": []},
        {"question": "Q4?", "answer": "C.", "url": ["x"]},
    ]
    [row] = read(tmp_path, "p.json", json.dumps([{"claim_id": 0, "pred_label": "x", "evidence": questions}]))
    assert row["evidence"] == ["Q1? A.", "Q1? B.", "Q2? No. Why.", "Q3? No answer could be found.", "Q4? C."]
    [row] = read(tmp_path, "p.csv", 'id,evi,label\r\n0,"Q1?\t\t\r\nA.\t\t\r\n\r\nQ2?\t\t\r\nB.\t\t\r\n\r\n",x\r\n')
    assert row["evidence"] == ["Q1? A.", "Q2? B."]


def test_all_errors_come_in_one_run_with_their_lines(tmp_path):
    text = '{"id": 1, "label": "a"}\n{"id": 2,}\n\n{"id": 3, "label": ["a"]}\n{"id": 1, "label": "b"}\n7\n'
    lines = refusal(tmp_path, "p.jsonl", text).splitlines()
    assert [line.split(": ")[0] for line in lines] == ["p.jsonl:2", "p.jsonl:4", "p.jsonl:5", "p.jsonl:6"]
    assert "label: expected text" in lines[1]
    assert "is on line 1 and again on line 5" in lines[2]


REFUSED = {
    "line in an array": ("p.json", '[\n{"id": 1, "label": "a"},\n\n{"id": 2}\n]', "p.json:4: label: is missing"),
    "syntax in an array": ("p.json", '[\n{"id": 1,\n"label": a}]', "p.json:3: this is not valid JSON"),
    "cut-off array": ("p.json", '[{"id": 1, "label": "a"},', "not closed"),
    "two arrays": ("p.json", '[{"id": 1, "label": "a"}]\n[{"id": 2, "label": "a"}]', "more after the JSON array"),
    "line after a long cell": ("p.csv", 'Title\nid,label\n1,"a\nb"\n2,a,b\n', "p.csv:5: the row has 3 cells"),
    "open quote": ("p.csv", 'id,label\n1,"a\n2,b\n', "p.csv:2: this is not valid CSV"),
    "no header": ("p.csv", "1,a\n2,b\n", "found no header row"),
    "column twice": ("p.csv", "id,label,Label\n1,a,b\n", 'names "label" twice'),
    "key twice": ("p.jsonl", '{"id": 1, "label": "a", "label": "b"}', '"label" is given twice'),
    "wrong column": ("p.csv", "id,verdict\n1,a\n", 'The file has "id", "verdict"'),
    "code page": ("p.csv", "id,label\n1,café\n".encode("cp1252"), "p.csv:2: is not UTF-8 or UTF-16 text"),
    "powershell list": ("p.csv", "id,label,evidence\n1,a,System.Object[]", "Use ConvertTo-Json"),
    "pandas columns": ("p.json", '{"id": {"0": 1}, "label": {"0": "a"}}', 'orient="records"'),
    "empty": ("p.csv", "", "holds no rows"),
    "code fence": ("p.jsonl", f"```json\n{JSONL}```", "Markdown code fence"),
    "workbook": ("p.xlsx", b"PK\x03\x04\xff", "Excel workbook"),
    "cut-off gzip": ("p.csv.gz", gzip.compress(CSV.encode())[:-9], "not a whole gzip file"),
    "gzip by another name": ("p.csv", gzip.compress(CSV.encode()), "end its name with .gz"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause(tmp_path, case):
    name, content, expected = REFUSED[case]
    assert expected in refusal(tmp_path, name, content)


def test_an_array_on_one_line_may_be_longer_than_a_row(tmp_path):
    rows = [{"id": str(n), "label": "a" * 900_000, "evidence": []} for n in range(20)]
    assert read(tmp_path, "p.json", json.dumps(rows)) == rows
