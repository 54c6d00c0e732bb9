"""Rows for the tests of the tree engine."""

import numpy as np

from idsbench.engines.trees import binning
from idsbench.features.training_set import Balanced


def binned(X, y, weight=None):
    y = np.asarray(y, np.int32)
    rows = Balanced(np.asarray(X, np.float32), y, weight, np.arange(len(y)))
    return binning.bin_rows(rows, int(y.max()) + 1, 2)


def lossless(seed, rows=1500):
    """No feature has more values than there are bins, so exact trees are an oracle."""
    rng = np.random.default_rng(seed)
    X = rng.integers(0, [2, 9, 60, 256, 200], (rows, 5)).astype(np.float32)
    y = (X[:, 1] > 6) + 2 * (X[:, 2] + X[:, 3] > 220)
    y = np.where(rng.random(rows) < 0.1, rng.integers(5, size=rows), y)
    return X, y, rng.integers(1, 1000, rows) / 8
