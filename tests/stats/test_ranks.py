import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy.stats import rankdata

from proofboard.stats.ranks import rank, rank_range

NAN = np.nan


@given(st.lists(st.sampled_from([0, 0.1, 0.5, 0.9, 1, NAN]), min_size=1, max_size=12), st.booleans())
def test_ranks_match_scipy(values, higher_is_better):
    values = np.array(values, dtype=float)
    expected = rankdata(-values if higher_is_better else values, method="min", nan_policy="omit")
    assert_array_equal(rank(values, higher_is_better), expected)


def test_float_noise_is_a_tie_and_a_small_lead_is_not():
    assert_array_equal(rank(np.array([0.1 + 0.2, 0.3, 0.3 - 1e-9]), True), [1, 1, 3])


def test_no_entries():
    assert rank(np.array([]), True).shape == (0,)


def test_range_counts_only_the_pairs_that_differ():
    differs = np.zeros((5, 5), dtype=bool)
    for a, b in (0, 3), (0, 4), (2, 4):
        differs[a, b] = differs[b, a] = True
    best, worst = rank_range(np.array([1, NAN, 2, 3, 4]), differs)
    assert_array_equal(best, [1, NAN, 1, 2, 3])
    assert_array_equal(worst, [2, NAN, 3, 4, 4])
