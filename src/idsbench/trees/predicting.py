"""Sending rows down fitted trees."""

import numpy as np
from numpy.typing import NDArray

from idsbench.errors import UserError
from idsbench.jit import kernel
from idsbench.resources import thread_count, thread_map
from idsbench.trees.arrays import read_only, unsigned
from idsbench.trees.ensemble import LEAF, NODE, VOTE, Ensemble

BLOCK = 1024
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
    step = max(BLOCK, -(-len(X) // (4 * thread_count(n_jobs))))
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
    """All rows of a block take one step at a time, so that none waits for another's memory."""
    travelling, reached = np.empty(BLOCK, np.uint32), np.empty(BLOCK, np.uint32)
    for start in range(0, len(X), BLOCK):
        block = X[start : start + BLOCK]
        for root in roots:
            for row in range(len(block)):
                travelling[row], reached[row] = row, root
            count = 0 if nodes[root]["feature"] == LEAF else len(block)
            while count:
                kept = 0
                for at in range(count):
                    own = travelling[at]
                    node = nodes[reached[own]]
                    goes_right = block[own, unsigned(node["feature"])] > node["threshold"]
                    child = unsigned(node["first"]) + unsigned(goes_right)
                    reached[own], travelling[unsigned(kept)] = child, own
                    kept += nodes[child]["feature"] != LEAF
                count = kept
            for row in range(len(block)):
                leaf = nodes[reached[row]]
                for at in range(leaf["count"]):
                    vote = votes[unsigned(leaf["first"] + at)]
                    scores[unsigned(start + row), vote["label"]] += vote["value"]
