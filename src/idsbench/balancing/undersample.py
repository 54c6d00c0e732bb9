"""Random undersampling."""

from typing import Any

import numpy as np

from idsbench.balancing.plan import RealRows
from idsbench.balancing.sampler import Sampler, Sizes
from idsbench.config.schema import Count, parameters
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows


@parameters
class UnderSampler(Sampler):
    """Cuts every class to the size of the smallest.

    Parameters
    ----------
    min_rows_per_class, random_state
        A size below which no class is cut, and the seed of the draw.

    References
    ----------
    docs/methods.md, "Balancing".
    """

    min_rows_per_class: Count = 20
    random_state: Any = None

    def _kept_sizes(self, sizes: Sizes) -> Sizes:
        return np.minimum(sizes, max(sizes.min(), self.min_rows_per_class))

    def _keep(self, real: RealRows, kept: Sizes) -> Rows:
        return stratify.sample(real.y, kept, real.rng)
