"""Sending rows down fitted trees."""

import numpy as np
from numpy.typing import NDArray

from idsbench.errors import UserError
from idsbench.jit import kernel
from idsbench.resources import thread_count, thread_map
from idsbench.trees.arrays import read_only, unsigned
from idsbench.trees.ensemble import LEAF, NODE, VOTE, Ensemble

BLOCK = 8192
"""Rows that pass through all trees together, while they stay in the cache."""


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
    step = max(BLOCK // 4, -(-len(X) // (4 * thread_count(n_jobs))))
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
    size = min(BLOCK, len(X))
    columns = np.empty((X.shape[1], size + 16), np.float32)  # padded, to spread over cache sets
    # A node reads its run of rows from one list, and writes its children's runs to the other.
    lists = np.empty((2, size), np.uint16)
    waiting = np.empty((size + 1, 4), np.int64)
    for start in range(0, len(X), size):
        count = min(size, len(X) - start)
        for row in range(count):
            for feature in range(X.shape[1]):
                columns[feature, row] = X[unsigned(start + row), feature]
        for root in roots:
            for row in range(count):
                lists[0, row] = row
            zero = np.int64(0)  # a literal would compile `_push` once more
            top = _push(waiting, zero, root, zero, count, zero)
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
                            scores[unsigned(start + lists[source, unsigned(at)]), label] += value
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


@kernel
def _push(waiting: NDArray[np.int64], top: int, node: int, first: int, end: int, side: int) -> int:
    """Runs that wait are never empty and never overlap, so there is at most one per row."""
    waiting[top, 0], waiting[top, 1], waiting[top, 2], waiting[top, 3] = node, first, end, side
    return top + (end > first)
