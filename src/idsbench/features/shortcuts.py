"""Finds single features that almost decide the label alone."""

import numpy as np
from numpy.typing import NDArray

from idsbench.splits import stratify

ALMOST_DECIDES = 0.95
"""Balanced accuracy, so that guessing the dominant class earns nothing."""
ROWS_PER_CLASS = 1000
FEWEST_ROWS = 10
BINS = 128


def single_feature_scores(X: NDArray[np.float32], y: NDArray[np.integer]) -> NDArray[np.float64]:
    """Per feature, the balanced accuracy of a lookup table on it, on rows it was not made from."""
    sizes = np.bincount(y)
    quotas = np.where(sizes >= FEWEST_ROWS, np.minimum(sizes, ROWS_PER_CLASS), 0)
    classes = np.count_nonzero(quotas)
    scores = np.zeros(X.shape[1])
    if classes < 2:
        return scores
    rows = stratify.sample(y, quotas, np.random.default_rng(0))
    codes = np.unique(y[rows], return_inverse=True)[1]
    fit, held = stratify.holdout(codes, 0.5, 0)
    weight = 1 / np.bincount(codes)[codes]
    for feature, values in enumerate(X[rows].T):
        ordered = np.sort(values[fit])
        distinct = np.unique(ordered)
        few = len(distinct) <= BINS
        edges = distinct if few else np.unique(ordered[:: max(1, len(fit) // BINS)])
        # A value on an edge gets a cell of its own: one port number can be a whole class.
        cells = np.searchsorted(edges, values, "left") + np.searchsorted(edges, values, "right")
        table = np.zeros((2 * len(edges) + 1, classes))
        np.add.at(table, (cells[fit], codes[fit]), weight[fit])
        # On few rows most cells are empty. They answer as the next filled one does.
        filled = np.flatnonzero(table.any(axis=1))
        answering = filled[np.searchsorted(filled, cells[held]).clip(max=len(filled) - 1)]
        right = table.argmax(axis=1)[answering] == codes[held]
        scores[feature] = np.average(right, weights=weight[held])
    return scores
