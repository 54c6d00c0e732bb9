"""Oversampling of every class to the size of the largest."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from idsbench.balancing.sampler import Sampler, Sizes


class SMOTESampler(Sampler):
    """SMOTE on standardised features. A class of any size works, even one row.

    `categorical_features` holds the positions, or a mask, of columns of integer codes, which
    are never interpolated. After `fit_resample`, `source_indices_` gives each row's real row.
    """

    def __init__(
        self,
        *,
        k_neighbors: int = 5,
        max_rows_per_class: int | None = None,
        categorical_features: ArrayLike | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.k_neighbors = k_neighbors
        self.max_rows_per_class = max_rows_per_class
        self.categorical_features = categorical_features
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _final_sizes(self, kept: Sizes) -> Sizes:
        return np.maximum(kept, min(kept.max(), self.max_rows_per_class or kept.max()))
