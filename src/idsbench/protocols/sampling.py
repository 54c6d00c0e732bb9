"""A seeded sample that keeps the rare classes."""

import numpy as np
from numpy.typing import NDArray

from idsbench.errors import UserError

RARE_ROWS = 1000
MIX_CHANGED = (
    "Rare classes are commoner in it than in the files, also among the test rows, "
    "which raises their precision and F1."
)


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
