"""Each file that Proofboard has stored is cut short. The files are found by what the commands left, not by name."""

import re
import shutil

import pytest

from clones import clone, share
from faults import scenes
from faults.accidents import EVERY, sample
from faults.world import contents, differences
from proofboard.observers.store import Store
from proofboard.queries import Observation

pytestmark = pytest.mark.slow

BOARDS = {}
_NOT_STORED = r"\.git/|_site/(?!\.proofboard-site)|benchmark\.yaml$|changelog\.md$|/templates/"
"""Git's own, the site that any build replaces, and what maintainers edit."""


def stored(make):
    """It yields when the user's own files are there, and at the end yields the commands that are to recover."""
    BOARDS[make.__name__] = make
    return make


@stored
def open_version(world, model):
    scenes.rubric(world, model)
    yield
    world.do("version", "open", "b@v1")
    world.do("score")
    yield [["score"], ["version", "close", "b@v1"]]


@stored
def closed_version(world, model):
    scenes.rubric(world, model)
    yield
    for arguments in (["version", "open", "b@v1"], ["score"], ["version", "close", "b@v1"]):
        world.do(*arguments)
    yield [["verify"]]


@stored
def sealed_version(world, model):
    scenes.rubric(world, model, 20, entries=["a"])
    yield
    world.do("seal", "b")
    world.do("score")
    yield [["score"]]


@stored
def site(world, model):
    adopt = scenes.listed(world)
    build = ["build", "--pages", "--out", world.board.root / "_site"]
    yield
    world.do(*adopt)
    world.do(*build)
    # So that the next build renders its pages again, from the cached images.
    (world.board.root / "templates" / "unused.txt").write_text("Not a template.")
    yield [adopt, build]


def cuts(data):
    """To nothing, to half, by one byte, and at the end of a line."""
    return sorted({0, len(data) // 2, len(data) - 1, data.rfind(b"\n", 0, -1) + 1})


def kinds(names):
    """One of those whose names differ only in a hash or a number."""
    return names if EVERY else list({re.sub(r"\b[0-9a-f]+\b", "", name): name for name in names}.values())


@pytest.mark.parametrize("name", BOARDS)
def test_no_other_number_is_shown_and_the_next_run_recovers_or_names_the_file(world, model, name):
    steps = BOARDS[name](world, model)
    next(steps)
    own = contents(world.root)
    recovery = next(steps)
    files = {file: data for file, data in contents(world.root).items() if data and own.get(file) != data}
    right, pages = world.numbers(), world.site()
    assert all(right.values())
    world.save()
    # A try at the site takes a build, so its sample leaves results/ to the other boards.
    passed_over = "results/" if pages and not EVERY else "^$"
    for file in kinds(sorted(file for file in files if not re.search(f"{_NOT_STORED}|{passed_over}", file))):
        for size in sample(cuts(files[file]), 1, file):
            world.restore()
            (path := world.root / file).write_bytes(files[file][:size])
            shown, where = world.numbers(), f"{file} cut to {size} of {len(files[file])}"
            if isinstance(shown, str):
                assert path.name in shown, (where, shown)
            else:
                assert all(not any(shown[entry].values()) or shown[entry] == right[entry] for entry in right), where
            # A close that finds a verdict gone says to run `score`, so the commands get a second turn.
            for _ in range(2):
                if not (said := "".join(each.err for each in (world.board.run(*a) for a in recovery) if each.status)):
                    break
            if said:
                assert path.name in said or re.search("lacks [0-9]+ of the observations", said), (where, said)
            else:
                assert world.numbers() == right, where
            assert differences(world.site(), pages) in ([], [path.name]), where


def test_kept_pages_that_are_cut_short_are_rendered_again(world, model):
    world.do(*(build := scenes.pages(world, model).arguments))
    pages = world.site()
    for file, data in (cached := contents(world.root / "cache")).items():
        (world.root / "cache" / file).write_bytes(data[: len(data) // 2])
    world.do(*build)
    assert cached and differences(world.site(), pages) == []


def shard_of(board):
    return max((board.root / "results" / "observations").glob("??.jsonl"))


def test_a_line_that_is_cut_anywhere_is_its_own_verdict_or_none(tmp_path):

    store, replies = Store(tmp_path), {"aa1": Observation(4.25, 'A "}" é'), "aa2": Observation(15, "}\n", ("x",), "m")}
    for key, reply in replies.items():
        store.add(key, "judge.1", reply, paid=True)
    data = (path := tmp_path / "observations" / "aa.jsonl").read_bytes()
    for size in range(len(data) + 1):
        path.write_bytes(data[:size])
        whole = (data[: size + 1]).count(b"\n")
        assert list(map(Store(tmp_path).get, replies)) == [*list(replies.values())[:whole], None, None][:2]


def test_verdicts_that_were_pushed_are_not_paid_for_again(world, model):
    scenes.rubric(world, model)
    share(world.board)
    world.do("score")
    world.do("results", "push")
    right = world.numbers()
    shard_of(world.board).write_bytes(b"")
    shutil.rmtree(world.board.root / "results" / "b")
    world.do("score")
    assert (len(model.requests), world.numbers()) == (6, right)


def test_verify_says_how_to_get_back_a_verdict_that_stored_scores_have_outlived(world, model):
    scenes.rubric(world, model)
    world.do("score")
    shard_of(world.board).write_bytes(b"")
    assert "delete results/b/v1/scores and run `proofboard score`" in world.board.refusal("verify")
    shutil.rmtree(world.board.root / "results/b/v1/scores")
    world.do("score")
    world.do("verify")


def test_a_damaged_sealed_batch_never_reaches_the_branch_and_a_pull_mends_one(world, model):
    scenes.push_sealed(world, model)
    right = world.numbers()

    def cut():
        (batch,) = (world.board.root / "results" / "sealed").rglob("*.age")
        batch.write_bytes((data := batch.read_bytes())[:-1])
        return batch, data

    batch, data = cut()
    assert f"{batch.name}: this batch of sealed observations is damaged" in world.board.refusal("results", "push")
    batch.write_bytes(data)
    world.do("results", "push")
    cut()
    assert "Run `proofboard results pull`" in world.numbers()
    world.do("results", "push")
    assert world.numbers()["a"] == clone(world.board, "other").values("a") == right["a"]
