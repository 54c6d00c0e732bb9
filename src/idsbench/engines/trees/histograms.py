"""A node's weight by class and bin, for one feature at a time.

A tree keeps its rows as `samples`, each a position with its weight above it in one integer. The
samples are sorted by class, and a node is a table of `parts`: one run of samples per class that
it holds. Splitting only reorders a run within itself, so the runs of a node's descendants lie
inside its own.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench.engines.trees.arrays import unsigned
from idsbench.engines.trees.binning import BINS

CLASS, START, END, WEIGHT = range(4)
"""The columns of `parts`."""
HISTOGRAM_WIDTH = BINS + 8
"""A power of two would put all classes' counts of a bin in the same cache set."""
SMALL_NODE = 128
"""Up to this many samples, counting them afresh costs less than one pass over all bins."""


@kernel
def position_of(sample: np.uint64) -> np.uint64:
    return sample & unsigned(0xFFFFFFFF)


@kernel
def weight_of(sample: np.uint64) -> np.int64:
    return np.int64(sample >> unsigned(32))


@kernel
def pack_samples(
    weight: NDArray[np.uint32], class_start: NDArray[np.int64], parts: NDArray[np.int64]
) -> tuple[NDArray[np.uint64], int]:
    """The samples of positive weight, and the number of the root's `parts`, which it fills."""
    samples = np.empty(len(weight), np.uint64)
    filled = n_parts = 0
    for label in range(len(class_start) - 1):
        start, total = filled, 0
        for position in range(class_start[label], class_start[label + 1]):
            own = weight[unsigned(position)]
            samples[unsigned(filled)] = unsigned(own) << unsigned(32) | unsigned(position)
            filled += own > 0
            total += own
        if total:
            n_parts = add_part(parts, n_parts, label, start, filled, total)
    return samples, n_parts


@kernel
def add_part(
    parts: NDArray[np.int64], n_parts: int, label: int, start: int, end: int, weight: int
) -> int:
    parts[n_parts, CLASS], parts[n_parts, WEIGHT] = label, weight
    parts[n_parts, START], parts[n_parts, END] = start, end
    return n_parts + 1


@kernel
def update_histogram(
    histogram: NDArray[np.int64],
    counted: NDArray[np.int64],
    column: NDArray[np.uint8],
    samples: NDArray[np.uint64],
    parts: NDArray[np.int64],
    occupied: NDArray[np.uint8],
) -> int:
    """Bring a feature's `histogram` up to a large node; list and count its `occupied` bins.

    `counted` holds, per class, the run that the histogram was last made for. Trees on flows
    mostly peel a few rows off a large node, so it is often far cheaper to take away the samples
    that have left that run since than to count those that remain.
    """
    for part in range(len(parts)):
        label, start, end = parts[part, CLASS], parts[part, START], parts[part, END]
        old_start, old_end = counted[label, 0], counted[label, 1]
        counted[label, 0], counted[label, 1] = start, end
        row = unsigned(label)
        if old_start <= start and end <= old_end and old_end - old_start < 2 * (end - start):
            for first, stop in ((old_start, start), (end, old_end)):
                for at in range(first, stop):
                    sample = samples[unsigned(at)]
                    histogram[row, column[position_of(sample)]] -= weight_of(sample)
        else:
            for code in range(BINS):
                histogram[row, code] = 0
            for at in range(start, end):
                sample = samples[unsigned(at)]
                histogram[row, column[position_of(sample)]] += weight_of(sample)

    for code in range(BINS):
        occupied[code] = 0
    for part in range(len(parts)):
        row = unsigned(parts[part, CLASS])
        for code in range(BINS):
            occupied[code] |= histogram[row, code] != 0
    count = 0
    for code in range(BINS):
        is_occupied = occupied[code]
        occupied[unsigned(count)] = code
        count += is_occupied
    return count


@kernel
def list_samples(
    samples: NDArray[np.uint64], parts: NDArray[np.int64], listed: NDArray[np.uint32]
) -> None:
    """A small node's positions, weights and classes, so that one plain loop can count them."""
    count = 0
    for part in range(len(parts)):
        for at in range(parts[part, START], parts[part, END]):
            sample = samples[unsigned(at)]
            listed[unsigned(count), 0] = position_of(sample)
            listed[unsigned(count), 1] = weight_of(sample)
            listed[unsigned(count), 2] = parts[part, CLASS]
            count += 1


@kernel
def fill_histogram(
    histogram: NDArray[np.int64],
    column: NDArray[np.uint8],
    listed: NDArray[np.uint32],
    size: int,
    seen: NDArray[np.uint64],
    occupied: NDArray[np.uint8],
) -> int:
    """Count a small node into an empty `histogram`; list and count its `occupied` bins."""
    for at in range(size):
        code = unsigned(column[listed[at, 0]])
        histogram[listed[at, 2], code] += listed[at, 1]
        seen[code >> unsigned(6)] |= unsigned(1) << (code & unsigned(63))
    count = 0
    for word in range(BINS // 64):
        bits, seen[word] = seen[word], 0
        while bits:
            lowest: np.uint64 = trailing_zeros(bits)  # type: ignore[call-arg]
            occupied[unsigned(count)] = unsigned(64 * word) + lowest
            bits &= bits - unsigned(1)
            count += 1
    return count


@kernel
def empty_histogram(
    histogram: NDArray[np.int64], column: NDArray[np.uint8], listed: NDArray[np.uint32], size: int
) -> None:
    for at in range(size):
        histogram[listed[at, 2], column[listed[at, 0]]] = 0
