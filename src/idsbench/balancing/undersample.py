"""Random undersampling."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.balancing.sampler import Sampler, Sizes
from idsbench.features.scaling import FlowScaler
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows


class UnderSampler(Sampler):
    """Cuts every class to the size of the smallest, but not below `min_rows_per_class`."""

    def __init__(self, *, min_rows_per_class: int = 20, random_state: Any = None) -> None:
        self.min_rows_per_class = min_rows_per_class
        self.random_state = random_state

    def _kept_sizes(self, sizes: Sizes) -> Sizes:
        return np.minimum(sizes, max(sizes.min(), self.min_rows_per_class))

    def _keep(
        self,
        X: NDArray[np.floating],
        y: NDArray[np.int32],
        kept: Sizes,
        scaler: FlowScaler,
        rng: np.random.Generator,
    ) -> Rows:
        return stratify.sample(y, kept, rng)
