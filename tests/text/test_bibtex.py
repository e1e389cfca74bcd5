import re

import pytest

from boards import HOSTILE
from proofboard.text.bibtex import bibtex


def test_an_entry_has_the_version_and_no_author():
    assert bibtex("reports@2026_q1", "R&D Reports", "Our board", 2026, "https://example.org/a_b/%C3%A9/") == (
        "@misc{reports-2026_q1,\n"
        "  title = {{R\\&D Reports, version 2026\\_q1}},\n"
        "  howpublished = {Our board},\n"
        "  year = {2026},\n"
        "  url = {https://example.org/a_b/%C3%A9/},\n"
        "  key = {reports-2026\\_q1},\n"
        "}\n"
    )


def test_what_is_not_known_is_left_out():
    assert re.findall(r"(\w+) = ", bibtex("b@v1", "Title", "Board")) == ["title", "howpublished", "key"]


@pytest.mark.parametrize("text", [*HOSTILE, "}, author = {Eve", "{", "100% $x^^5cinput #1", "a\x1b\n@misc{b,"])
def test_users_text_stays_in_its_field_and_runs_no_command(text):
    _, title, board, url, _, _ = bibtex("b@v1", text, text, url=f"https://example.org/{text}").splitlines()
    for line in (title.removesuffix("},"), board.removesuffix(",")):
        plain = re.sub(r"\\text[a-z]+\{\}|\\[&%$#_]", "", line)
        assert re.fullmatch(r"  (title = \{|howpublished = )\{[^\\{}&%$#_^~]*\}", plain)
    assert re.fullmatch(r"  url = \{[^\\{}^\s]+\},", url)
