"""One run is held at one of its changes while another goes as far as it can. The end is that of some serial order."""

import pytest

from boards import run
from faults import scenes
from faults.accidents import EVERY, Child, sample, thinned
from faults.world import differences

pytestmark = pytest.mark.slow

PAIRS = {}


def pair(make):
    """It returns the two commands, and then any that bring what is derived up to date."""
    PAIRS[make.__name__] = make
    return make


@pair
def score_and_score(world, model):
    scenes.rubric(world, model)
    return ["score"], ["score"]


@pair
def build_and_build(world, model):
    return (arguments := scenes.pages(world, model).arguments), arguments


@pair
def build_and_score(world, model):
    scenes.rubric(world, model, entries=["a"])
    return (build := ["build", "--pages", "--out", world.board.root / "_site"]), ["score"], build


@pair
def submit_and_submit(world, model):
    scenes.labelled(world)
    return [scenes.submission(world, "--team", team, wrong=range(len(team)), name="new") for team in ("Us", "Them")]


@pair
def import_and_import(world, model):
    arguments = scenes.import_(world, model).arguments
    return [*arguments, "--set", "title=One"], [*arguments, "--set", "title=Other"]


@pair
def push_and_score(world, model):
    """The push brings verdicts that overrule those on which the other run scores a new entry."""
    scenes.push(world, model)
    world.board.entry("c", [{"id": 0, "answer": "a says 0"}, {"id": 1, "answer": "c says 1"}])
    return ["results", "push"], ["score"], ["results", "push"]


@pair
def close_and_submit(world, model):
    scenes.labelled(world)
    world.do("version", "open", "b@v1")
    return ["version", "close", "b@v1"], scenes.submission(world, "--replace")


@pair
def close_and_score(world, model):
    scenes.rubric(world, model)
    world.do("version", "open", "b@v1")
    return ["version", "close", "b@v1"], ["score"]


@pair
def seal_and_score(world, model):
    scenes.rubric(world, model, 20, entries=["a"])
    return ["seal", "b"], ["score"]


@pair
def seal_and_standings(world, model):
    """It spends nothing, and yet stores matches that would give the gold away."""
    items = [{"id": n, "question": f"What is part {n} for?"} for n in range(20)]
    gold = [{"id": n, "criteria": [f"It lifts load {n}."]} for n in range(20)]
    world.board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}])
    world.board.entry("a", [{"id": n, "answer": "It lifts load 3."} for n in range(20)])
    return ["seal", "b"], ["standings", "b"]


@pytest.mark.parametrize("name", PAIRS)
def test_the_end_is_that_of_one_after_the_other(world, model, name):
    commands = PAIRS[name](world, model)
    both, afterwards = [world.command(each) for each in commands[:2]], commands[2:]
    world.save()

    def ending(statuses):
        for arguments in afterwards:
            world.do(*arguments)
        return {"statuses": statuses, "numbers": world.numbers(), "calls": len(model.requests)} | world.state()

    def begin():
        world.restore()
        model.requests.clear()

    orders, serial = [(0, 1), (1, 0)][: 1 + (both[0] != both[1])], []
    for order in orders:
        begin()
        serial.append(ending({at: run(*both[at]).status for at in order}))
    # A build takes long, so in a sample it is only ever the run that is held.
    for first, second in orders[: 1 if "build" in name and not EVERY else 2]:
        begin()
        (calm := Child(both[first])).end()
        for change in sample(thinned(calm.changes), 1, name):
            begin()
            held = Child(both[first], pause=lambda each, at=change.number: each.number == at)
            assert held.rest() == "paused"
            (other := Child(both[second])).rest()
            found = ending({first: held.end().status, second: other.end().status})
            assert min((differences(found, each) for each in serial), key=len) == [], (both[first], change)


def test_scores_on_verdicts_that_a_push_overrules_meanwhile_are_not_kept(world, model):
    scenes.push(world, model)
    world.board.entry("twin", [{"id": n, "answer": f"a says {n}"} for n in range(2)])
    reading = Child(world.command(["standings", "b"]), pause=lambda change: "twin" in change.path.name)
    assert reading.rest() == "paused"
    assert "those stand" in world.do("results", "push").err
    assert "Run this again" in reading.end().err
    numbers = world.numbers()
    assert numbers["twin"] == numbers["a"] != numbers["b"]
    assert set(numbers["a"].values()) == {0}


def test_a_long_run_keeps_neither_readers_nor_teams_waiting(world, model):
    scenes.rubric(world, model)
    paying = Child(world.command(["score"]), pause=lambda change: "provenance" in change.path.parts)
    assert paying.rest() == "paused"
    file = world.board.root / "submissions/b/v1/a/predictions.jsonl"
    for arguments in (["standings", "b"], ["submit", file, "--to", "b", "--name", "c", "--team", "Team"]):
        assert (other := Child(world.command(arguments))).rest() == "ended"
        assert other.end().status == 0
    assert paying.end().status == 0
