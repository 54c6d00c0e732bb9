"""F1 from counts, for a run's scores and for every choice that a model makes by it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[Any]
"""Rows, or their weight, with classes along the last axis."""


def confusion_counts(
    truth: NDArray[np.integer], predicted: NDArray[np.integer], size: int, weight: Any = None
) -> Counts:
    """True class by predicted class."""
    cells = np.bincount(truth.astype(np.int64) * size + predicted, weight, size * size)
    return cells.reshape(size, size)


def f1_by_class(right: Counts, called: Counts, support: Counts) -> NDArray[np.float64]:
    return 2 * right / (called + support)


def macro_f1(right: Counts, called: Counts, support: Counts) -> Any:
    """Over the classes with support. `right` and `called` may hold a row for each of many tries."""
    present = support > 0
    return f1_by_class(right[..., present], called[..., present], support[present]).mean(axis=-1)
