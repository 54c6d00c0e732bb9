"""A seeded sample of training rows that keeps the rare classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows

RARE_ROWS = 1000


@dataclass(frozen=True)
class Limits:
    max_rows: int | None = None
    max_rows_per_class: int | None = None

    def sample(self, rows: Rows, leaves: NDArray[np.int32], seed: int) -> Rows:
        """`leaves` holds the finest class of every row of the dataset."""
        if self == Limits():
            return rows
        wanted = quotas(np.bincount(leaves[rows]), self.max_rows, self.max_rows_per_class)
        return rows[stratify.sample(leaves[rows], wanted, np.random.default_rng([seed, 5]))]


def quotas(
    counts: NDArray[np.int64], max_rows: int | None, max_rows_per_class: int | None
) -> NDArray[np.int64]:
    """Rows to keep of each class.

    Up to half of `max_rows` is shared equally, at most RARE_ROWS a class, and the rest in
    proportion to what the classes have left.
    """
    counts = np.minimum(counts, max_rows_per_class or counts)
    if max_rows is None or counts.sum() <= max_rows:
        return counts
    classes = np.count_nonzero(counts)
    if max_rows < classes:
        raise UserError(f"dataset.max_rows={max_rows} is less than the {classes} classes.")
    floors = np.minimum(counts, np.clip(max_rows // (2 * classes), 1, RARE_ROWS))
    left = np.cumsum(counts - floors)
    return floors + np.diff(left * (max_rows - floors.sum()) // left[-1], prepend=0)
