"""What a sample of accidents might miss: the few steps at which the most could be lost."""

import errno
import os

import pytest

from boards import claim_rows
from faults import scenes
from faults.accidents import Child, fill, kill
from faults.world import CANARY, contents
from proofboard.files.age import decrypt
from proofboard.files.atomic import new_folder


def killed_at(world, arguments, is_it):
    """Before the first change of which that is true."""
    outcome = Child(world.command(arguments), lambda change: is_it(change) and kill(change.number)(change)).end()
    assert outcome is None


def test_an_entry_that_was_moved_aside_is_back_before_anything_is_read(world, model):
    arguments, entry = scenes.submit_again(world, model).arguments, world.board.root / "submissions/b/v1/a"
    before = world.numbers()
    killed_at(world, arguments, lambda change: not entry.exists())
    assert not [name for name in world.committable() if name.startswith("submissions/b")]
    assert world.numbers() == before
    assert list(entry.parent.iterdir()) == [entry]


def test_a_folder_stays_if_the_second_step_fails(tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("old")
    with pytest.raises(FileNotFoundError), new_folder(site) as draft:
        draft.rmdir()
    assert contents(tmp_path) == {"site/index.html": b"old"}


def test_a_draft_of_plain_gold_is_left_out_by_git_and_is_gone_after_the_seal(world, model):
    scenes.unseal(world, model)
    # As in a board that an earlier release made.
    (world.board.root / ".gitignore").write_text("/results/\n")
    killed_at(world, ["unseal", "b"], lambda change: change.event == "os.rename" and "gold" in change.path.name)
    holding = lambda files: [name for name, data in files.items() if CANARY.encode() in data]  # noqa: E731
    assert holding(contents(world.board.root)) and not holding(world.committable())
    world.do("seal", "b")
    assert not holding(contents(world.board.root))


def test_an_open_version_whose_seal_was_cut_short_is_sealed_only_as_it_was_frozen(world, model):
    scenes.seal_open(world, model)
    right, items = world.numbers(), world.board.folder() / "items.jsonl"
    killed_at(world, ["seal", "b"], lambda change: "frozen.json" in change.path.name)
    assert "benchmarks/b/v1/gold.jsonl.age" in world.committable()
    items.write_text((text := items.read_text()).replace("part 1 ", "piece 1 "))
    assert "restore the folder from git" in world.numbers()
    assert "items.jsonl: has changed" in world.board.refusal("seal", "b")
    items.write_text(text)
    world.do("seal", "b")
    assert world.numbers() == right


def test_nothing_is_paid_for_on_a_disk_that_is_full_already(world, model):
    scenes.rubric(world, model)
    world.numbers()
    outcome = Child(world.command(["score"]), fill(0)).end()
    assert (outcome.status, model.requests) == (1, [])
    assert "results/observations" in outcome.err


def test_a_full_disk_is_named_with_its_fix(world, model, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    arguments = scenes.submit_again(world, model).arguments
    monkeypatch.setattr(os, "fsync", full)
    assert "predictions.jsonl: No space left on device. Make room" in world.board.refusal(*arguments)


def test_what_cannot_be_made_again_is_on_the_disk_before_anything_relies_on_it(world, model, monkeypatch):
    """A power cut keeps what was synced. Files are known by their inodes, which a rename does not change."""
    scenes.rubric(world, model, 20, entries=["a"])
    synced = set()
    stamp = lambda status: (status.st_ino, status.st_size, status.st_mtime_ns)  # noqa: E731
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(stamp(os.fstat(descriptor))))
    for arguments, patterns in [
        (["score"], ["**/observations/*.jsonl", "**/scores/*"]),
        (["seal", "b"], ["keys/*", "**/gold.jsonl.age", "**/seal.yaml", "**/sealed/*/*"]),
        (["unseal", "b"], ["**/gold.jsonl"]),
    ]:
        world.do(*arguments)
        for pattern in patterns:
            found = {stamp(path.stat()) in synced for path in world.root.glob(pattern)}
            assert found == {"scores" not in pattern}, pattern


def test_a_folder_that_is_named_almost_like_a_draft_stops_nothing(board):
    board.claims()
    (board.entry("a", claim_rows()) / "...00000000.tmp").mkdir()
    assert board.values("a")["accuracy"] == 1


def test_gold_that_was_half_made_public_is_made_public_by_the_same_command(world, model):
    arguments = scenes.unseal_closed(world, model).arguments
    folder = world.board.folder()
    (folder / "gold.jsonl").write_bytes(decrypt(folder / "gold.jsonl.age"))
    world.do(*arguments)
    world.do("verify")
