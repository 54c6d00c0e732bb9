from dataclasses import replace

import numpy as np
import pytest
from engines.tree_rows import binned, lossless

from idsbench._runtime.errors import UserError
from idsbench.engines.trees.growing import Rules, grow_tree
from idsbench.engines.trees.voting import sum_votes


def test_a_rows_scores_do_not_depend_on_its_block():
    X, y, _ = lossless(0)
    tree = grow_tree(binned(X, y), Rules(min_samples_leaf=3), 0)
    picked = np.random.default_rng(0).integers(len(X), size=70_001)
    np.testing.assert_array_equal(sum_votes(tree, X[picked], 2), sum_votes(tree, X)[picked])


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
