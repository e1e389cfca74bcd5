import tracemalloc
from dataclasses import astuple, dataclass, field

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import f1_score

from proofboard.stats.sample import Sample, gaps_between
from proofboard.tasks.metric import MacroF1, Metric, Share, ratio


@dataclass(frozen=True, kw_only=True)
class Opaque(Metric):
    """A plug-in's metric: not hashable, and with a formula that the statistics cannot see."""

    inner: Metric
    calls: list = field(default_factory=list)

    def __call__(self, sums):
        self.calls.append(sums["items"].shape)
        return self.inner(sums)


def opaque(metric):
    return Opaque(name="opaque", title="", meaning="", inner=metric)


ACCURACY = Share(name="accuracy", title="", meaning="", part="right")
GRADED = Share(name="graded", title="", meaning="", part="graded")
RATIO = Share(name="ratio", title="", meaning="", part="wrong", whole="answered", higher_is_better=False)
MACRO_F1 = MacroF1(name="macro_f1", title="", meaning="", labels=3)
METRICS = [ACCURACY, GRADED, RATIO, MACRO_F1, opaque(RATIO)]
NONE = 3
STATISTICS = ["items", "right", "graded", "wrong", "answered", *(name for row in MACRO_F1.cells for name in row)]

each_metric = pytest.mark.parametrize("metric", METRICS, ids=lambda metric: metric.name)


def sample(gold, predicted, clusters=None):
    right, answered = predicted == gold, predicted != NONE
    cells = [gold * 4 + predicted == cell for cell in range(12)]
    columns = [np.ones_like(right), right, 0.7 * right + 0.1 * predicted, answered & ~right, answered, *cells]
    clusters = np.arange(len(gold)) if clusters is None else clusters
    return Sample(STATISTICS, np.stack(columns, axis=2).astype(float), clusters)


def answers(accuracies, items, seed=0):
    generator = np.random.default_rng(seed)
    gold = generator.choice(3, items, p=[0.6, 0.3, 0.1])
    wrong = (gold + generator.integers(1, 4, (len(accuracies), items))) % 4
    return gold, np.where(generator.random(wrong.shape) < np.array(accuracies)[:, None], gold, wrong)


@st.composite
def boards(draw, entries=(0, 4), items=(0, 30)):
    shape = draw(st.integers(*entries)), draw(st.integers(*items))
    gold = draw(arrays(np.intp, shape[1], elements=st.integers(0, 2)))
    predicted = draw(arrays(np.intp, shape, elements=st.integers(0, NONE)))
    clusters = draw(st.just(np.arange(shape[1])) | arrays(np.intp, shape[1], elements=st.integers(-4, 20)))
    return gold, predicted, clusters


@each_metric
@settings(deadline=None)
@given(board=boards())
def test_estimates_are_consistent(metric, board):
    found = sample(*board).estimate(metric)
    defined = ~np.isnan(sample(*board).values(metric))
    for column in astuple(found)[:-1]:
        assert_array_equal(np.isfinite(column), defined)
    value, low, high, rank, best, worst = (column[defined] for column in astuple(found)[:-1])
    assert ((low >= 0) & (low <= value) & (value <= high) & (high <= 1) & (high - low > 0.01)).all()
    assert ((best >= 1) & (best <= rank) & (rank <= worst) & (worst <= defined.sum())).all()
    assert_array_equal(found.differs, found.differs.T)
    assert not found.differs.diagonal().any() and not found.differs[~defined].any()


@each_metric
@settings(deadline=None)
@given(board=boards(entries=(2, 2)))
def test_difference_agrees_with_its_p_its_mirror_and_the_rank_range(metric, board):
    both = sample(*board)
    found, mirror = both.difference(metric, 0, 1), both.difference(metric, 1, 0)
    if np.isnan(both.values(metric)).any():
        assert np.isnan(astuple(found)).all()
        return
    assert -1 <= found.low <= found.value <= found.high <= 1 and found.low < found.high
    assert astuple(mirror) == pytest.approx((-found.value, -found.high, -found.low, found.p))
    assert (found.p < 0.05) == (found.low > 0 or found.high < 0) == both.estimate(metric).differs[0, 1]


@each_metric
@settings(deadline=None)
@given(board=boards(), cut=st.integers(0, 30))
def test_gap_is_defined_where_both_values_are(metric, board, cut):
    first, second = (sample(*(part[..., items] for part in board)) for items in (slice(cut), slice(cut, None)))
    found = gaps_between(metric, first, second)
    assert_array_equal(found.value, first.values(metric) - second.values(metric))
    defined = ~np.isnan(found.value)
    assert np.isnan([found.low[~defined], found.high[~defined]]).all()
    assert ((found.low <= found.value) & (found.value <= found.high) & (found.low < found.high))[defined].all()


@each_metric
@settings(deadline=None)
@given(board=boards(entries=(2, 4)))
def test_other_entries_and_cluster_names_change_nothing(metric, board):
    gold, predicted, clusters = board
    together, alone = sample(*board).estimate(metric), sample(gold, predicted[-1:], 5 - 3 * clusters).estimate(metric)
    assert_allclose(np.array(astuple(together)[:3])[:, -1:], astuple(alone)[:3], rtol=0, atol=1e-12)


@pytest.mark.parametrize("metric", METRICS[:-1], ids=lambda metric: metric.name)
def test_item_order_changes_nothing(metric):
    board = *answers([0.8, 0.5], 90), np.arange(90) // 4
    order = np.random.default_rng(0).permutation(90)
    shuffled = sample(*(part[..., order] for part in board))
    assert_allclose(astuple(shuffled.estimate(metric))[:6], astuple(sample(*board).estimate(metric))[:6], atol=1e-12)


@settings(deadline=None, max_examples=40)
@given(boards(entries=(1, 1), items=(1, 30)))
def test_macro_f1_matches_scikit_learn(board):
    gold, predicted, _ = board
    expected = f1_score(gold, predicted[0], labels=np.unique(gold), average="macro")
    assert sample(*board).values(MACRO_F1) == pytest.approx([expected])


def test_macro_f1_of_a_rare_label_all_missed_is_in_doubt():
    gold = np.repeat([0, 1], [198, 2])
    # One more hit would take the rare label's F1 from 0 to 0.5, and so the mean from 0.5 to 0.75.
    assert sample(gold, np.zeros((1, 200), dtype=int)).estimate(MACRO_F1).high[0] > 0.75


@each_metric
def test_identical_entries_never_differ(metric):
    gold, predicted = answers([0.7], 300)
    twins = sample(gold, predicted[[0, 0]])
    assert twins.difference(metric, 0, 1).p == 1
    assert_array_equal(astuple(twins.estimate(metric))[3:6], [[1, 1], [1, 1], [2, 2]])


@each_metric
def test_one_item_of_fifty_does_not_separate(metric):
    gold = np.arange(50) % 3
    found = sample(gold, np.array([gold, [1, *gold[1:]]])).estimate(metric)
    assert_array_equal([found.best_rank, found.worst_rank], [[1, 1], [2, 2]])


@pytest.mark.parametrize("metric", [ACCURACY, RATIO, MACRO_F1, opaque(ACCURACY)], ids=lambda metric: metric.name)
@pytest.mark.parametrize(("items", "worst"), [(1, 2), (2, 2), (3, 2), (5, 2), (8, 1), (200, 1)])
def test_all_right_beats_all_wrong_only_on_enough_items(metric, items, worst):
    gold = np.arange(items) % 3
    found = sample(gold, np.array([gold, (gold + 1) % 3])).estimate(metric)
    assert_array_equal([found.rank, found.worst_rank], [[1, 2], [worst, 2]])


@each_metric
def test_pairing_finds_a_steady_lead_that_overlapping_intervals_hide(metric):
    gold, (behind,) = answers([0.6], 600)
    both = sample(gold, np.array([np.where(np.arange(600) < 60, gold, behind), behind]))
    found = both.estimate(metric)
    assert found.low.max() < found.high.min()
    assert found.differs[0, 1]


def test_rank_ranges_allow_for_the_number_of_rivals():
    gold = np.zeros(100, dtype=int)
    predicted = np.array([gold, *[np.arange(100) < 8] * 30])
    assert sample(gold, predicted[:2]).estimate(ACCURACY).worst_rank[0] == 1
    assert sample(gold, predicted).estimate(ACCURACY).worst_rank[0] == 31


def test_entries_with_no_value_are_no_rivals():
    gold = np.zeros(100, dtype=int)
    predicted = np.array([gold, np.arange(100) < 8, *[gold + NONE] * 30])
    assert sample(gold, predicted).estimate(RATIO).differs[0, 1]


def test_rivals_that_are_far_behind_do_not_raise_the_bar():
    gold = np.zeros(400, dtype=int)
    close = [np.arange(400) < 5, (np.arange(400) >= 5) & (np.arange(400) < 21)]
    # 16 against 5 has p = 0.027: enough alone, and not if each of the 30 others took a share of the 0.05.
    found = sample(gold, np.array([*close, *[np.arange(400) < 300] * 30])).estimate(ACCURACY)
    assert_array_equal(found.worst_rank[:2], [1, 2])


def test_a_lead_in_half_of_the_clusters_is_found_against_an_entry_with_nothing_right():
    gold, clusters = np.zeros(201, dtype=int), np.arange(201) // 9
    some = np.ones(201, dtype=int)
    some[[9 * cluster + at for cluster in range(12) for at in range(2 + cluster % 2)]] = 0
    found = sample(gold, np.array([some, *[gold + 1] * 7]), clusters).estimate(ACCURACY)
    assert_array_equal([found.best_rank, found.worst_rank], [[1, *[2] * 7], [1, *[8] * 7]])


@pytest.mark.parametrize(("clusters", "differ"), [(1, False), (2, False), (8, True)])
def test_many_items_in_very_few_clusters_separate_nothing(clusters, differ):
    gold = np.zeros(400, dtype=int)
    found = sample(gold, np.array([gold, gold + 1]), np.arange(400) % clusters).estimate(ACCURACY)
    assert found.differs[0, 1] == differ


def test_entry_with_no_denominator_takes_no_place():
    gold = np.zeros(100, dtype=int)
    found = sample(gold, np.array([gold + 1, gold + NONE, gold])).estimate(RATIO)
    assert_array_equal([found.value, found.best_rank, found.worst_rank], [[1, np.nan, 0], *[[2, np.nan, 1]] * 2])


@pytest.mark.parametrize("metric", METRICS[:-1], ids=lambda metric: metric.name)
@pytest.mark.parametrize("size", [1, 5])
def test_closed_forms_and_the_bootstrap_agree(metric, size):
    gold, predicted = answers([0.8, 0.6], 1500)
    clusters = np.arange(1500 * size) // size
    first = sample(gold.repeat(size), predicted.repeat(size, axis=1), clusters)
    second = sample(gold, predicted[::-1])

    def widths(metric):
        results = first.estimate(metric), first.difference(metric, 0, 1), gaps_between(metric, first, second)
        return np.hstack([result.high - result.low for result in results])

    assert_allclose(widths(opaque(metric)), widths(metric), rtol=0.08)


def test_plug_in_is_resampled_once_and_only_for_an_interval():
    metric, two = opaque(ACCURACY), sample(*answers([0.8, 0.6], 40))
    two.values(metric)
    assert metric.calls == [(2,)]
    two.estimate(metric)
    two.difference(metric, 0, 1)
    assert metric.calls.count((1000, 2)) == 1


def test_subclass_with_its_own_formula_is_not_taken_for_a_share():
    class Halved(Share):
        def __call__(self, sums):
            return ratio(sums[self.part], 2 * sums[self.whole])

    one = sample(*answers([0.5], 2000))
    halved, whole = one.estimate(Halved(name="halved", title="", meaning="", part="right")), one.estimate(ACCURACY)
    assert_allclose([halved.low, halved.high], [whole.low / 2, whole.high / 2], atol=0.002)


@pytest.mark.parametrize(
    ("sizes", "approximate"),
    [([], True), ([1] * 19, True), ([1] * 20, False), ([7] * 20, False), ([40] + [1] * 30, True)],
)
def test_approximate_goes_by_effective_clusters(sizes, approximate):
    found = sample(*answers([0.5], sum(sizes)), np.repeat(np.arange(len(sizes)) * 3, sizes))
    assert (found.items, found.clusters, found.approximate) == (sum(sizes), len(sizes), approximate)


def test_a_value_outside_the_scale_is_no_value():
    inverse = Share(name="inverse", title="", meaning="", part="items", whole="right")
    assert np.isnan(sample(*answers([0.5], 40)).values(inverse)).all()


def test_mismatched_shapes_are_refused():
    with pytest.raises(ValueError, match=r"expected values\[entry, 4, 1\]"):
        Sample(["items"], np.ones((2, 3, 1)), np.arange(4))
    with pytest.raises(ValueError, match="same entries"):
        gaps_between(ACCURACY, sample(*answers([0.5], 9)), sample(*answers([0.5, 0.5], 9)))


@pytest.mark.parametrize(("entries", "items"), [(500, 2000), (50, 20_000)])
def test_large_boards_need_little_memory_beyond_their_own(entries, items):
    large = sample(*answers([0.6] * entries, items))
    tracemalloc.start()
    for metric in METRICS:
        large.estimate(metric)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200e6
