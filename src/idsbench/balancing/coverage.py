"""Our repair of informative instances, which throws whole modes of a class away."""

import warnings
from typing import Annotated

import numpy as np
from pydantic import Field
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from idsbench.balancing.informative import InformativeSampler
from idsbench.balancing.plan import RealRows
from idsbench.balancing.sampler import Sizes
from idsbench.config.schema import Count, Share, parameters
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows

ROWS_PER_CENTRE = 64
"""Clusters are placed on a sample of this many rows each."""


@parameters
class CoverageSampler(InformativeSampler):
    """An `InformativeSampler` that cuts a class evenly over its clusters, and bounds SMOTE.

    Parameters
    ----------
    n_clusters
        Per class. Small clusters stay whole, so only crowded regions are thinned.
    max_growth
        No class grows to more than this many times its real rows.

    References
    ----------
    docs/methods.md, "Balancing".
    """

    keep_share: Share = 0.75
    n_clusters: Count = 64
    max_growth: Annotated[float, Field(ge=1)] = 100.0
    max_rows_per_class: Count | None = 1000

    tame_tails = True

    def _final_sizes(self, kept: Sizes) -> Sizes:
        return np.minimum(super()._final_sizes(kept), kept * self.max_growth).astype(np.int64)

    def _choose(self, real: RealRows, rows: Rows, count: int) -> Rows:
        k, rng = min(self.n_clusters, count), real.rng
        sample = rng.choice(rows, min(len(rows), k * ROWS_PER_CENTRE), replace=False)
        kmeans = KMeans(k, max_iter=10, random_state=int(rng.integers(2**31 - 1)))
        # Threads would add the centres up in varying order. Few distinct rows are no fault.
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            centres = kmeans.fit(real.scaled(sample)).cluster_centers_
        half_norms = np.square(centres).sum(axis=1) / 2
        clusters = np.concatenate(
            [(b @ centres.T - half_norms).argmax(axis=1) for b in real.scaled_blocks(rows)]
        )
        return stratify.sample(clusters, stratify.fair_quotas(np.bincount(clusters), count), rng)
