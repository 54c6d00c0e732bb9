"""Scoring single features as C4.5 does."""

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.threads import thread_map
from idsbench.engines.trees.best_cut import split_information
from idsbench.engines.trees.binning import Binned
from idsbench.engines.trees.growing import Rules, grow_tree


def gain_ratios(binned: Binned, n_jobs: int | None = None) -> NDArray[np.float64]:
    """Per feature, the gain ratio of its most informative cut; 0 for a constant one."""

    def ratio(feature: int) -> float:
        stump = grow_tree(binned, Rules("entropy", max_depth=1), 0, np.array([feature]))
        if len(stump.nodes) == 1:
            return 0.0
        return stump.gain[0] / split_information(stump.weight[1], stump.weight[0])

    return np.array(thread_map(ratio, range(binned.n_features), n_jobs))
