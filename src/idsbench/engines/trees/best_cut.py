"""The split criteria: the best cut of one feature, and the best feature of a node."""

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench.engines.trees.arrays import unsigned
from idsbench.engines.trees.histograms import CLASS, WEIGHT

CRITERIA = ("gini", "entropy", "gain_ratio")
GINI, ENTROPY, GAIN_RATIO = range(3)

CUT = np.dtype(
    [
        ("gain", np.float64),  # the fall in impurity, times the node's weight
        ("left_weight", np.float64),
        ("slot", np.int32),  # the feature's place among those that the tree may use
        ("last_left", np.uint8),  # the occupied bins on either side of the cut
        ("first_right", np.uint8),
    ],
    align=True,
)

_X_LOG_X = np.arange(1024) * np.log(np.maximum(np.arange(1024), 1))


@kernel
def _x_log_x(x: int) -> float:
    return _X_LOG_X[unsigned(x)] if x < len(_X_LOG_X) else x * np.log(np.float64(x))


@kernel
def best_gini_cut(
    histogram: NDArray[np.int64],
    parts: NDArray[np.int64],
    occupied: NDArray[np.uint8],
    n_cuts: int,
    min_leaf: float,
    sums: NDArray[np.float64],
) -> tuple[int, float, float]:
    """The index in `occupied` to cut after, or -1; the cut's gain; the weight on its left.

    Weight times Gini impurity is `W - sum(w**2) / W` over the classes. `sums` is scratch space
    that is all zero before and after.
    """
    total = squares = 0.0
    for part in range(len(parts)):
        row, whole = unsigned(parts[part, CLASS]), np.float64(parts[part, WEIGHT])
        total += whole
        squares += whole * whole
        running = 0
        for cut in range(n_cuts):
            running += histogram[row, occupied[cut]]
            left = np.float64(running)
            sums[0, cut] += left
            sums[1, cut] += left * left
            sums[2, cut] += (whole - left) * (whole - left)
    best, best_score, best_left = -1, -np.inf, 0.0
    for cut in range(n_cuts):
        left, right = sums[0, cut], total - sums[0, cut]
        score = (sums[1, cut] * right + sums[2, cut] * left) / (left * right)
        sums[0, cut] = sums[1, cut] = sums[2, cut] = 0
        if (score > best_score) & (min(left, right) >= min_leaf):
            best, best_score, best_left = cut, score, left
    return best, best_score - squares / total, best_left


@kernel
def best_entropy_cut(
    histogram: NDArray[np.int64],
    parts: NDArray[np.int64],
    occupied: NDArray[np.uint8],
    n_cuts: int,
    min_leaf: float,
    sums: NDArray[np.float64],
) -> tuple[int, float, float]:
    """As `best_gini_cut`. Weight times entropy is `W log W - sum(w log w)` over the classes."""
    total, terms = 0, 0.0
    for part in range(len(parts)):
        row, whole = unsigned(parts[part, CLASS]), parts[part, WEIGHT]
        running, term = 0, _x_log_x(whole)
        total += whole
        terms += term
        for cut in range(n_cuts):
            moved = histogram[row, occupied[cut]]
            if whole < len(_X_LOG_X) or moved:  # a table costs less than a branch, a log more
                running += moved
                term = _x_log_x(running) + _x_log_x(whole - running)
            sums[0, cut] += running
            sums[1, cut] += term
    best, best_score, best_left = -1, -np.inf, 0.0
    for cut in range(n_cuts):
        left = np.int64(sums[0, cut])
        score = sums[1, cut] - (_x_log_x(left) + _x_log_x(total - left))
        sums[0, cut] = sums[1, cut] = 0
        if (score > best_score) & (min(left, total - left) >= min_leaf):
            best, best_score, best_left = cut, score, np.float64(left)
    return best, best_score + _x_log_x(total) - terms, best_left


@kernel
def split_information(left: float, total: float) -> float:
    """The entropy of the two sides' sizes, times the node's weight."""
    right = total - left
    return left * np.log(total / left) + right * np.log(total / right)


@kernel
def choose_cut(cuts: NDArray[np.void], count: int, total: float, criterion: int) -> int:
    """The best of the features' `cuts`; of equals, the first.

    As in C4.5, only a cut of at least average gain can win by its gain ratio, since the ratio
    alone favours cutting off a few rows.
    """
    least_gain = -np.inf
    if criterion == GAIN_RATIO:
        least_gain = -1e-9 * total  # equal gains can round to just below their own mean
        for at in range(count):
            least_gain += cuts[at]["gain"] / count
    best, best_score = 0, -np.inf
    for at in range(count):
        score = cuts[at]["gain"]
        if score >= least_gain:
            if criterion == GAIN_RATIO:
                score /= split_information(cuts[at]["left_weight"], total)
            if score > best_score:
                best, best_score = at, score
    return best
