"""Sending rows down fitted trees."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.kernels import kernel
from idsbench._runtime.threads import thread_count, thread_map
from idsbench.engines.trees.arrays import read_only, unsigned
from idsbench.engines.trees.ensemble import LEAF, NODE, VOTE, Ensemble

BLOCK_ROWS = 16_384
"""Rows that pass through all trees together, while they stay in the cache."""
CROWDED = 24
"""A node that holds over one in this many of a block's rows is tested on all of them at once."""
MOST_MASKS = 48


def sum_votes(
    trees: Ensemble, X: NDArray[np.float32], n_jobs: int | None = None
) -> NDArray[np.float32]:
    """Scores by row and class. A row's sum runs in the trees' order, whatever the threads."""
    arrays = read_only(trees.roots), read_only(trees.nodes), read_only(trees.votes)
    if not (
        [(array.dtype, array.ndim) for array in arrays] == [(np.int64, 1), (NODE, 1), (VOTE, 1)]
        and _stays_in_bounds(*arrays, X.shape[1], trees.n_classes)
    ):
        raise UserError("The model's trees are damaged, or need other features. Train it again.")
    X = read_only(X)
    scores = np.zeros((len(X), trees.n_classes), np.float32)
    step = max(BLOCK_ROWS // 8, -(-len(X) // (4 * thread_count(n_jobs))))
    thread_map(
        lambda start: _add_votes(*arrays, X[start : start + step], scores[start : start + step]),
        range(0, len(X), step),
        n_jobs if len(X) > step else 1,
    )
    return scores


@kernel
def _stays_in_bounds(
    roots: NDArray[np.int64],
    nodes: NDArray[np.void],
    votes: NDArray[np.void],
    n_features: int,
    n_classes: int,
) -> bool:
    """Kernels check no index, and a saved model can hold anything."""
    sound = True
    for root in roots:
        sound &= 0 <= root < len(nodes)
    for index in range(len(nodes)):
        feature, first = nodes[index]["feature"], np.int64(nodes[index]["first"])
        sound_leaf = (feature == LEAF) & (first + nodes[index]["count"] <= len(votes))
        sound_split = (feature >= 0) & (feature < n_features)
        sound &= sound_leaf | sound_split & (first > index) & (first + 1 < len(nodes))
    for index in range(len(votes)):
        sound &= votes[index]["label"] < n_classes
    return sound


@kernel
def _add_votes(
    roots: NDArray[np.int64],
    nodes: NDArray[np.void],
    votes: NDArray[np.void],
    X: NDArray[np.float32],
    scores: NDArray[np.float32],
) -> None:
    """A block's rows go down a tree together, and are divided at each node without branches."""
    size = min(BLOCK_ROWS, len(X))
    columns = np.empty((X.shape[1], size + 16), np.float32)  # padded, to spread over cache sets
    # A node reads its run of rows from one list, and writes its children's runs to the other.
    lists = np.empty((2, size), np.uint16)
    waiting = np.empty((size + 1, 4), np.int64)
    masks = np.zeros((MOST_MASKS + 1, (size + 7) // 8 * 8), np.uint8)
    crowded = np.empty((MOST_MASKS + 1, 2), np.int64)
    sums = np.empty((scores.shape[1], size), np.float32)
    for start in range(0, len(X), size):
        count = min(size, len(X) - start)
        for row in range(count):
            for feature in range(X.shape[1]):
                columns[feature, row] = X[unsigned(start + row), feature]
        sums[:] = 0
        for root in roots:
            top = _pass_crowded_nodes(
                nodes, votes, root, columns, count, masks, crowded, sums, lists[0], waiting
            )
            while top:
                top -= 1
                node, side = nodes[waiting[top, 0]], waiting[top, 3]
                first, end = waiting[top, 1], waiting[top, 2]
                source, target = unsigned(side), unsigned(1 - side)
                if node["feature"] == LEAF:
                    for own in range(node["count"]):
                        vote = votes[node["first"] + own]
                        label, value = vote["label"], vote["value"]
                        for at in range(first, end):
                            sums[label, lists[source, unsigned(at)]] += value
                    continue
                column, threshold = unsigned(node["feature"]), node["threshold"]
                front, back = unsigned(first), unsigned(end - 1)
                for at in range(first, end):
                    listed = lists[source, unsigned(at)]
                    lists[target, front] = lists[target, back] = listed
                    goes_right = unsigned(columns[column, listed] > threshold)
                    front += unsigned(1) - goes_right
                    back -= goes_right
                child, middle = np.int64(node["first"]), np.int64(front)
                top = _push(waiting, top, child + 1, middle, end, 1 - side)
                top = _push(waiting, top, child, first, middle, 1 - side)
        for row in range(count):
            for label in range(len(sums)):
                scores[unsigned(start + row), label] = sums[label, row]


@kernel
def _pass_crowded_nodes(
    nodes: NDArray[np.void],
    votes: NDArray[np.void],
    root: int,
    columns: NDArray[np.float32],
    count: int,
    masks: NDArray[np.uint8],
    crowded: NDArray[np.int64],
    sums: NDArray[np.float32],
    listed: NDArray[np.uint16],
    waiting: NDArray[np.int64],
) -> int:
    """The top of a tree, where masks and vector instructions beat lists of rows.

    Rows that reach a sparse node are listed and wait there. Returns how many runs wait.
    """
    for row in range(masks.shape[1]):
        masks[0, row] = row < count
    crowded[0, 0], crowded[0, 1] = root, count
    top = filled = zero = np.int64(0)  # a literal would compile `_push` once more
    level = 0
    while level >= 0:
        index, held = crowded[level, 0], crowded[level, 1]
        node, mask = nodes[index], masks[level]
        if held * CROWDED < count or level == MOST_MASKS:
            first, words = filled, mask.view(np.uint64)
            for word in range(len(words) if held else 0):
                bits = words[word]
                while bits:
                    byte = trailing_zeros(bits) >> 3  # type: ignore[call-arg]
                    listed[unsigned(filled)] = 8 * word + byte
                    bits &= bits - unsigned(1)
                    filled += 1
            top = _push(waiting, top, index, first, filled, zero)
            level -= 1
        elif node["feature"] == LEAF:
            for own in range(node["count"]):
                vote = votes[node["first"] + own]
                into, value = sums[vote["label"]], vote["value"]
                for row in range(count):
                    into[row] += value * np.float32(mask[row])
            level -= 1
        else:
            column, threshold, right = columns[node["feature"]], node["threshold"], masks[level + 1]
            moved = np.uint16(0)
            for row in range(len(mask)):
                goes_right = np.uint8(mask[row] & (column[row] > threshold))
                right[row] = goes_right
                mask[row] ^= goes_right
                moved = np.uint16(moved + goes_right)
            crowded[level, 0], crowded[level, 1] = node["first"], held - moved
            crowded[level + 1, 0], crowded[level + 1, 1] = node["first"] + 1, moved
            level += 1
    return int(top)


@kernel
def _push(waiting: NDArray[np.int64], top: int, node: int, first: int, end: int, side: int) -> int:
    """Runs that wait are never empty and never overlap, so there is at most one per row."""
    waiting[top, 0], waiting[top, 1], waiting[top, 2], waiting[top, 3] = node, first, end, side
    return top + (end > first)
