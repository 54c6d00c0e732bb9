"""Finds test rows that a model could answer by recalling a near copy of them."""

import numpy as np
from scipy.spatial.distance import cdist

from idsbench.features.fold_inputs import encoded_blocks
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import TrainingSet
from idsbench.splits.split import Fold, Split

PROBES = 100
MOST_TRAINING_ROWS = 50_000
NEIGHBOURS = 50
"""A tight cluster with more rows than this is a kind of traffic, and no single connection."""
GAP = 10
"""How many times farther than the copies the next row must be."""
LEAST_GAIN = 0.2
"""In accuracy, of the copies' label over that of the next row."""


def near_copy_share(split: Split, fold: Fold, data: TrainingSet) -> float:
    """The share of test rows with near copies, or 0 if those tell no more than other rows do."""
    if len(fold.test_rows) < PROBES // 5 or len(data.y) <= NEIGHBOURS:
        return 0.0
    rng = np.random.default_rng(0)
    known = rng.permutation(len(data.y))[:MOST_TRAINING_ROWS]
    y, X, train = split.y, data.X[known], fold.train_rows[known]
    test = np.sort(rng.permutation(fold.test_rows)[:PROBES])
    scaler = FlowScaler.learn(X, data.categorical)
    probes = scaler.transform(np.concatenate(list(encoded_blocks(split, data.features, test))))
    distances = cdist(probes, scaler.transform(X))
    nearest = np.argpartition(distances, range(NEIGHBOURS), axis=1)[:, :NEIGHBOURS]
    ordered = np.take_along_axis(distances, nearest, axis=1)
    # Exact copies are counted elsewhere.
    jumps = (ordered[:, 1:] > GAP * ordered[:, :-1]) & (ordered[:, :1] > 0)
    copied = np.flatnonzero(jumps.any(axis=1))
    if not len(copied):
        return 0.0
    beyond = NEIGHBOURS - 1 - jumps[copied, ::-1].argmax(axis=1)
    right = y[train][nearest[copied]] == y[test][copied, None]
    gain = right[:, 0].mean() - right[np.arange(len(copied)), beyond].mean()
    return len(copied) / len(test) if gain > LEAST_GAIN else 0.0
