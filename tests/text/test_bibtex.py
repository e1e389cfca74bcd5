import re

import pytest

from boards import HOSTILE
from proofboard.text.bibtex import bibtex


def test_an_entry_has_the_version_and_the_boards_maintainers():
    assert bibtex("reports@2026_q1", "R&D Reports", "Our board", 2026, "https://example.org/a_b/%C3%A9/") == (
        "@misc{reports-2026_q1,\n"
        "  author = {{Our board maintainers}},\n"
        "  title = {{R\\&D Reports (2026\\_q1)}},\n"
        "  howpublished = {Our board},\n"
        "  year = {2026},\n"
        "  url = {https://example.org/a_b/%C3%A9/},\n"
        "}\n"
    )


def test_what_is_not_known_is_left_out():
    assert re.findall(r"(\w+) = ", bibtex("b@v1", "Title", "Board")) == ["author", "title", "howpublished"]


@pytest.mark.parametrize("text", [*HOSTILE, "}, author = {Eve", "{", "100% $x^^5cinput #1", "a\x1b\n@misc{b,"])
def test_users_text_stays_in_its_field_and_runs_no_command(text):
    _, author, title, board, url, _ = bibtex("b@v1", text, text, None, f"https://example.org/{text}", text).splitlines()
    for line in (author.removesuffix("},"), title.removesuffix("},"), board.removesuffix(",")):
        plain = re.sub(r"\\text[a-z]+\{\}|\\[&%$#_]", "", line)
        assert re.fullmatch(r"  (author = \{|title = \{|howpublished = )\{[^\\{}&%$#_^~]*\}", plain)
    assert re.fullmatch(r"  url = \{[^\\{}^\s]+\},", url)
