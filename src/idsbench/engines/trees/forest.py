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

MOST_DRAWS = 2 ** (32 - WEIGHT_BITS) - 1


def grow_forest(
    binned: Binned,
    rules: Rules,
    n_trees: int,
    seed: int,
    *,
    features: NDArray[np.intp] | None = None,
    bootstrap: bool = True,
    n_jobs: int | None = None,
) -> Ensemble:
    """Trees whose votes add up to their mean class probabilities."""
    with stage("Growing trees", n_trees) as advance:

        def grow(seeds: NDArray[np.uint64]) -> Ensemble:
            rows = binned
            if bootstrap:
                rows = replace(binned, weight=_bootstrap(binned.weight, seeds[0]))
            tree = grow_tree(rows, rules, seeds[1], features)
            advance(1)
            return tree

        seeds = np.random.default_rng(seed).integers(2**64, size=(n_trees, 2), dtype=np.uint64)
        return join(thread_map(grow, seeds, n_jobs), np.full(n_trees, 1 / n_trees))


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
