import pytest

from proofboard.board.submission import read_submission
from proofboard.problems import InputError


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "entry").mkdir()
    (tmp_path / "entry" / "submission.yaml").write_bytes(text.encode(encoding))
    return read_submission(tmp_path / "entry")


def test_text_stays_text(tmp_path):
    found = read(tmp_path, "name: 1.10\r\nteam: No\r\nurl:\r\nopen_weights: Yes\r\ntags: {size: 007}\r\n", "utf-16")
    assert (found.name, found.team, found.url, found.open_weights) == ("1.10", "No", None, True)
    assert found.tags == {"size": "007"}


REFUSED = {
    "base_modle: x": ':3: base_modle: is not a known key. Did you mean "base_model"?',
    "knowledge_cutoff: 01/06/2025": "Write it as YYYY-MM-DD",
    "knowledge_cutoff: 2025": "Write it as YYYY-MM-DD",
    "cost_usd: 12,40": "a number like 12.40",
    "cost_usd: nan": "finite number",
    "url: javascript:alert(1)": "is not a web address",
    "url: javascript://example.org/%0Aalert(1)": "is not a web address",
    "description: We are #1": ':3: description: would end at the "#"',
    "withdrawn:true\nurl: https://example.org": ":3: this is not valid YAML",
    "name: again": ":1: name: is given again on line 3",
    "description: a: b": ":3: this is not valid YAML",
}


@pytest.mark.parametrize("line", REFUSED, ids=lambda line: line[:30])
def test_refusals_name_the_cause(tmp_path, line):
    with pytest.raises(InputError) as error:
        read(tmp_path, f"name: a\nteam: b\n{line}")
    assert REFUSED[line] in str(error.value)


def test_a_python_tag_runs_nothing(tmp_path):
    assert read(tmp_path, "name: !!python/name:os.system x\nteam: b").name == "x"


def test_a_bare_name_is_the_version_opened_last(board):
    board.claims(version="v9", opened="2026-01-01")
    board.claims(version="v10", opened="2025-01-01")
    board.claims(version="v11")
    assert board.standings()["version"] == "v9"


def test_a_bare_name_among_drafts_is_ambiguous(board):
    board.claims(version="v1")
    board.claims(version="v2")
    assert 'Name one: "b@v1", "b@v2"' in board.refusal("standings", "b")
