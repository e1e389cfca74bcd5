"""The mean over a sample's parts, against the textbook formulas for a stratified sample."""

import numpy as np
import pytest
from scipy import stats

from proofboard.stats.averaged_sample import AveragedSample
from proofboard.stats.sample import Sample
from proofboard.tasks.metric import ITEMS, Share

SHARE = Share(name="share", title="Share", meaning="The mean score.", part="part")


def values_of(scores):
    return np.stack([np.ones_like(scores), scores], axis=2).astype(float)


def averaged(scores, parts, clusters=None):
    return AveragedSample(
        [ITEMS, "part"], values_of(scores), np.arange(len(parts)) if clusters is None else clusters, parts
    )


def test_large_parts_give_the_stratified_interval_and_paired_test():
    generator, parts = np.random.default_rng(0), np.repeat([0, 1], [2000, 20000])
    scores = 0.8 * generator.random(22000) * (0.5 + 0.5 * parts) + 0.2 * generator.random((2, 22000))
    sample = averaged(scores, parts)
    estimate, difference = sample.estimate(SHARE), sample.difference(SHARE, 0, 1)
    for column, low, high in [
        (scores[0], estimate.low[0], estimate.high[0]),
        (scores[0] - scores[1], difference.low, difference.high),
    ]:
        mean = np.mean([column[parts == part].mean() for part in (0, 1)])
        reach = 1.96 * np.hypot(*(stats.sem(column[parts == part]) for part in (0, 1))) / 2
        assert (low, high) == pytest.approx((mean - reach, mean + reach), abs=4e-4)


def test_parts_that_repeat_the_same_clusters_add_no_certainty():
    scores = np.random.default_rng(0).random((1, 200))
    once = Sample([ITEMS, "part"], values_of(scores), np.arange(200)).estimate(SHARE)
    thrice = averaged(np.tile(scores, 3), np.repeat([0, 1, 2], 200), np.tile(np.arange(200), 3)).estimate(SHARE)
    assert (thrice.low[0], thrice.high[0]) == pytest.approx((once.low[0], once.high[0]), abs=1e-3)


@pytest.mark.parametrize("right", [0, 1, 100, 200])
def test_parts_of_one_item_give_clopper_pearson(right):
    estimate = averaged(np.arange(200)[None] < right, np.arange(200)).estimate(SHARE)
    exact = stats.binomtest(right, 200).proportion_ci()
    assert (estimate.low[0], estimate.high[0]) == pytest.approx(tuple(exact), abs=0.003)


def test_a_part_on_which_a_ratio_is_undefined_is_left_out():
    metric = Share(name="rate", title="Rate", meaning="A rate.", part="part", whole="whole")
    values = np.array([[[1, 1], [0, 1], [1, 1]], [[1, 1], [0, 1], [0, 0]], [[0, 0]] * 3], dtype=float)
    estimate = AveragedSample(["part", "whole"], values, np.arange(3), np.array([0, 0, 1])).estimate(metric)
    assert estimate.value == pytest.approx([0.75, 0.5, np.nan], nan_ok=True)
