"""Finds test rows that a model could answer by recalling a near copy of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from idsbench.datasets.dataset import Column, Dataset
from idsbench.features.encoding import Encoder, categorical_mask, encoded_rows
from idsbench.features.scaling import FlowScaler
from idsbench.splits.stratify import Rows

PROBES = 100
MOST_TRAINING_ROWS = 50_000
NEIGHBOURS = 50
"""A tight cluster with more rows than this is a kind of traffic, and no single connection."""
GAP = 10
"""How many times farther than the copies the next row must be."""
LEAST_GAIN = 0.2
"""In accuracy, of the copies' label over that of the next row."""


def near_copy_share(
    dataset: Dataset, columns: Sequence[Column], y: NDArray[np.int32], train: Rows, test: Rows
) -> float:
    """The share of test rows with near copies, or 0 if those tell no more than other rows do."""
    if len(test) < PROBES // 5 or len(train) <= NEIGHBOURS:
        return 0.0
    rng = np.random.default_rng(0)
    train, test = (
        np.sort(rng.permutation(rows)[:most])
        for rows, most in ((train, MOST_TRAINING_ROWS), (test, PROBES))
    )
    X, features = encoded_rows(dataset, columns, train)
    probes = dataset.matrix([column.name for column in columns], test)
    scaler = FlowScaler.learn(X, categorical_mask(features))
    probes = scaler.transform(Encoder(features, columns).encode_in_place(probes))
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
