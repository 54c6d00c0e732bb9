"""Our repair of informative instances, which throws whole modes of a class away."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from idsbench.balancing.informative import InformativeSampler, scaled_blocks
from idsbench.balancing.sampler import Sizes
from idsbench.features.scaling import FlowScaler
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows

ROWS_PER_CENTRE = 64
"""Clusters are placed on a sample of this many rows each."""


class CoverageSampler(InformativeSampler):
    """Cuts each dominant class evenly over its clusters, then applies bounded SMOTE.

    Small clusters stay whole, so only crowded regions are thinned. No class grows to more
    than `max_growth` times its real rows, nor past `max_rows_per_class`.
    """

    tame_tails = True

    def __init__(
        self,
        *,
        keep_share: float = 0.75,
        n_clusters: int = 64,
        k_neighbors: int = 5,
        max_growth: float = 100.0,
        max_rows_per_class: int | None = 1000,
        categorical_features: ArrayLike | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(
            keep_share=keep_share,
            k_neighbors=k_neighbors,
            max_rows_per_class=max_rows_per_class,
            categorical_features=categorical_features,
            random_state=random_state,
            n_jobs=n_jobs,
        )
        self.n_clusters = n_clusters
        self.max_growth = max_growth

    def _final_sizes(self, kept: Sizes) -> Sizes:
        return np.minimum(super()._final_sizes(kept), kept * self.max_growth).astype(np.int64)

    def _choose(
        self,
        X: NDArray[np.floating],
        rows: Rows,
        count: int,
        scaler: FlowScaler,
        rng: np.random.Generator,
    ) -> Rows:
        k = min(self.n_clusters, count)
        sample = rng.choice(rows, min(len(rows), k * ROWS_PER_CENTRE), replace=False)
        kmeans = KMeans(k, max_iter=10, random_state=int(rng.integers(2**31 - 1)))
        # Threads would add the centres up in varying order. Few distinct rows are no fault.
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            centres = kmeans.fit(scaler.transform(X[sample])).cluster_centers_
        half_norms = np.square(centres).sum(axis=1) / 2
        clusters = np.concatenate(
            [(b @ centres.T - half_norms).argmax(axis=1) for b in scaled_blocks(X, rows, scaler)]
        )
        return stratify.sample(clusters, stratify.fair_quotas(np.bincount(clusters), count), rng)
