"""Exact nearest neighbours, by a k-d tree made for many correlated features.

SciPy's tree prunes by splitting planes and measures one point at a time. This one prunes by
each node's tight box, and measures a whole leaf at once with vector instructions.
"""

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench._runtime.threads import map_row_blocks

Floats = NDArray[np.float32]

LEAF_SIZE = 32
"""Points in every leaf; the last is padded with points at infinity."""
AXES_PER_CHECK = 8
FAST_MATH = {"reassoc", "contract", "nnan", "nsz"}
"""All of fast math but the promise that there is no infinity."""


def nearest(
    points: NDArray[np.floating], queries: NDArray[np.floating], k: int, n_jobs: int | None
) -> NDArray[np.int64]:
    """Per query, the positions of its `k` nearest points, nearest first."""
    # Turned onto their principal axes the distances stay the same, the boxes get far tighter,
    # and the first few axes hold most of any distance.
    sample = points[:: max(1, len(points) // 2048)].astype(np.float64)
    centre = np.median(sample[::8], axis=0).astype(np.float32)
    sample -= sample.mean(axis=0)
    varies = (points != points[0]).any(axis=0)  # any other adds the same to every distance
    sample = sample[:, varies]
    width = AXES_PER_CHECK * max(1, -(-sample.shape[1] // AXES_PER_CHECK))
    axes = np.zeros((points.shape[1], width), np.float32)
    axes[varies, : sample.shape[1]] = np.linalg.eigh(sample.T @ sample)[1][:, ::-1]

    def turned(rows: NDArray[np.floating]) -> Floats:
        return (rows - centre).astype(np.float32, copy=False) @ axes

    tree = _build(turned(points))
    # Neighbouring queries visit the same leaves, which then stay in the CPU's cache.
    targets = turned(queries)
    order = np.argsort(targets[:, 0], kind="stable")
    found = np.empty((len(queries), k), np.int64)
    found[order] = map_row_blocks(lambda rows: _search(*tree, targets[rows], k), order, 512, n_jobs)
    return found


@kernel
def _build(points: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats, Floats, Floats]:
    """A node's children are `child` and the next one; a leaf's `child` is -1 - its number."""
    count, width = points.shape
    leaves = (count + LEAF_SIZE - 1) // LEAF_SIZE
    order = np.arange(count)
    child = np.empty(2 * leaves - 1, np.int64)
    spans = np.empty((len(child), 2), np.int64)
    spans[0, 0], spans[0, 1] = 0, count
    made = 1
    for node in range(len(child)):
        start, stop = spans[node, 0], spans[node, 1]
        if stop - start <= LEAF_SIZE:
            child[node] = -1 - start // LEAF_SIZE
            continue
        middle = start + _split(points, order[start:stop])
        child[node] = made
        spans[made, 0], spans[made, 1] = start, middle
        spans[made + 1, 0], spans[made + 1, 1] = middle, stop
        made += 2

    by_leaf = np.full((leaves, width, LEAF_SIZE), np.inf, np.float32)
    low = np.full((len(child), width), np.inf, np.float32)
    high = np.full((len(child), width), -np.inf, np.float32)
    for node in range(len(child) - 1, -1, -1):
        first = child[node]
        if first >= 0:
            for axis in range(width):
                low[node, axis] = min(low[first, axis], low[first + 1, axis])
                high[node, axis] = max(high[first, axis], high[first + 1, axis])
            continue
        for at in range(spans[node, 0], spans[node, 1]):
            for axis in range(width):
                value = points[order[at], axis]
                by_leaf[at // LEAF_SIZE, axis, at % LEAF_SIZE] = value
                low[node, axis] = min(low[node, axis], value)
                high[node, axis] = max(high[node, axis], value)
    return order, child, by_leaf, low, high


@kernel
def _split(points: Floats, rows: NDArray[np.int64]) -> int:
    """Reorders `rows` about the mean of their widest axis; returns a whole number of leaves."""
    width = points.shape[1]
    total, squares = np.zeros(width), np.zeros(width)
    sample = rows[:: max(1, len(rows) // 64)]
    for row in sample:
        for axis in range(width):
            offset = np.float64(points[row, axis]) - points[sample[0], axis]
            total[axis] += offset
            squares[axis] += offset * offset
    widest = 0
    for axis in range(width):
        squares[axis] -= total[axis] ** 2 / len(sample)
        if squares[axis] > squares[widest]:
            widest = axis
    mean = points[sample[0], widest] + total[widest] / len(sample)
    values = np.empty(len(rows), np.float32)
    below = 0
    for at in range(len(rows)):
        values[at] = points[rows[at], widest]
        below += values[at] < mean
    leaves = (len(rows) + LEAF_SIZE - 1) // LEAF_SIZE
    wanted = (below + LEAF_SIZE // 2) // LEAF_SIZE if below else leaves // 2
    fewest = max(1, leaves // 64)  # bounds the depth
    cut = LEAF_SIZE * min(max(wanted, fewest), leaves - fewest)
    _partition_at(values, rows, cut)
    return cut


@kernel
def _partition_at(values: Floats, rows: NDArray[np.int64], rank: int) -> None:
    """Hoare's selection on both arrays. NumPy's own takes Numba seconds to compile."""
    start, last = 0, len(values) - 1
    while start < last:
        pivot, up, down = values[rank], start, last
        while up <= down:
            while values[up] < pivot:
                up += 1
            while values[down] > pivot:
                down -= 1
            if up <= down:
                values[up], values[down] = values[down], values[up]
                rows[up], rows[down] = rows[down], rows[up]
                up, down = up + 1, down - 1
        start, last = (up if down < rank else start), (down if rank < up else last)


@kernel(inline="always")
def _box_distance(low: Floats, high: Floats, node: int, query: Floats) -> np.float32:
    total = np.float32(0)
    for axis in range(len(query)):
        under, over = low[node, axis] - query[axis], query[axis] - high[node, axis]
        gap = under if under > over else over
        gap = gap if gap > 0 else np.float32(0)
        total += gap * gap
    return total


@kernel(fastmath=FAST_MATH)
def _search(
    order: NDArray[np.int64],
    child: NDArray[np.int64],
    by_leaf: Floats,
    low: Floats,
    high: Floats,
    queries: Floats,
    k: int,
) -> NDArray[np.int64]:
    found = np.zeros((len(queries), k), np.int64)
    best, sums = np.empty(k, np.float32), np.empty(LEAF_SIZE, np.float32)
    waiting, bounds = np.empty(len(child), np.int64), np.empty(len(child), np.float32)
    for index in range(len(queries)):
        query = queries[index]
        best[:] = np.inf
        waiting[0], bounds[0], depth = 0, 0, 1
        while depth:
            depth -= 1
            if bounds[depth] >= best[k - 1]:
                continue
            first = child[waiting[depth]]
            if first >= 0:
                left = _box_distance(low, high, first, query)
                right = _box_distance(low, high, first + 1, query)
                # The nearer child goes on top.
                waiting[depth], bounds[depth] = first + (left <= right), max(left, right)
                waiting[depth + 1], bounds[depth + 1] = first + (left > right), min(left, right)
                depth += 2
                continue
            leaf = -1 - first
            if not _measure_leaf(by_leaf, leaf, query, best[k - 1], sums):
                continue
            for slot in range(LEAF_SIZE):
                if sums[slot] < best[k - 1]:
                    place = k - 1
                    while place and best[place - 1] > sums[slot]:
                        best[place], found[index, place] = best[place - 1], found[index, place - 1]
                        place -= 1
                    best[place], found[index, place] = sums[slot], order[leaf * LEAF_SIZE + slot]
    return found


@kernel(inline="always")
def _measure_leaf(by_leaf: Floats, leaf: int, query: Floats, limit: float, sums: Floats) -> bool:
    """Squared distances into `sums`. Gives up, with False, once all are past `limit`."""
    for slot in range(len(sums)):
        sums[slot] = 0
    for group in range(len(query) // AXES_PER_CHECK):
        first = np.uint64(group * AXES_PER_CHECK)  # unsigned, to spare the check for negatives
        within = np.int32(0)
        for slot in range(len(sums)):
            total = sums[slot]
            for step in range(AXES_PER_CHECK):
                axis = first + np.uint64(step)
                gap = by_leaf[leaf, axis, slot] - query[axis]
                total += gap * gap
            sums[slot] = total
            within = np.int32(within | (total < limit))
        if not within:
            return False
    return True
