"""Each command that writes is killed, before a change or in the middle of one, or finds the disk full."""

import re

import pytest

from boards import run
from faults.accidents import Child, fill, kill, sample, tear, thinned
from faults.scenes import SCENES, Scene
from faults.world import CANARY, differences
from studies.loopback_web import reply

pytestmark = pytest.mark.slow


class Trial:
    """Knows a calm run, and holds one that meets an accident to it."""

    def __init__(self, world, model, scene):
        self.world, self.model, self.scene, self.command = world, model, scene, world.command(scene.arguments)
        world.save()
        self.sites, self.exposed = [world.site()], self._exposed()
        self.numbers = [world.numbers(scene.reference)]
        world.restore()
        model.requests.clear()
        # In this process, so that the children find all imported.
        world.do(*scene.arguments)
        self.calls = len(model.requests)
        self.numbers.append(world.numbers(scene.reference))
        self.sites.append(world.site())
        self.state = world.state()
        self.exposed |= self._exposed()
        world.restore()
        (child := Child(self.command)).end()
        self.changes = thinned(child.changes)
        self.writes = thinned([change for change in child.changes if change.writes])
        assert self.writes

    def _exposed(self):
        """Plain gold and drafts that git would take."""
        return {name for name, data in self.world.committable().items() if CANARY.encode() in data or ".tmp" in name}

    def undergo(self, accident, change):
        world, scene, where = self.world, self.scene, f"{accident.__name__} at {change}"
        world.restore()
        self.model.requests.clear()
        outcome = Child(self.command, accident(change.number)).end()
        if accident is not fill:
            assert outcome is None or (accident is tear and change is self.writes[-1]), where
        elif outcome.status:
            assert re.search(r"(?m)^error: \S+: .*(No space left|File too large).* disk", outcome.err), where
            assert not list(world.root.rglob("*.tmp")), where
        # Between the two renames that swap a site there is none, and the next command puts the old one back.
        is_swapping = accident is kill and not world.site() and any(world.board.root.glob("._site.*/.displaced"))
        assert is_swapping or world.site() in self.sites, where
        assert self._exposed() <= self.exposed, where

        world.save("after")
        self._check_numbers(world.numbers(scene.reference), where)
        assert world.site() in self.sites, where
        world.restore("after")
        again = run(*self.command)
        assert again.status == 0 or (scene.done and scene.done in again.err), (where, again)
        assert not scene.then or run(*scene.then).status == 0, where
        assert world.numbers(scene.reference) == self.numbers[1], where
        assert differences(world.state(), self.state) == [], where
        # Calls are made one at a time, so one reply at most was not stored yet.
        assert len(self.model.requests) <= self.calls + bool(self.calls), where

    def _check_numbers(self, shown, where):
        if shown in self.numbers:
            return
        if isinstance(shown, str):
            assert self.scene.half_way and re.search(self.scene.half_way, shown), (where, shown)
        else:
            # While verdicts are being paid for, one entry has its scores before another.
            assert self.calls and shown.keys() == self.numbers[1].keys(), where
            assert all(scores in [each[entry] for each in self.numbers] for entry, scores in shown.items()), where

    def undergo_some(self, seed):
        accidents = {kill: self.changes, tear: self.writes, fill: self.writes}
        for (accident, changes), count in zip(accidents.items(), self.scene.points, strict=True):
            for change in sample(changes, count, seed + accident.__name__):
                self.undergo(accident, change)


@pytest.mark.parametrize("name", SCENES)
def test_nothing_is_lost_and_the_same_command_recovers(world, model, name):
    Trial(world, model, SCENES[name](world, model)).undergo_some(name)


def test_a_round_of_url_checks_is_taken_up_or_is_done(world, model, web):
    items = [{"id": n, "question": f"Why {n}?"} for n in range(2)]
    (world.board.benchmark(items, [], task="citations") / "gold.jsonl").unlink()
    world.board.entry("a", [{"id": n, "answer": f"See {web.site}/200/{n}"} for n in range(2)])
    world.do("score")
    web.pages["/200/1"] = reply(403)
    trial = Trial(world, model, Scene(["recheck", "b"]))
    # After this, the same command rightly begins yet another round.
    last = max(change.number for change in trial.changes if "benchmark.yaml" in change.path.name)
    trial.changes = [change for change in trial.changes if change.number <= last]
    trial.writes = [change for change in trial.writes if change.number <= last]
    trial.undergo_some("recheck")
