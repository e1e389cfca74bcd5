"""What a pull request may not do."""

import gzip

import pytest

from boards import Board, claim_rows
from hub import EXECUTABLE, LINK, SUBMODULE, Entry, hosting
from jobs import Hosted, answers, details, entry, lines, read

pytestmark = pytest.mark.slow

OWN, THEIRS = "submissions/b/v1/own", "submissions/b/v1/theirs"
GOLD, WORKFLOW = "benchmarks/b/v1/gold.jsonl", ".github/workflows/report.yml"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """Shared, so a test that changes the default branch keeps to entries of its own."""
    board = Board(tmp_path_factory.mktemp("refusals") / "board")
    board.claims()
    board.claims(name="shut", status="closed")
    board.benchmark([{"id": 1, "question": "Why?"}], [{"id": 1, "answer": "So", "clues": ["So."]}], name="c", task="qa")
    board.entry("baseline", claim_rows(wrong=range(9)))
    with hosting(tmp_path_factory.mktemp("hub")) as hub:
        hosted = Hosted(hub, board)
        hosted.merged("other", entry("theirs", claim_rows(wrong=[1])))
        hosted.merged("team", entry("old", claim_rows(wrong=[2])) | entry("old", to="shut/v1"))
        yield hosted


REFUSED = {
    "a workflow": ({WORKFLOW: "on: push"}, f"{WORKFLOW}: is changed, and lies outside"),
    "the scorer": ({".github/proofboard/requirements.txt": "other"}, "requirements.txt: is changed"),
    "a module": ({"scoring/proofboard/__init__.py": "raise SystemExit"}, "__init__.py: is changed"),
    "the gold": ({GOLD: lines(claim_rows(wrong=[3]))}, f"{GOLD}: is changed"),
    "another entry": (answers("theirs", claim_rows(wrong=range(20))), "this changes 2 entries"),
    "a symlink": ({f"{OWN}/predictions.jsonl": Entry(f"../../../../{GOLD}", LINK)}, "jsonl: is a symbolic link"),
    "a linked folder": ({"submissions/b/v1/alias": Entry("theirs", LINK)}, "alias: is a symbolic link"),
    "a submodule": ({f"{OWN}/README.md": Entry(mode=SUBMODULE)}, "README.md: is a submodule"),
    "an LFS pointer": ({f"{OWN}/predictions.jsonl": POINTER}, f"{OWN}/predictions.jsonl: is a Git LFS pointer"),
    "an LFS readme": ({f"{OWN}/README.md": POINTER}, f"{OWN}/README.md: is a Git LFS pointer"),
    "attributes": ({f"{OWN}/.gitattributes": "* ident"}, ".gitattributes: is not one of an entry's files"),
    "a subfolder": ({f"{OWN}/out/predictions.csv": "id"}, f"It belongs in {OWN}/."),
    "two files": ({f"{OWN}/predictions.csv": "id"}, "more than one file of predictions"),
    "many folders": (
        {f"{OWN}/{n}/x": Entry(sha="e69de29bb2d1d6434b8b29ae775ad8c2e48c5391") for n in range(400)},
        "more changes than",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_entry_that_comes_with_anything_else_is_refused(hosted, case):
    changes, message = REFUSED[case]
    hosted.repository.blob("")
    pull, before = hosted.propose("team", entry("own") | changes), hosted.hub.count("git.get_tree")
    assert message in hosted.refusal(pull)
    assert hosted.hub.count("git.get_tree") - before <= 20


@pytest.mark.parametrize("source", [GOLD, WORKFLOW, f"{THEIRS}/predictions.jsonl"])
def test_a_rename_out_of_a_guarded_place_is_refused(hosted, source):
    moved = {source: None, f"{OWN}/predictions.jsonl": hosted.repository.files()[source]}
    message = "this changes 2 entries" if THEIRS in source else f"{source}: is deleted or moved"
    assert message in hosted.refusal(hosted.propose("team", details("own") | moved))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (answers("own", claim_rows()), f"{OWN}/submission.yaml: is missing"),
        (details("own"), f"{OWN}/predictions.jsonl: is missing"),
        ({"submissions/b/own/predictions.jsonl": "{}"}, f"is in the wrong folder. It belongs in {OWN}/."),
        (entry("own", to="b/v2"), f'no benchmark "b@v2". It belongs in {OWN}/.'),
        (entry("own", to="shut/v1"), "shut@v1 is closed"),
        (details("old", "shut/v1", team="Renamed"), "shut@v1 is closed"),
        (entry("my entry"), "cannot be the name of an entry's folder"),
        (entry("Theirs"), 'differs only in case from "theirs"'),
        (answers("theirs", claim_rows()), 'belongs to the account "other"'),
        (details("theirs", withdrawn=True), 'belongs to the account "other"'),
        (details("baseline", team="Mine"), "belongs to the board's maintainers"),
        (dict.fromkeys(entry("old")), "add `withdrawn: true`"),
        (dict.fromkeys(answers("old", [])) | details("old", withdrawn=True), "is withdrawn, yet its predictions"),
        (entry("own", withdrawn=True), "is withdrawn, yet its predictions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_misplaced_or_foreign_entry_is_refused_with_its_fix(hosted, changes, message):
    assert message in hosted.refusal(hosted.propose("team", changes))


def test_the_faults_of_both_files_come_in_one_comment_with_the_repositorys_paths(hosted):
    comment = hosted.refusal(hosted.propose("team", entry("own", [*claim_rows(), *claim_rows(1)], tema="x")))
    assert f"<li>{OWN}/submission.yaml:3" in comment and f"<li>{OWN}/predictions.jsonl:21" in comment


def test_an_oversized_file_is_refused_before_it_is_downloaded(hosted):
    pull = hosted.propose("team", details("own") | {f"{OWN}/predictions.jsonl": b" " * 40_000_001})
    before = hosted.hub.count("git.get_blob")
    assert "has 40,000,001 bytes, and the limit is 40,000,000" in hosted.refusal(pull)
    assert hosted.hub.count("git.get_blob") == before


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(hosted):
    packed = {f"{OWN}/predictions.jsonl.gz": gzip.compress(b" " * 10**7) * 21}
    assert "holds more than 200,000,000 bytes" in hosted.refusal(hosted.propose("team", details("own") | packed))


def test_a_listing_that_is_cut_short_hides_nothing(hosted, monkeypatch):
    monkeypatch.setattr(hosted.hub, "tree_size", 3)
    assert "more changes than can be checked" in hosted.refusal(hosted.propose("team", entry("own")))


def test_an_executable_bit_and_a_readme_are_harmless(hosted):
    extras = {f"{OWN}/predictions.jsonl": Entry(lines(claim_rows()), EXECUTABLE), f"{OWN}/README.md": "How"}
    assert hosted.state(hosted.propose("team", details("own") | extras)) == "success"


def test_an_oracle_file_is_checked_with_its_entry(hosted):
    own, oracle = entry("own", [{"id": 1, "answer": "No"}], to="c/v1"), "submissions/c/v1/own/oracle.jsonl"
    assert hosted.state(hosted.propose("team", own | {oracle: lines([{"id": 1, "answer": "So"}])})) == "success"
    assert f"<li>{oracle}:1" in hosted.refusal(
        hosted.propose("team", own | {oracle: lines([{"id": 2, "answer": "So"}])})
    )
    without_clues = entry("own") | {f"{OWN}/oracle.jsonl": lines(claim_rows())}
    assert "has no evidence or clues" in hosted.refusal(hosted.propose("team", without_clues))


def test_an_entry_to_a_closed_version_can_be_withdrawn(hosted):
    pull = hosted.propose("team", details("old", "shut/v1", withdrawn=True))
    assert hosted.state(pull) == "success" and "withdrawn" in pull.status.description


def test_an_entry_that_has_changed_on_the_board_meanwhile_is_refused(hosted):
    hosted.merged("team", entry("moving"))
    pull = hosted.propose("team", details("moving", team="Renamed"))
    hosted.merged("team", answers("moving", claim_rows(wrong=[4])))
    assert "has changed on the board since this branch began" in hosted.refusal(pull)


def test_a_history_with_two_merge_bases_cannot_undo_the_boards_work_unseen(hosted):
    board, fork = hosted.repository, hosted.repository.fork(hosted.hub.account("team"))
    start = board.resolve("main")
    side = board.commit("side", {"site/mended.md": "Mended"}, parents=[start])
    tip = board.commit("main", {"site/later.md": "Later"})
    board.commit("main", {"site/mended.md": "Mended"}, parents=[tip, side])
    fork.commit("crossed", entry("own"), parents=[tip, side])
    pull = board.open_pull(fork, "crossed")
    assert "site/mended.md" not in board.files(pull.merged_tree())
    assert board.text("diff", "--name-only", f"main...{pull.head}").split() == sorted(entry("own"))
    assert "crosses the board's in more than one place" in hosted.refusal(pull)


def test_a_branch_that_has_merged_the_boards_in_is_fine(hosted):
    pull = hosted.propose("team", entry("own"))
    tip = hosted.repository.commit("main", {"site/news.md": "News"})
    pull.push({"site/news.md": "News"}, parents=[pull.head, tip])
    assert hosted.state(pull) == "success" and "It would rank" in read(pull.comments[0].body)


def test_a_history_that_cannot_be_checked_is_refused(hosted, monkeypatch):
    pull = hosted.propose("team", entry("own"))
    pull.push(details("own", team="Again"))
    monkeypatch.setattr("hub.api_git.MOST_COMMITS", 1)
    assert "has 2 commits, too many to check" in hosted.refusal(pull)
    pull.push(entry("own"), parents=[])
    assert "shares no history" in hosted.refusal(pull)


def test_a_maintainer_may_change_any_entry_and_mix_it_with_other_files(hosted):
    alone = hosted.propose("maintainer", answers("theirs", claim_rows()))
    assert hosted.state(alone) == "success" and "It would rank" in read(alone.comments[0].body)
    mixed = hosted.propose("maintainer", answers("theirs", claim_rows()) | {GOLD: ""})
    assert hosted.state(mixed) == "success" and "not checked or scored here" in mixed.status.description


def test_a_maintainers_pull_request_from_a_strangers_fork_has_no_such_right(hosted):
    fork = hosted.repository.fork(hosted.hub.account("team"))
    fork.commit("lent", answers("theirs", claim_rows()), parents=[hosted.repository.resolve("main")])
    pull = hosted.repository.open_pull(fork, "lent", by=hosted.repository.owner)
    assert 'belongs to the account "other"' in hosted.refusal(pull)


@pytest.mark.parametrize(("role", "state"), [("triage", "failure"), ("maintain", "success")])
def test_a_maintainer_is_whoever_can_write(hosted, role, state):
    hosted.repository.roles[role] = role
    assert hosted.state(hosted.propose(role, details("theirs", withdrawn=True))) == state
