"""Balancing by weights."""

import numpy as np
from numpy.typing import NDArray

from idsbench.balancing.sampler import Sampler
from idsbench.config.schema import parameters


@parameters
class ClassWeightSampler(Sampler):
    """Leaves the rows alone. `sample_weight_` gives every class the same total weight.

    References
    ----------
    docs/methods.md, "Balancing".
    """

    def weights(self, y: NDArray[np.int32]) -> NDArray[np.float64]:
        sizes = np.bincount(y)
        return (len(y) / len(sizes) / sizes)[y]
