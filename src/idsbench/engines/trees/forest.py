"""Growing many trees on bootstraps of the same binned rows."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench._runtime.progress import stage
from idsbench._runtime.threads import thread_map
from idsbench.engines.trees.arrays import unsigned
from idsbench.engines.trees.binning import WEIGHT_BITS, Binned
from idsbench.engines.trees.ensemble import Ensemble, join
from idsbench.engines.trees.growing import Rules, grow_tree
from idsbench.engines.trees.randomness import draw_below
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import Balanced

MOST_DRAWS = 2 ** (32 - WEIGHT_BITS) - 1


def grow_forest(
    binned: Binned,
    rules: Rules,
    n_trees: int,
    seed: int,
    *,
    features: NDArray[np.intp] | None = None,
    bootstrap: bool = True,
    count_votes: bool = False,
    n_jobs: int | None = None,
) -> Ensemble:
    """Trees whose votes add up to their mean class probabilities, or to shares of the trees."""
    with stage("Growing trees", n_trees) as advance:

        def grow(seeds: NDArray[np.uint64]) -> Ensemble:
            rows = binned
            if bootstrap:
                rows = replace(binned, weight=_bootstrap(binned.weight, seeds[0]))
            tree = grow_tree(rows, rules, seeds[1], features)
            advance(1)
            return tree.with_whole_votes() if count_votes else tree

        seeds = _seeds(seed, n_trees)
        return join(thread_map(grow, seeds, n_jobs), np.full(n_trees, 1 / n_trees))


def out_of_bag_accuracy(
    trees: Ensemble, data: Balanced, binned: Binned, seed: int, n_jobs: int | None = None
) -> float:
    """Of `grow_forest`'s trees, each voting on the rows that its bootstrap did not draw."""
    scores = np.zeros((len(data.y), trees.n_classes), np.float32)
    for at, seeds in enumerate(_seeds(seed, len(trees))):
        rows = binned.rows[_bootstrap(binned.weight, seeds[0]) == 0]
        tree = replace(trees, roots=trees.roots[at : at + 1])
        scores[rows] += sum_votes(tree, data.X[rows], n_jobs)
    right = (scores.argmax(axis=1) == data.y)[scores.any(axis=1)]
    return float(right.mean()) if len(right) else float("nan")


def _seeds(seed: int, n_trees: int) -> NDArray[np.uint64]:
    """By tree: its bootstrap's and its growth's."""
    return np.random.default_rng(seed).integers(2**64, size=(n_trees, 2), dtype=np.uint64)


@kernel
def _bootstrap(weight: NDArray[np.uint32], random: np.uint64) -> NDArray[np.uint32]:
    """Each row's weight times how often it is drawn."""
    draws = np.zeros(len(weight), np.uint8)
    for _ in range(len(weight)):
        position, random = draw_below(len(weight), random)
        draws[unsigned(position)] += 1
    drawn = np.empty(len(weight), np.uint32)
    for position in range(len(weight)):
        drawn[position] = weight[position] * min(draws[position], MOST_DRAWS)
    return drawn
