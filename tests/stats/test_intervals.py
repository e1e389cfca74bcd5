"""Intervals for shares, differences and gaps, against what other tools give."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from proofboard.stats.sample import Sample, gaps_between
from proofboard.tasks.metric import Share

SHARE = Share(name="share", title="Share", meaning="", part="part")
RATIO = Share(name="ratio", title="Ratio", meaning="", part="part", whole="whole", higher_is_better=False)


def sample(part, clusters=None, whole=1.0):
    part = np.atleast_2d(np.array(part, dtype=float))
    values = np.stack(np.broadcast_arrays(1.0, part, whole), axis=2)
    return Sample(["items", "part", "whole"], values, np.arange(part.shape[1]) if clusters is None else clusters)


def bounds(sample, metric=SHARE):
    estimate = sample.estimate(metric)
    return estimate.low[0], estimate.high[0]


def clopper_pearson(right, items, level=0.95):
    return pytest.approx(tuple(stats.binomtest(right, items).proportion_ci(level)), abs=1e-8)


@settings(deadline=None)
@given(st.integers(1, 300).flatmap(lambda items: st.tuples(st.integers(0, items), st.just(items))))
def test_independent_binary_items_get_clopper_pearson(counts):
    right, items = counts
    assert bounds(sample(np.arange(items) < right)) == clopper_pearson(right, items)


def test_ratio_rests_on_its_own_denominator():
    assert bounds(sample(np.arange(200) < 3, whole=np.arange(200) < 11), RATIO) == clopper_pearson(3, 11)


def test_clusters_all_right_count_as_two_items_each():
    level = 1 - 2 * stats.norm.sf(stats.t.isf(0.025, 24))
    assert bounds(sample(np.ones(250), np.arange(250) // 10)) == clopper_pearson(50, 50, level)


def test_one_error_does_not_make_clustered_items_look_independent():
    clusters = np.arange(250) // 10
    perfect, nearly = bounds(sample(np.ones(250), clusters)), bounds(sample(np.arange(250) > 0, clusters))
    assert nearly[0] == pytest.approx(perfect[0], abs=0.01)


def test_copies_of_an_item_add_no_certainty():
    scores = np.arange(100) < 60
    assert bounds(sample(scores.repeat(8), np.arange(800) // 8)) == pytest.approx(bounds(sample(scores)), abs=0.003)


def test_clusters_that_look_alike_are_no_better_than_independent_items():
    scores = np.arange(200) % 2
    low, high = bounds(sample(scores, np.arange(200) // 2))
    alone = stats.binomtest(100, 200).proportion_ci()
    assert low < alone.low and high > alone.high


def test_one_cluster_says_nothing_about_the_next():
    one = sample([np.arange(200) < 190, np.arange(200) < 10], np.zeros(200, dtype=int))
    difference = one.difference(SHARE, 0, 1)
    assert bounds(one) == (0, 1)
    assert (difference.low, difference.high, difference.p) == (-1, 1, 1)


def test_graded_scores_get_nearly_students_interval_not_a_binomial_one():
    scores = np.random.default_rng(0).beta(6, 12, 2000)
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert bounds(sample(scores)) == pytest.approx(tuple(expected), abs=0.0005)


def test_constant_scores_leave_room_for_unseen_failures():
    # 50 items show no zero one time in 40 if this share of the population scores zero.
    unseen = 1 - 0.025 ** (1 / 50)
    assert bounds(sample(np.full(50, 0.8))) == pytest.approx((0.8 * (1 - unseen), 0.8 + 0.2 * unseen))


def test_difference_is_nearly_the_paired_t_interval_on_many_items():
    generator = np.random.default_rng(0)
    a, b = 0.6 * generator.random(5000) + 0.4 * generator.random((2, 5000))
    difference = sample([a, b]).difference(SHARE, 0, 1)
    expected = stats.ttest_rel(a, b).confidence_interval()
    assert (difference.low, difference.high) == pytest.approx(tuple(expected), abs=0.0003)


@pytest.mark.parametrize("count", [6, 10, 25, 400])
@pytest.mark.parametrize("rivals", [1, 49])
def test_right_or_wrong_items_tell_apart_whatever_mcnemars_exact_test_does(count, rivals):
    items, found = np.arange(count), 0
    for losses in range(min(count, 12)):
        for wins in range(losses + 1, min(count - losses, 36) + 1):
            exact = stats.binomtest(wins, wins + losses).pvalue
            both = sample([items >= losses, *[items < count - wins] * rivals])
            difference = both.difference(SHARE, 0, 1)
            assert difference.p <= exact * (1 + 1e-9)
            assert (difference.p < 0.05) == (difference.low > 0)
            assert both.estimate(SHARE).differs[0, 1] or exact >= 0.05 / rivals
            found += exact < 0.05
    assert found


@pytest.mark.parametrize("count", [10, 30, 100])
@pytest.mark.parametrize("discordant", [0.1, 0.5, 1])
def test_two_equal_entries_are_told_apart_no_more_often_than_promised(count, discordant):
    items, chance = np.arange(count), 0
    for losses in range(count // 2):
        for wins in range(losses + 1, count - losses + 1):
            shares = [discordant / 2, discordant / 2, 1 - discordant]
            likely = stats.multinomial.pmf([wins, losses, count - wins - losses], count, shares)
            if likely > 1e-6 and sample([items >= losses, items < count - wins]).difference(SHARE, 0, 1).p < 0.05:
                chance += 2 * likely
    assert chance < 0.06


def test_rare_large_losses_widen_the_interval_on_their_own_side_only():
    steady, brittle = np.full(2000, 0.9), np.where(np.arange(2000) < 8, 0, 0.91)
    difference = sample([brittle, steady]).difference(SHARE, 0, 1)
    # The share of failures is all that is in doubt, and Wilson's interval has its skew.
    failures = stats.binomtest(8, 2000).proportion_ci(method="wilson")
    assert difference.low == pytest.approx(0.01 - 0.91 * failures.high, abs=0.0004)
    assert difference.value - difference.low > 1.25 * (difference.high - difference.value)


def test_gap_is_nearly_welchs_interval_on_many_items():
    generator = np.random.default_rng(0)
    first, second = generator.beta(3, 2, 3000), generator.beta(2, 2, 2000)
    found = gaps_between(SHARE, sample(first), sample(second, np.arange(2000) + 3000))
    expected = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert found.value[0] == pytest.approx(first.mean() - second.mean())
    assert (found.low[0], found.high[0]) == pytest.approx(tuple(expected), abs=0.0005)


@pytest.mark.parametrize("sign", [1, -1])
def test_gap_pairs_the_clusters_that_both_samples_have(sign):
    generator = np.random.default_rng(0)
    first, second = 0.5 + np.outer([1, sign], generator.uniform(-0.3, 0.3, 3000)) + generator.random((2, 3000)) / 5
    labels, order = np.arange(3000) * 7 - 50, generator.permutation(3000)
    found = gaps_between(SHARE, sample(first, labels), sample(second[order], labels[order]))
    expected = stats.ttest_rel(first, second).confidence_interval()
    assert (found.low[0], found.high[0]) == pytest.approx(tuple(expected), abs=0.0005)
