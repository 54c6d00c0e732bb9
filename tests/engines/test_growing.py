import numpy as np
import pytest
from engines.tree_rows import binned, lossless
from sklearn.tree import DecisionTreeClassifier

from idsbench.engines.trees.ensemble import LEAF
from idsbench.engines.trees.growing import Rules, grow_tree
from idsbench.engines.trees.voting import sum_votes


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
