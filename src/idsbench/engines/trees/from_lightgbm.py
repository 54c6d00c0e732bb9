"""LightGBM's trees as an `Ensemble`, which predicts several times as fast as LightGBM does."""

from functools import lru_cache

import numpy as np

from idsbench.engines.trees.ensemble import LEAF, NODE, VOTE, Ensemble, join


@lru_cache(maxsize=4)
def read_booster(model: bytes) -> Ensemble:
    """From the text of a multiclass model of finite numbers. The votes add up to its raw scores."""
    header, *trees = (
        dict(line.split("=", 1) for line in block.splitlines() if "=" in line)
        for block in model.decode().partition("end of trees")[0].split("\nTree=")
    )
    n_features, n_classes = int(header["max_feature_idx"]) + 1, int(header["num_class"])
    parts = [_tree(tree, at % n_classes, n_features, n_classes) for at, tree in enumerate(trees)]
    return join(parts, np.ones(len(parts)))


def _tree(fields: dict[str, str], label: int, n_features: int, n_classes: int) -> Ensemble:
    feature, threshold, left, right, value = (
        np.array(fields[key].split(), np.float64)
        for key in ("split_feature", "threshold", "left_child", "right_child", "leaf_value")
    )
    # LightGBM numbers splits from 0 and leaves from -1 down. Split i's children go to 2i + 1, on.
    ids = np.append(0 if len(left) else -1, np.column_stack([left, right])).astype(np.int64)
    is_split = ids >= 0
    nodes = np.zeros(len(ids), NODE)
    nodes["feature"] = LEAF
    nodes["first"], nodes["count"] = np.where(is_split, 2 * ids + 1, ~ids), 1 + is_split
    nodes["feature"][is_split] = feature[ids[is_split]]
    # Rounded down, a threshold divides float32 values exactly as before.
    rounded = threshold.astype(np.float32)
    rounded[rounded > threshold] = np.nextafter(rounded[rounded > threshold], -np.inf)
    nodes["threshold"][is_split] = rounded[ids[is_split]]
    votes = np.empty(len(value), VOTE)
    votes["label"], votes["value"] = label, value
    unknown = np.zeros(len(nodes))
    return Ensemble(np.zeros(1, np.int64), nodes, votes, unknown, unknown, n_features, n_classes)
