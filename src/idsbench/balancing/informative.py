"""TreeHive's informative instances."""

from typing import Annotated

import numpy as np
from pydantic import Field

from idsbench.balancing.plan import RealRows
from idsbench.balancing.sampler import Sizes
from idsbench.balancing.smote import SMOTESampler
from idsbench.config.schema import Share, parameters
from idsbench.splits.stratify import Rows, fair_quotas, rows_by_class


@parameters
class InformativeSampler(SMOTESampler):
    """A `SMOTESampler` that first cuts each dominant class to the rows nearest its centroid.

    Parameters
    ----------
    keep_share
        A class is dominant above this share of the largest class's rows, and is cut to it.
    budget
        In its place, the real rows to keep in all: a count, or up to 1 a share of them. The
        largest classes are cut to one size, and each keeps at least a row.

    References
    ----------
    Sobhani, Rodela and Farid, PLoS One 20(9): e0331307, 2025, Algorithm 1.
    """

    keep_share: Share = 0.5
    budget: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None

    def _kept_sizes(self, sizes: Sizes) -> Sizes:
        if self.budget is not None:
            rows = round(self.budget * sizes.sum() if self.budget <= 1 else self.budget)
            return fair_quotas(sizes, max(min(rows, int(sizes.sum())), len(sizes)))
        # The smallest class is never dominant, so classes of equal size stay whole.
        return np.minimum(sizes, max(int(np.ceil(self.keep_share * sizes.max())), sizes.min()))

    def _keep(self, real: RealRows, kept: Sizes) -> Rows:
        chosen = [
            rows if count == len(rows) else rows[self._choose(real, rows, count)]
            for rows, count in zip(rows_by_class(real.y), kept, strict=True)
        ]
        return np.sort(np.concatenate(chosen))

    def _choose(self, real: RealRows, rows: Rows, count: int) -> Rows:
        """The positions, among one dominant class's `rows`, of the `count` to keep."""
        # K-Means with k = 1 is the mean.
        total = sum(b.sum(axis=0, dtype=np.float64) for b in real.scaled_blocks(rows))
        centroid = np.float32(total / len(rows))
        distances = [np.square(b - centroid).sum(axis=1) for b in real.scaled_blocks(rows)]
        return np.argsort(np.concatenate(distances), kind="stable")[:count]
