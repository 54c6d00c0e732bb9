"""Dividing a node's samples between its two children."""

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench.engines.trees.arrays import unsigned
from idsbench.engines.trees.histograms import (
    CLASS,
    END,
    START,
    WEIGHT,
    add_part,
    position_of,
    weight_of,
)


@kernel
def divide(
    parts: NDArray[np.int64],
    column: NDArray[np.uint8],
    last_left: int,
    histogram: NDArray[np.int64],
    has_histogram: bool,
    are_leaves: bool,
    samples: NDArray[np.uint64],
    spare: NDArray[np.uint64],
    left_parts: NDArray[np.int64],
    right_parts: NDArray[np.int64],
) -> tuple[int, int]:
    """Fill the children's parts and return their numbers. Either table may be `parts` itself.

    Samples keep their order, so that every pass over a column runs forwards through memory.
    """
    n_left = n_right = 0
    for part in range(len(parts)):
        label, whole = parts[part, CLASS], parts[part, WEIGHT]
        start, end = parts[part, START], parts[part, END]
        left = 0
        if has_histogram:
            for code in range(last_left + 1):
                left += histogram[unsigned(label), code]
        else:
            for at in range(start, end):
                sample = samples[unsigned(at)]
                left += weight_of(sample) * (column[position_of(sample)] <= last_left)

        # The heavier side stays at the front of the run, so only the lighter is copied twice.
        left_stays = 2 * left >= whole
        middle = end
        if 0 < left < whole and not are_leaves:
            kept, moved = unsigned(start), unsigned(0)
            for at in range(start, end):
                sample = samples[unsigned(at)]
                samples[kept] = spare[moved] = sample
                moves = unsigned((column[position_of(sample)] <= last_left) != left_stays)
                kept += unsigned(1) - moves
                moved += moves
            middle = np.int64(kept)
            for at in range(end - middle):
                samples[unsigned(middle + at)] = spare[at]

        front, back = (start, middle), (middle, end)
        if left > 0:
            first, stop = front if left_stays else back
            n_left = add_part(left_parts, n_left, label, first, stop, left)
        if left < whole:
            first, stop = back if left_stays else front
            n_right = add_part(right_parts, n_right, label, first, stop, whole - left)
    return n_left, n_right
