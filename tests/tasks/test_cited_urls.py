"""Finding the URLs in an answer, and the command that lists and checks them."""

import json
import re
from pathlib import Path

import pytest

from boards import run, write_rows
from proofboard import find_links
from studies.loopback_web import reply

A, B = "https://a.test/x", "https://b.test/y"
TITLES = ["Bose–Einstein_condensate", "Jean‑Luc", "卡尔·马克思", "Workers'_Party", "¿Qué", "a..b", "Wham!_(band)"]
TITLES += ["wiki/2020年", "wiki/C语言", "wiki/2020년", "ai芯片-发展/1", "2024年报.pdf", "s?q=5G技术", "서울"]
RUN_ON = [f"{A}.html", f"{A}/12345", f"{A}?id=7", f"{A}_(b)", "https://a.test:8080", "https://en.a.test/wiki/Seoul"]


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        (f"See {A}. Or {B}, or ({A})!", [A, B]),
        (f"{A}_(standard) - Matter", [f"{A}_(standard)"]),
        (f"(see {A}_(standard)).", [f"{A}_(standard)"]),
        (f"([1]({A}_(a_(b))), [2]({B} 'Title'))[3]", [f"{A}_(a_(b))", B]),
        (f"[a](<{A} y>) [b]({B}.) ![c]({A}\\_z?a=1&amp;b=2)", [f"{A} y", f"{B}.", f"{A}_z?a=1&b=2"]),
        (f"[https://a.test/sho…]({A}) [{B}]({B})", [A, B]),
        (f"[1]: {A}\n\n    {B}", [A, B]),
        (f"<{A}> <a href=\"{B}\">b</a> '{A}'", [A, B]),
        (f"**{A}** _{B}_ `{A}/__init__.py` {B}_", [A, B, f"{A}/__init__.py", f"{B}_"]),
        (f"|{A}|{B}|\n{A}?f=a|b", [A, B, f"{A}?f=a|b"]),
        (f"{A}[1] {B}[2][3]. {A}?a[0]=1", [A, B, f"{A}?a[0]=1"]),
        (f"{A},{B};{A}", [A, B]),
        (f"https://archive.test/web/2020/{A}", [f"https://archive.test/web/2020/{A}"]),
        (f"{A}/Athena's_1–2,_b {B}/Athena’s ‘{A}’", [f"{A}/Athena's_1–2,_b", f"{B}/Athena’s", A]),
        (f"见{A}/道德經_(王弼本)，以及（{B}）。", [f"{A}/道德經_(王弼本)", B]),
        *((f"{A}/中产阶级{mark}其他", [f"{A}/中产阶级"]) for mark in "，。；：！？、）】》」”…\u3000"),
        (f"[书]({A}/道德经（上）)", [f"{A}/道德经（上）"]),
        (f"访问https://a.test获取，{B}.html上有", ["https://a.test", f"{B}.html"]),
        ("https://例子.中国/a https://my中文.test", ["https://例子.中国/a", "https://my中文.test"]),
        (f"{A}#one {A}#two HTTPS://A.TEST/x {A}/中 {A}/%E4%B8%AD https://a.test/X", [A, f"{A}/中", "https://a.test/X"]),
        ("http://[::1]:80/a http://my_blog.a.test/", ["http://[::1]:80/a", "http://my_blog.a.test/"]),
        *((f"See {A}/{title}, then", [f"{A}/{title}"]) for title in TITLES),
        *((f"See {a}{A}_Inc.{b}.", [f"{A}_Inc."]) for a, b in ("<>", "``", '""', "''", "“”", "«»", "「」")),
        (f"<{A}/Yahoo!> <{A}/Who?_(a> `{B}/道德经（上）`", [f"{A}/Yahoo!", f"{A}/Who?_(a", f"{B}/道德经（上）"]),
        *((f"{url}{word} 1", [url]) for word in ("에서", "を参照", "上有", "ครับ") for url in RUN_ON),
        (f"见{A}和{B}。", [A, B]),
        (f"_Source: {A}_ and __see {B}.__ _https://a.test_", [A, B, "https://a.test"]),
        (f"_Source:_ {A}_ my_name {B}_ _see {A}/a_b, {B}_.", [f"{A}_", f"{B}_", f"{A}/a_b", B]),
        (f"['{A}','{B}/Athena's'] ['see {A}','{B}']", [A, f"{B}/Athena's", B]),
        (f'["{A}","{B}"] "{A}," **{B}**was {A}\\nNext', [A, B]),
        (f"{A}، {B}। {A}¹ {B}✅ \\url{{{A}}} {B}[1,2] {A}[b]({B})", [A, B]),
        ("www.a.test a@b.test ftp://a.test [x](javascript:alert(1)) https://... http:// [a](http://)", []),
    ],
)
def test_urls_are_found_whole_and_clean(text, urls):
    assert find_links(text) == urls


def listed(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_real_reports_give_clean_urls_and_none_is_requested(web, drbench_data):
    urls = []
    for name in ("claude-3-7-sonnet-latest", "odr_claude4-sonnet", "odr_gpt-4.1"):
        path = drbench_data / f"{name}.jsonl"
        rows = listed(run("links", path, "--list"))
        articles = {str(row["id"]): row["article"] for row in map(json.loads, path.read_bytes().splitlines())}
        assert {row["id"] for row in rows} == articles.keys()
        for row in rows:
            assert re.search(re.escape(row["url"]) + r"(\s|[#)]|$)", articles[row["id"]], re.IGNORECASE), row
        urls += [row["url"] for row in rows]
    assert len(urls) > 6000
    assert [url for url in urls if url.count("(") != url.count(")") or re.search(r"[\[\]，。）#]|[.,]$", url)] == []
    for ending in ("/Matter_(standard)", "/YOLO_(film)", "/道德經_(王弼本)", "/中产阶级"):
        assert any(url.endswith(ending) for url in urls), ending
    assert (web.attempts, web.lookups) == ([], [])


def test_links_needs_no_board_and_asks_once_for_each_url(web, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"id": 1, "answer": f"{web.site}/200 {web.site}/404"}, {"id": 2, "answer": f"{web.site}/200#a"}]
    outcome = run("links", write_rows(tmp_path / "answers.jsonl", rows))
    found = sorted((row["id"], row["state"]) for row in listed(outcome))
    assert (outcome.status, found) == (0, [("1", "hallucinated"), ("1", "live"), ("2", "live")])
    assert len(web.asked("/200")) == 1

    web.pages["/cdx/search/cdx"] = reply(429)
    outcome = run("links", "answers.jsonl")
    assert (outcome.status, listed(outcome)[-1]["state"]) == (3, None)
    outcome = run("links", "answers.jsonl", "--max-urls", 1)
    assert (outcome.status, outcome.out) == (1, "")
    assert "answers.jsonl:1: cites more than 1" in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["answers.jsonl"]


def test_a_listed_url_stays_text(tmp_path):
    url = f"{A}/\x9b2J\u202e"
    outcome = run("links", write_rows(tmp_path / "a.jsonl", [{"id": "##[error]", "answer": f"[a]({url})"}]), "--list")
    assert listed(outcome) == [{"id": "##[error]", "url": url}]
    assert outcome.out.strip().isprintable() and "##[" not in outcome.out


def test_the_manuals_agent_corrects_its_citations(web):
    manual = (Path(__file__).parents[2] / "docs/teams/checking-urls.md").read_text("utf-8")
    drafts, prompts = [f"{web.site}/404", f"{web.site}/200"], []
    names = {"question": "Why?", "ask_model": lambda prompt: prompts.append(prompt) or drafts.pop(0)}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], names)
    assert names["answer"] == f"{web.site}/200"
    assert f'"url": "{web.site}/404", "state": "hallucinated"' in prompts[1]
