"""A cut of `python -m studies.coverage`: every kind of metric, every layout and every field at least once."""

import itertools

import numpy as np
import pytest

from proofboard.stats import intervals
from studies.coverage import CLAIMS, CLOSE_FIELDS, main, power, simulate
from studies.designs import FIELDS, KINDS, LAYOUTS, RUNS, Layout, Verdicts
from studies.parts import AVERAGES, SUITES

pytestmark = pytest.mark.slow

KIND = {kind.name: kind for kind in (*KINDS, *RUNS)}
LAYOUT = {layout.name: layout for layout in (*LAYOUTS, *AVERAGES, *SUITES)}


@pytest.mark.parametrize(
    ("kind", "layout", "field"),
    [
        ("right or wrong", "20 items", "near 1"),
        ("right or wrong", "30 clusters of 1 to 25, the large ones harder", "tied"),
        ("skewed", "20 clusters of 10, weakly alike", "near 0"),
        ("narrow", "400 items", "tied"),
        ("constant but for rare zeros", "20 clusters of 2 to 8, very alike", "tied"),
        ("own denominator", "20 items", "tied"),
        ("3 equal labels", "20 clusters of 1 to 12, alike", "spread"),
        ("2 labels, one of 5%", "100 clusters of 1 to 8, alike", "near 1"),
        ("4 labels, two of 7%", "20 items", "near 1"),
        ("8 labels, down to 1%", "60 items", "spread"),
        ("depends on the pool", "20 items", "spread"),
        ("the mean of 4", "20 items", "near 1"),
        ("pass_at_2 of 4", "20 clusters of 1 to 12, alike", "tied"),
        ("pass_all_3 of 4", "20 items", "near 0"),
        ("right or wrong", "Average: 5 and 400 items", "near 1"),
        ("right or wrong", "Average: 3 parts that share 20 clusters", "tied"),
        ("right or wrong", "Suite: 20 clusters sealed, and 200 items", "near 0"),
        ("right or wrong", "Suite: 2 members that share 60 items", "spread"),
    ],
)
def test_claims_hold_for_every_entry(kind, layout, field):
    coverage = simulate(KIND[kind], LAYOUT[layout], field, 600).coverage
    assert {claim: shares for claim, shares in coverage.items() if not shares.min() >= 0.93} == {}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
@pytest.mark.parametrize("layout", ["400 items", "100 clusters of 1 to 8, alike"])
def test_clearly_different_entries_are_told_apart(kind, layout):
    assert power([simulate(kind, LAYOUT[layout], "spread", 25)]) >= 0.9


def test_half_of_the_small_leads_on_clusters_are_found():
    kinds = ("right or wrong", "skewed", "constant but for rare zeros")
    designs = itertools.product((KIND[name] for name in kinds), LAYOUTS[3:], CLOSE_FIELDS)
    assert power([simulate(*design, 40) for design in designs], 0.05) >= 0.5


def test_study_catches_intervals_that_are_too_narrow(monkeypatch):
    def careless(freedom, tail=None):
        return np.ones_like(freedom)

    monkeypatch.setattr(intervals, "critical", careless)
    monkeypatch.setattr("proofboard.stats.ranks.critical", careless)
    monkeypatch.setattr("proofboard.stats.contrasts.critical", careless)
    result = simulate(KIND["right or wrong"], LAYOUT["100 clusters of 1 to 8, alike"], "tied", 100)
    assert all(result.coverage[claim].mean() < 0.85 for claim in CLAIMS)


@pytest.mark.parametrize("kind", [*KINDS, *RUNS], ids=lambda kind: kind.name)
def test_stated_truth_is_what_a_large_sample_gives(kind):
    generator = np.random.default_rng(0)
    (luck, labels), _ = Layout("large", 12_000, (1, 3, 8), 0.3, 0.5).draw(generator)
    statistics = kind.statistics(FIELDS["spread"], luck, generator)
    sums = {name: column.sum(axis=1) for name, column in statistics.items()} | {"items": np.full(6, len(labels))}
    assert kind.metric(sums) == pytest.approx(kind.truth(FIELDS["spread"], statistics), abs=0.02)


def test_macro_f1_truth_leaves_out_a_label_that_the_sample_lacks():
    kind, levels = Verdicts("even", [1, 1]), np.full(6, 0.5)
    statistics = kind.statistics(levels, np.full((2, 6, 10), 0.1), np.random.default_rng(0))
    # Of all items, 0.25 are hits, 0.5 have this gold and 0.225 are false alarms.
    assert kind.truth(levels, statistics) == pytest.approx(np.full(6, 0.5 / 0.975))
    rare = Verdicts("rare", [9, 1])
    assert rare.truth(levels, statistics) == pytest.approx(rare.f1(levels)[:, 0])


def test_command_prints_a_table(capsys):
    main(["--repetitions", "2", "--family", "binary"])
    output = capsys.readouterr().out
    assert "| Metric | Interval | Rank range | Difference | Gap | Width | Power |" in output
    assert "| binary: right or wrong |" in output and "graded" not in output
