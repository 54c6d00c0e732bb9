"""TreeHive's informative instances."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from idsbench.balancing.sampler import Sizes
from idsbench.balancing.smote import SMOTESampler
from idsbench.config.schema import Share, parameters
from idsbench.features.scaling import FlowScaler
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

    def _keep(
        self,
        X: NDArray[np.floating],
        y: NDArray[np.int32],
        kept: Sizes,
        scaler: FlowScaler,
        rng: np.random.Generator,
    ) -> Rows:
        chosen = [
            rows if count == len(rows) else rows[self._choose(X, rows, count, scaler, rng)]
            for rows, count in zip(rows_by_class(y), kept, strict=True)
        ]
        return np.sort(np.concatenate(chosen))

    def _choose(
        self,
        X: NDArray[np.floating],
        rows: Rows,
        count: int,
        scaler: FlowScaler,
        rng: np.random.Generator,
    ) -> Rows:
        """The positions, among one dominant class's `rows`, of the `count` to keep."""
        # K-Means with k = 1 is the mean.
        total = sum(b.sum(axis=0, dtype=np.float64) for b in scaled_blocks(X, rows, scaler))
        centroid = np.float32(total / len(rows))
        distances = [np.square(b - centroid).sum(axis=1) for b in scaled_blocks(X, rows, scaler)]
        return np.argsort(np.concatenate(distances), kind="stable")[:count]


def scaled_blocks(
    X: NDArray[np.floating], rows: Rows, scaler: FlowScaler
) -> Iterator[NDArray[np.float32]]:
    """A dominant class can be most of memory, so it is never copied whole."""
    for start in range(0, len(rows), 8192):
        yield scaler.transform(X.take(rows[start : start + 8192], axis=0))
