import numpy as np
import pytest
from engines.tree_rows import binned
from scipy.stats import binom

from idsbench.engines.trees.growing import Rules, grow_tree
from idsbench.engines.trees.pruning import predicted_errors, prune
from idsbench.engines.trees.voting import sum_votes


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
