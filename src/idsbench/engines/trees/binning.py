"""Training rows as one byte per value, made once and shared by all trees of a fit."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench._runtime.threads import thread_count, thread_map
from idsbench.engines.trees.arrays import read_only, unsigned
from idsbench.features.training_set import Balanced
from idsbench.splits.stratify import rows_by_class

BINS = 256
EDGE_ROWS = 2**17
"""Bin edges are learnt from at most about this many rows."""
WEIGHT_BITS = 26
"""Of 32; the others leave room for the times that a bootstrap draws a row."""
BLOCK_ROWS = 128


@dataclass(frozen=True)
class Binned:
    """Rows of positive weight, sorted by class. A position is a place in that order."""

    codes: NDArray[np.uint8]
    """By feature, then position."""
    low: NDArray[np.float32]
    high: NDArray[np.float32]
    """The least and the greatest value, by feature and bin."""
    rows: NDArray[np.int64]
    """The row at each position."""
    class_start: NDArray[np.int64]
    weight: NDArray[np.uint32]
    """Whole numbers, so that histograms add and subtract without rounding."""
    unit: float
    """The `weight` that counts as one row."""

    @property
    def n_features(self) -> int:
        return len(self.codes)

    def reweighted(self, weight: NDArray[np.float64]) -> "Binned":
        """With other weights, given by position. A row counts as its weight.

        Weights that average less than 1 are scaled up to that, or no limit on rows could be met.
        """
        weight = weight / min(1.0, weight.mean())
        unit = 2.0 ** (WEIGHT_BITS - int(np.frexp(weight.max())[1]))
        if unit > 1 and (weight == np.floor(weight)).all():
            unit = 1.0  # then the trees are exactly those of repeated rows
        return replace(self, weight=np.ceil(weight * unit).astype(np.uint32), unit=unit)


def bin_rows(data: Balanced, n_classes: int, n_jobs: int | None) -> Binned:
    X = read_only(data.X)
    classes = rows_by_class(data.y)
    classes += [np.empty(0, np.int64)] * (n_classes - len(classes))
    if data.weight is not None:
        classes = [rows[data.weight[rows] > 0] for rows in classes]
    rows = np.concatenate(classes)
    edges = _learn_edges(X, _edge_rows(classes), n_jobs)

    codes = np.empty((X.shape[1], len(rows)), np.uint8)
    bounds = np.linspace(0, len(rows), thread_count(n_jobs) + 1).astype(np.int64)
    lows, highs = zip(
        *thread_map(
            lambda span: _encode(X, rows, edges, codes, bounds[span], bounds[span + 1]),
            range(len(bounds) - 1),
            n_jobs,
        ),
        strict=True,
    )
    binned = Binned(
        codes,
        np.min(lows, axis=0),
        np.max(highs, axis=0),
        rows,
        np.cumsum([0, *map(len, classes)]),
        np.ones(len(rows), np.uint32),
        1.0,
    )
    return binned if data.weight is None else binned.reweighted(data.weight[rows])


def _edge_rows(classes: list[NDArray[np.int64]]) -> NDArray[np.int64]:
    """Evenly spaced rows of the large classes, and every row of the small ones."""
    picked, room = [], EDGE_ROWS
    for done, rows in enumerate(sorted(classes, key=len)):
        count = min(len(rows), max(1, room // (len(classes) - done)))
        picked.append(rows[np.arange(count) * len(rows) // max(count, 1)])
        room -= count
    return np.concatenate(picked)


def _learn_edges(
    X: NDArray[np.float32], rows: NDArray[np.int64], n_jobs: int | None
) -> NDArray[np.float32]:
    """Per feature, the greatest value that each bin takes, padded with infinity."""
    edges = np.full((X.shape[1], BINS), np.inf, np.float32)

    def learn(first: int) -> None:
        # 16 features are one cache line of a row.
        for feature, values in enumerate(_columns(X, rows, first, first + 16), first):
            values.sort()
            found = _edges_of_sorted(values)
            edges[feature, : len(found)] = found

    thread_map(learn, range(0, X.shape[1], 16), n_jobs)
    return edges


def _edges_of_sorted(values: NDArray[np.float32]) -> NDArray[np.float32]:
    distinct = values[:-1][values[:-1] != values[1:]]  # all but the greatest
    if len(distinct) < BINS:
        return distinct
    # Quantiles of the rows alone would spend every edge where the majority class is.
    by_rows = np.unique(_quantiles(values, BINS // 2 - 1))
    return np.union1d(by_rows, _quantiles(distinct, BINS - 1 - len(by_rows)))


def _quantiles(values: NDArray[np.float32], count: int) -> NDArray[np.float32]:
    return values[np.arange(1, count + 1) * len(values) // (count + 1)]


@kernel
def _columns(
    X: NDArray[np.float32], rows: NDArray[np.int64], first: int, end: int
) -> NDArray[np.float32]:
    columns = np.empty((min(end, X.shape[1]) - first, len(rows)), np.float32)
    for start in range(0, len(rows), BLOCK_ROWS):
        for column in range(len(columns)):
            for at in range(start, min(start + BLOCK_ROWS, len(rows))):
                value = X[unsigned(rows[unsigned(at)]), unsigned(first + column)]
                columns[column, unsigned(at)] = value
    return columns


@kernel
def _encode(
    X: NDArray[np.float32],
    rows: NDArray[np.int64],
    edges: NDArray[np.float32],
    codes: NDArray[np.uint8],
    first: int,
    end: int,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fill `codes` from position `first` to `end`, and return the bins' ranges there."""
    low, high = np.empty_like(edges), np.empty_like(edges)
    low[:], high[:] = np.inf, -np.inf
    for start in range(first, end, BLOCK_ROWS):
        for feature in range(X.shape[1]):
            for at in range(start, min(start + BLOCK_ROWS, end)):
                value = X[unsigned(rows[unsigned(at)]), feature]
                code = unsigned(0)
                for level in range(8):  # a binary search without branches
                    step = unsigned(BINS // 2 >> level)
                    code += step * unsigned(edges[feature, code + step - unsigned(1)] < value)
                codes[feature, unsigned(at)] = code
                if value < low[feature, code]:
                    low[feature, code] = value
                if value > high[feature, code]:
                    high[feature, code] = value
    return low, high
