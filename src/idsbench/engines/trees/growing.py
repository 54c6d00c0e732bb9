"""Growing one tree from binned rows."""

from dataclasses import dataclass
from math import log2, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench.engines.trees.arrays import unsigned
from idsbench.engines.trees.best_cut import (
    CRITERIA,
    CUT,
    GINI,
    best_entropy_cut,
    best_gini_cut,
    choose_cut,
)
from idsbench.engines.trees.binning import BINS, Binned
from idsbench.engines.trees.ensemble import LEAF, NODE, VOTE, Ensemble
from idsbench.engines.trees.histograms import (
    CLASS,
    END,
    HISTOGRAM_WIDTH,
    SMALL_NODE,
    START,
    WEIGHT,
    empty_histogram,
    fill_histogram,
    list_samples,
    pack_samples,
    update_histogram,
)
from idsbench.engines.trees.partitioning import divide
from idsbench.engines.trees.randomness import draw_below

MOST_WAITING = 128
"""The heavier child grows first, to reuse its parent's histograms, until half of this many nodes
wait. Then the lighter one does, which halves the weight with each further node that waits."""
INDEX, DEPTH, N_PARTS = range(3)
"""The columns of `waiting`."""


@dataclass(frozen=True)
class Rules:
    """How a tree grows. The names are scikit-learn's, but limits on rows count their weight."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_features: str | int | float | None = None

    def features_per_node(self, available: int) -> int:
        match self.max_features:
            case None:
                return available
            case "sqrt":
                wanted = sqrt(available)
            case "log2":
                wanted = log2(available)
            case float() | np.floating():
                wanted = self.max_features * available
            case _:
                wanted = int(self.max_features)
        return min(max(int(wanted), 1), available)


def grow_tree(
    binned: Binned, rules: Rules, seed: int, features: NDArray[np.intp] | None = None
) -> Ensemble:
    """A tree on `features`, or on all. Its leaves vote their classes' shares of the weight."""
    allowed = np.arange(binned.n_features) if features is None else np.array(features, np.int64)
    # The lowest limits are none at all, even for rows that weigh less than 1.
    min_leaf = rules.min_samples_leaf * binned.unit if rules.min_samples_leaf > 1 else 0.0
    min_split = rules.min_samples_split * binned.unit if rules.min_samples_split > 2 else 0.0
    nodes, weight, gain, votes = _grow(
        binned.codes,
        binned.low,
        binned.high,
        binned.class_start,
        binned.weight,
        allowed,
        min(int(rules.max_depth or len(binned.rows)), len(binned.rows)),
        max(min_split, 2 * min_leaf),
        (CRITERIA.index(rules.criterion), min_leaf, rules.features_per_node(len(allowed))),
        unsigned(seed),
    )
    return Ensemble(
        np.zeros(1, np.int64),
        nodes.copy(),  # the kernel's arrays have room for the largest possible tree
        votes.copy(),
        weight / binned.unit,
        gain / binned.unit,
        binned.n_features,
        len(binned.class_start) - 1,
    )


@kernel
def _grow(
    codes: NDArray[np.uint8],
    low: NDArray[np.float32],
    high: NDArray[np.float32],
    class_start: NDArray[np.int64],
    sample_weight: NDArray[np.uint32],
    features: NDArray[np.int64],
    max_depth: int,
    min_split: float,
    cut_rules: tuple[int, float, int],
    random: np.uint64,
) -> tuple[NDArray[np.void], NDArray[np.float64], NDArray[np.float64], NDArray[np.void]]:
    """Depth first: weigh a node, find its cuts, then make it a leaf or divide it at the best."""
    n_rows, n_slots, n_classes = len(sample_weight), len(features), len(class_start) - 1
    # Pages that are never written cost no memory.
    nodes, votes = np.empty(2 * n_rows, NODE), np.empty(n_rows, VOTE)
    weight, gain = np.empty(2 * n_rows, np.float64), np.empty(2 * n_rows, np.float64)
    waiting = np.zeros((MOST_WAITING, 3), np.int64)
    waiting_parts = np.empty((MOST_WAITING, n_classes, 4), np.int64)
    constant = np.zeros((MOST_WAITING, n_slots), np.uint8)
    samples, waiting[0, N_PARTS] = pack_samples(sample_weight, class_start, waiting_parts[0])
    spare, workspace = np.empty(n_rows, np.uint64), _workspace(n_slots, n_classes)
    cuts, histograms = workspace[:2]

    top, n_nodes, n_votes = 0, 1, 0
    while top >= 0:
        index, depth = waiting[top, INDEX], waiting[top, DEPTH]
        node, parts = nodes[index], waiting_parts[top, : waiting[top, N_PARTS]]
        total, size = _weight_and_size(parts)
        weight[index], gain[index], n_cuts = total, 0.0, 0
        if len(parts) > 1 and depth < max_depth and total >= min_split:
            n_cuts, random = _find_cuts(
                codes, features, samples, parts, size, constant[top], cut_rules, workspace, random
            )
        if n_cuts == 0:
            n_votes = _make_leaf(node, parts, total, votes, n_votes)
            top -= 1
            continue

        cut = cuts[choose_cut(cuts, n_cuts, total, cut_rules[0])]
        feature = features[cut["slot"]]
        below, above = high[feature, cut["last_left"]], low[feature, cut["first_right"]]
        node["feature"], node["threshold"] = feature, _midway(below, above)
        node["first"], node["count"], gain[index] = n_nodes, 2, max(cut["gain"], 0.0)

        left_is_next = (2 * cut["left_weight"] >= total) == (top < MOST_WAITING // 2)
        left, right = (top + 1, top) if left_is_next else (top, top + 1)
        waiting[left, N_PARTS], waiting[right, N_PARTS] = divide(
            parts,
            codes[feature],
            np.int64(cut["last_left"]),
            histograms[cut["slot"]],
            size > SMALL_NODE,
            depth + 1 == max_depth,
            samples,
            spare,
            waiting_parts[left],
            waiting_parts[right],
        )
        waiting[left, INDEX], waiting[right, INDEX] = n_nodes, n_nodes + 1
        waiting[left, DEPTH] = waiting[right, DEPTH] = depth + 1
        for slot in range(n_slots):
            constant[top + 1, slot] = constant[top, slot]
        top, n_nodes = top + 1, n_nodes + 2
    return nodes[:n_nodes], weight[:n_nodes], gain[:n_nodes], votes[:n_votes]


@kernel
def _workspace(n_slots: int, n_classes: int) -> tuple[NDArray[Any], ...]:
    # Each feature keeps a histogram for large nodes; small nodes share the last one.
    histograms = np.empty((n_slots + 1, n_classes, HISTOGRAM_WIDTH), np.int64)
    histograms[n_slots] = 0
    counted = np.zeros((n_slots, n_classes, 2), np.int64)
    listed, seen = np.empty((SMALL_NODE, 3), np.uint32), np.zeros(BINS // 64, np.uint64)
    occupied, sums = np.empty(BINS, np.uint8), np.zeros((3, BINS), np.float64)
    cuts, slots = np.empty(n_slots, CUT), np.arange(n_slots)
    return cuts, histograms, counted, listed, seen, occupied, sums, slots


@kernel
def _weight_and_size(parts: NDArray[np.int64]) -> tuple[float, int]:
    total, size = 0.0, 0
    for part in range(len(parts)):
        total += parts[part, WEIGHT]
        size += parts[part, END] - parts[part, START]
    return total, size


# It allocates nothing, and counting references to its arrays would slow a forest by up to a tenth.
@kernel(_nrt=False, forceinline=True)
def _find_cuts(
    codes: NDArray[np.uint8],
    features: NDArray[np.int64],
    samples: NDArray[np.uint64],
    parts: NDArray[np.int64],
    size: int,
    constant: NDArray[np.uint8],
    cut_rules: tuple[int, float, int],
    workspace: tuple[NDArray[Any], ...],
    random: np.uint64,
) -> tuple[int, np.uint64]:
    """Put each drawn feature's best cut into `cuts`, and count them. Draws on until it has one."""
    criterion, min_leaf, features_per_node = cut_rules
    cuts, histograms, counted, listed, seen, occupied, sums, slots = workspace
    n_slots, n_cuts, is_large = len(slots), 0, size > SMALL_NODE
    if not is_large:
        list_samples(samples, parts, listed)
    for drawn in range(n_slots):
        if drawn >= features_per_node and n_cuts > 0:
            break
        step, random = draw_below(n_slots - drawn, random)
        slot = slots[drawn + step]
        slots[drawn + step], slots[drawn] = slots[drawn], slot
        if constant[slot]:
            continue
        column, histogram = codes[features[slot]], histograms[slot if is_large else n_slots]
        if is_large:
            n_bins = update_histogram(histogram, counted[slot], column, samples, parts, occupied)
        else:
            n_bins = fill_histogram(histogram, column, listed, size, seen, occupied)
        if n_bins == 1:
            constant[slot] = True
        else:
            scan, cut = (histogram, parts, occupied, n_bins - 1, min_leaf, sums), cuts[n_cuts]
            at, cut["gain"], cut["left_weight"] = (
                best_gini_cut(*scan) if criterion == GINI else best_entropy_cut(*scan)
            )
            cut["slot"], cut["last_left"], cut["first_right"] = slot, occupied[at], occupied[at + 1]
            n_cuts += at >= 0
        if not is_large:
            empty_histogram(histogram, column, listed, size)
    return n_cuts, random


@kernel
def _make_leaf(
    node: np.void, parts: NDArray[np.int64], total: float, votes: NDArray[np.void], n_votes: int
) -> int:
    node["feature"], node["threshold"], node["first"], node["count"] = LEAF, 0, n_votes, len(parts)
    for part in range(len(parts)):
        vote = votes[n_votes + part]
        vote["label"], vote["value"] = parts[part, CLASS], parts[part, WEIGHT] / total
    return n_votes + len(parts)


@kernel
def _midway(below: np.float32, above: np.float32) -> np.float32:
    middle = np.float32((np.float64(below) + np.float64(above)) / 2)
    return middle if middle < above else below  # neighbouring floats have nothing between them
