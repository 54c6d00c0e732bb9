from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom, entropy
from sklearn.tree import DecisionTreeClassifier

from idsbench._runtime.errors import UserError
from idsbench.engines.trees import binning
from idsbench.engines.trees.ensemble import LEAF
from idsbench.engines.trees.gain_ratio import gain_ratios
from idsbench.engines.trees.growing import Rules, grow_tree
from idsbench.engines.trees.pruning import predicted_errors, prune
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import Balanced


def binned(X, y, weight=None):
    y = np.asarray(y, np.int32)
    rows = Balanced(np.asarray(X, np.float32), y, weight, np.arange(len(y)))
    return binning.bin_rows(rows, int(y.max()) + 1, 2)


def lossless(seed, rows=1500):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, [2, 9, 60, 256, 200], (rows, 5)).astype(np.float32)
    y = (X[:, 1] > 6) + 2 * (X[:, 2] + X[:, 3] > 220)
    y = np.where(rng.random(rows) < 0.1, rng.integers(5, size=rows), y)
    return X, y, rng.integers(1, 1000, rows) / 8


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(3))
def test_every_split_is_as_good_as_scikit_learns(criterion, seed):
    """Node by node, since equally good splits would send two whole trees apart."""
    X, y, weight = lossless(seed, 600)
    tree = grow_tree(binned(X, y, weight), Rules(criterion), seed)
    waiting = [(0, np.arange(len(y)))]
    while waiting:
        index, rows = waiting.pop()
        node = tree.nodes[index]
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1)
        oracle = stump.fit(X[rows], y[rows], weight[rows]).tree_
        assert tree.weight[index] == pytest.approx(weight[rows].sum())
        assert (node["feature"] == LEAF) == (oracle.node_count == 1)
        if node["feature"] != LEAF:
            gain = oracle.impurity * oracle.weighted_n_node_samples @ [1, -1, -1]
            in_nats = np.log(2) if criterion == "entropy" else 1
            assert tree.gain[index] == pytest.approx(gain * in_nats, rel=1e-6)
            right = X[rows, node["feature"]] > node["threshold"]
            waiting += [(node["first"], rows[~right]), (node["first"] + 1, rows[right])]


@pytest.mark.parametrize("limit", [{"min_samples_leaf": 90}, {"min_samples_split": 500}])
def test_limited_trees_match_scikit_learn_on_new_rows(limit):
    X, y, _ = lossless(0, 4000)
    new = lossless(1)[0] + np.float32(0.25)
    oracle = DecisionTreeClassifier(max_depth=3, **limit).fit(X, y)
    tree = grow_tree(binned(X, y), Rules(max_depth=3, **limit), 0)
    np.testing.assert_allclose(sum_votes(tree, new), oracle.predict_proba(new), atol=1e-6)
    np.testing.assert_allclose(tree.importances(), oracle.feature_importances_, atol=1e-9)
    assert tree.training_accuracy() == pytest.approx(oracle.score(X, y))


def test_a_chain_of_255_splits_is_grown_whole():
    X, y = np.arange(256, dtype=np.float32)[:, None], np.arange(256) % 2
    assert (sum_votes(grow_tree(binned(X, y), Rules(), 0), X).argmax(axis=1) == y).all()


def test_a_rows_scores_do_not_depend_on_its_block():
    X, y, _ = lossless(0)
    tree = grow_tree(binned(X, y), Rules(min_samples_leaf=3), 0)
    picked = np.random.default_rng(0).integers(len(X), size=70_001)
    np.testing.assert_array_equal(sum_votes(tree, X[picked], 2), sum_votes(tree, X)[picked])


def test_bins_keep_the_order_of_values_beyond_the_edge_sample(monkeypatch):
    monkeypatch.setattr(binning, "EDGE_ROWS", 500)
    rng = np.random.default_rng(0)
    X = (rng.standard_cauchy((5000, 19)) ** 3).astype(np.float32)
    made = binned(X, rng.integers(3, size=5000))
    for values, codes, low, high in zip(
        X[made.rows].T, made.codes, made.low, made.high, strict=True
    ):
        used = np.unique(codes)
        assert len(used) > 100
        assert (high[used[:-1]] < low[used[1:]]).all()
        assert ((low[codes] <= values) & (values <= high[codes])).all()


def test_gain_ratio_by_hand():
    # Ten rows, five a class. The features cut off (4, 0), (5, 1) and (3, 2) of them.
    y = [0] * 5 + [1] * 5
    X = np.ones((10, 3))
    X[:4, 0] = X[:6, 1] = X[[0, 1, 2, 5, 6], 2] = 0
    ratio = (1 - 0.6 * 0.650022) / 0.970951  # H(1/6) and H(0.4), in bits
    expected = [ratio, ratio, 1 - 0.970951]
    np.testing.assert_allclose(gain_ratios(binned(X, y)), expected, atol=1e-5)


def test_gain_ratio_chooses_among_cuts_of_at_least_average_gain():
    y = np.repeat([0, 1], 50)
    cut_off = np.array(
        [
            (42, 8),
            (28, 0),
            (25, 24),
        ]
    )
    X = np.array([np.r_[np.arange(50) >= a, np.arange(50) >= b] for a, b in cut_off]).T

    def root(criterion, features):
        rules = Rules(criterion, max_depth=1)
        return grow_tree(binned(X, y), rules, 0, np.array(features)).nodes[0]["feature"]

    ratios = gain_ratios(binned(X, y))
    assert ratios[0] == pytest.approx(1 - entropy([42, 8], base=2))
    assert ratios[1] > ratios[0]
    assert root("entropy", [0, 1, 2]) == 0
    assert root("gain_ratio", [0, 1, 2]) == 1
    assert root("gain_ratio", [0, 1]) == 0


def test_pruning_follows_quinlans_example():
    # Leaves of 6, 9 and 1 rows are predicted to err 3.273 times, and one leaf of 16 less.
    counts = np.array([[6.0, 0], [9, 0], [0, 1], [15, 1]])
    errors = predicted_errors(counts, 0.25)
    assert errors[:3].sum() == pytest.approx(3.273, abs=0.002)
    assert binom.cdf(1, 16, errors[3] / 16) == pytest.approx(0.25)
    X = np.repeat([0, 1, 2, 3], [6, 1, 9, 30]).astype(np.float32)[:, None]
    tree = prune(grow_tree(binned(X, X[:, 0] % 2), Rules("gain_ratio"), 0), 0.25)
    assert len(tree.nodes) == 3
    np.testing.assert_allclose(sum_votes(tree, X[[6, -1]]), [[15 / 16, 1 / 16], [0, 1]])


@pytest.mark.parametrize(
    ("array", "field", "at", "value"),
    [
        ("nodes", "feature", 0, 5),
        ("nodes", "feature", 0, -2),
        ("nodes", "first", 0, 0),
        ("nodes", "first", 0, 10**6),
        ("nodes", "count", -1, 10**6),
        ("votes", "label", 0, 5),
    ],
)
def test_a_damaged_tree_is_refused(array, field, at, value):
    X, y, _ = lossless(0)
    tree = grow_tree(binned(X, y), Rules(), 0)
    damaged = getattr(tree, array).copy()
    damaged[field][at] = value
    with pytest.raises(UserError, match="damaged"):
        sum_votes(replace(tree, **{array: damaged}), X)
