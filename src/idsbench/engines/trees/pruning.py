"""C4.5's error-based pruning, by subtree replacement."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

from idsbench.engines.trees.ensemble import LEAF, VOTE, Ensemble


def predicted_errors(counts: NDArray[np.float64], confidence: float) -> NDArray[np.float64]:
    """Per node as a leaf: its rows times the upper binomial confidence limit of its error rate."""
    rows, right = counts.sum(axis=1), counts.max(axis=1)
    return rows * betaincinv(rows - right + 1, right, 1 - confidence)


def prune(tree: Ensemble, confidence: float) -> Ensemble:
    """From the bottom up, a leaf replaces each subtree that is predicted to err no less."""
    is_split = tree.nodes["feature"] != LEAF
    left = tree.nodes["first"].astype(np.intp)
    counts = tree.leaf_scores() * tree.weight[:, None]
    splits_by_depth = []
    level = np.zeros(1, np.intp)
    while len(splits := level[is_split[level]]):
        splits_by_depth.append(splits)
        level = np.concatenate([left[splits], left[splits] + 1])

    for splits in reversed(splits_by_depth):
        counts[splits] = counts[left[splits]] + counts[left[splits] + 1]
    errors = predicted_errors(counts, confidence)
    for splits in reversed(splits_by_depth):
        below = errors[left[splits]] + errors[left[splits] + 1]
        is_split[splits] = below < errors[splits]
        errors[splits] = np.minimum(below, errors[splits])

    kept = np.arange(len(left)) == 0
    for splits in splits_by_depth:
        kept[left[splits]] = kept[left[splits] + 1] = kept[splits] & is_split[splits]
    return _rebuilt(tree, kept, ~is_split[kept], counts[kept])


def _rebuilt(
    tree: Ensemble, kept: NDArray[np.bool_], is_leaf: NDArray[np.bool_], counts: NDArray[np.float64]
) -> Ensemble:
    nodes = tree.nodes[kept]
    nodes["first"][~is_leaf] = (np.cumsum(kept) - 1)[nodes["first"][~is_leaf]]
    shares = counts[is_leaf] / counts[is_leaf].sum(axis=1, keepdims=True)
    leaf, label = np.nonzero(shares)
    votes = np.empty(len(leaf), VOTE)
    votes["label"], votes["value"] = label, shares[leaf, label]
    sizes = np.bincount(leaf)
    nodes["feature"][is_leaf] = LEAF
    nodes["first"][is_leaf], nodes["count"][is_leaf] = np.cumsum(sizes) - sizes, sizes
    gain = np.where(is_leaf, 0.0, tree.gain[kept])
    return replace(tree, nodes=nodes, votes=votes, weight=tree.weight[kept], gain=gain)
