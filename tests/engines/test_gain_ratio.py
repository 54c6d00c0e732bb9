import numpy as np
import pytest
from engines.tree_rows import binned
from scipy.stats import entropy

from idsbench.engines.trees.gain_ratio import gain_ratios
from idsbench.engines.trees.growing import Rules, grow_tree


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
