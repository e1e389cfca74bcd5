"""What each page opens with, and the sentences and commands that must be true on it."""

import html
import os
import re
import shlex
import shutil

import pytest

from boards import Board, box_of, claim_rows, edit, report_rows, run, tag, write_rows
from pages.test_items_data import Built
from proofboard.pages.ranking.sheet import ticks_between
from proofboard.text.display import dollars

VERSION = "benchmarks/b/v1/"


def plain(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def text(board, path):
    return plain(board.page(path).partition("<article")[2].partition("</article")[0])


def lead(board, path):
    return plain(re.search(r'class="pb-findings"[^>]*>(.*?)</div>', board.page(path), re.S)[1])


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    """Of 240 items the first 80 are flagged. "Memo, tuned" knows those, and little of the second half."""
    board = Board(tmp_path_factory.mktemp("leads"))
    tests = {"evidence": {"meteor-stem": 0.25}}
    board.claims(240, lambda n: {"half": "ab"[n // 120]}, lambda n: ["known"], contamination=tests, rank_by="accuracy")
    board.probe("m", [{"id": n, "evidence": ["known" if n < 80 else "no"]} for n in range(240)])
    board.entry("memo", claim_rows(240, range(160, 240)), name="Memo, tuned")
    board.entry("even", claim_rows(240, range(0, 240, 10)), name="Even")
    board.done("build")
    return board


@pytest.mark.parametrize(
    ("page", "opening"),
    [
        ("contamination", "“Memo, tuned” has the largest gap: its Accuracy is 50.0 higher on flagged items."),
        ("slices", "Even is the sole leader in 1 of the 2 slices."),
        ("metrics", "Even is first, alone or with others, on every metric."),
    ],
)
def test_a_page_opens_with_its_answer(probed, page, opening):
    assert lead(probed, VERSION + page).startswith(opening)


def test_contamination_speaks_of_the_threshold_and_an_entry_of_its_slices(probed):
    assert "The threshold for flagging an item does not matter" in lead(probed, VERSION + "contamination")
    assert "does best on a (100.0) and worst on b (33.3)." in lead(probed, VERSION + "entries/memo")


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(0, 53.2, [0, 20, 40, 60]), (81.2, 88.9, [80, 82, 84, 86, 88, 90]), (-3, 4, [-4, -2, 0, 2, 4]), (5, 5, [5, 5.1])],
)
def test_an_axis_has_round_ends_around_the_data(low, high, ticks):
    assert ticks_between(low, high) == ticks


def test_a_small_cost_keeps_its_digits():
    costs = [0, 0.004, 0.0000456, 0.0123, 0.05, 0.0999, 1234.5]
    assert [*map(dollars, costs)] == ["$0.00", "$0.004", "$0.000046", "$0.012", "$0.05", "$0.10", "$1,234.50"]


def test_one_sentence_gives_the_rule_that_decided(board):
    board.reports()
    everything = "".join(tag(box_of(n), page) for page in (1, 2) for n in range(10))
    answers = [tag(box_of(0)), everything, tag(box_of(2), page=2), "", ""]
    rows = report_rows(lambda n: answers[n % 5])
    board.entry("e", [*rows[:3], {"id": 3, "answer": "5 tonnes"}, *rows[5:]])
    assert [record["rule"] for record in Built(board).answers()[:5]] == [
        "The answer is right, and its citations find 100% of the gold evidence, where 60% is enough.",
        "The answer is right, but it cites too much: only 5% of its citations match the gold, where 20% must, "
        "and the judge does not find that they back the answer.",
        "The answer is right, but its citations find 0% of the gold evidence, where 60% is needed, "
        "and the judge does not find that they back the answer.",
        "The answer does not agree with the gold, so no citation can earn it the item.",
        "It gives no answer, which scores 0.",
    ]


@pytest.fixture
def followed(board):
    board.claims()
    board.entry("e", claim_rows())
    board.entry("f", claim_rows(wrong={5}))
    board.done("version", "open", "b@v1")
    board.done("version", "new", "b@v2", "--from", "v1")
    return board


def test_changes_set_old_gold_beside_new_and_link_to_the_item(followed):
    followed.done("build")
    assert lead(followed, "benchmarks/b/v2/changes").endswith("no entry's score moves.")
    assert "100.0 100.0 none 100.0" in text(followed, "benchmarks/b/v2/changes")
    edit(followed.folder(version="v2") / "gold.jsonl", '"id": 4, "label": "Supported"', '"id": 4, "label": "Refuted"')
    followed.done("build")
    assert lead(followed, "benchmarks/b/v2/changes").startswith("Since v1, v2 corrects the gold of 1 item.")
    assert "4 Claim 4? Label Supported Label Refuted" in text(followed, "benchmarks/b/v2/changes")
    assert 'href="../../v2/items/?item=4"' in followed.page("benchmarks/b/v2/changes")


def test_a_reworded_question_is_announced_and_the_page_says_why_nothing_is_ranked(followed):
    edit(followed.folder(version="v2") / "items.jsonl", "Claim 4?", "Claim four?")
    said = followed.done("version", "open", "b@v2")
    assert said.startswith("warning: 2 entries of earlier versions will have no rank here")
    followed.done("build")
    page = text(followed, "benchmarks/b/v2")
    assert "Not ranked here: 2 entries of v1" in page and "adds or rewords 1 item." in page
    assert "no entries yet" not in page
    assert "Claim 4? Claim four?" in text(followed, "benchmarks/b/v2/changes")


def test_an_original_comes_before_its_copy(board):
    board.claims(200)
    for day, name in enumerate(["z-original", "a-copy"], 1):
        folder = board.entry(name, claim_rows(200, range(0, 200, 3)), name=name.title())
        os.utime(folder / "predictions.jsonl", (day * 1e9 / 2, day * 1e9 / 2))
    assert [(name, each["copy_of"]) for name, each in board.entries().items()] == [
        ("z-original", None),
        ("a-copy", "z-original"),
    ]
    board.done("build")
    assert "copy of Z-Original" in text(board, VERSION)
    assert "earlier ones of Z-Original" in text(board, VERSION + "entries/a-copy")
    assert "(copy of Z-Original)" in board.run("standings", "b", "--format", "markdown").out


def commands(board, path):
    return [shlex.split(html.unescape(line)) for line in re.findall(r"<pre><code>(.*?)</code>", board.page(path))]


def test_the_steps_to_submit_work_when_pasted(board, monkeypatch):
    board.claims()
    board.done("build")
    monkeypatch.chdir(board.root)
    _install, *steps = commands(board, "submit")
    assert [step[0] if step[0] == "cp" else step[1] for step in steps] == ["fetch", "cp", "preview", "submit"]
    for program, *arguments in steps:
        assert shutil.copy(*arguments) if program == "cp" else run(*arguments).status == 0
    assert list(board.entries()) == ["my-system"]


def test_a_hosted_board_names_itself_and_a_closed_one_gives_no_steps(board):
    board.claims()
    board.entry("e", claim_rows())
    edit(board.root / "mkdocs.yml", "# repo_url", "repo_url")
    for step in ("open", "close"):
        board.done("version", step, "b@v1")
    board.done("build")
    assert "proofboard fetch b@v1 --board OWNER/REPOSITORY --out b" in text(board, VERSION + "instructions")
    assert "takes no entries" in text(board, VERSION + "instructions")
    assert (commands(board, "submit"), "No benchmark takes entries" in text(board, "submit")) == ([], True)


def test_a_sealed_version_offers_no_command_that_fails_and_once_public_is_not_called_sealed(board, tmp_path):
    board.claims(60, lambda n: {"half": "ab"[n // 30]})
    board.done("seal", "b")
    board.done("version", "open", "b@v1")
    for name in "ef":
        sent = write_rows(tmp_path / f"{name}.jsonl", [row | {"x": 1} for row in claim_rows(60, range(ord(name) % 9))])
        board.done("submit", sent, "--to", "b", "--name", name, "--team", "T")
    board.done("build")
    page = text(board, VERSION + "entries/e")
    assert len(re.findall(r"SHA-256 of [\w' ]+ [0-9a-f]{64}", page)) == 2
    assert "proofboard standings" not in page + text(board, VERSION)
    board.done("version", "close", "b@v1")
    board.done("unseal", "b@v1", "--public")
    board.done("build")
    assert "Gold is public" in text(board, VERSION) and "before the gold was" in text(board, VERSION)
    pages = [path for path in (board.root / "_site").rglob("*.html") if "is sealed" in path.read_text(encoding="utf-8")]
    assert pages == []


def test_a_chinese_site_has_no_english_of_ours_in_its_changelog_example_reasons_or_theme(board):
    board.reports()
    board.entry("e", report_rows())
    board.done("version", "open", "b@v1", "--note", "Our own words.")
    edit(board.root / "mkdocs.yml", "  name: material\n", "  name: material\n  language: zh\n")
    answers = Built(board).answers()
    assert "开放，共 10 道题。 Our own words." in text(board, VERSION + "changes")
    assert "你的回答。" in text(board, VERSION + "instructions")
    assert "框内文字支持该陈述。" in str(answers[0])
    theme = (board.root / "_site/404.html").read_text(encoding="utf-8") + board.page("scoring")
    assert re.findall("Not found|Permanent link|Switch to|Made with", theme) == []


def test_an_entry_names_every_slice_that_ties_for_its_best_or_worst(board):
    board.claims(50, lambda n: {"part": "abcde"[n // 10]}, rank_by="accuracy")
    board.entry("e", claim_rows(50, range(20, 50)))
    board.done("build")
    assert "does best on a and b (100.0) and worst on c, d and e (0.0)." in lead(board, VERSION + "entries/e")


def test_a_phone_shows_the_rank_change_and_the_new_gold_without_scrolling_sideways(probed, followed, visit):
    edit(followed.folder(version="v2") / "gold.jsonl", '"id": 4, "label": "Supported"', '"id": 4, "label": "Refuted"')
    followed.done("build")
    for board, path, label in (
        (probed, VERSION + "contamination/", "Rank all → clean"),
        (followed, "benchmarks/b/v2/changes/", "In v2"),
    ):
        page = visit(board.root / "_site", path, width=375)
        assert page.locator(f'td[data-label="{label}"]').first.is_visible()
        hidden = page.locator(".pb-scroll:visible").evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")
        assert set(hidden) == {0}


def test_a_lone_benchmarks_home_page_has_the_boards_text_only_once_it_is_edited(board):
    board.claims()
    board.done("build")
    assert "Leaderboards" not in text(board, "")
    edit(board.root / "site/index.md", "# Leaderboards", "# Who we are")
    board.done("build")
    assert "Who we are" in text(board, "")
