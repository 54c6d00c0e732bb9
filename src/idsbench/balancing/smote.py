"""Oversampling of every class to the size of the largest."""

from typing import Any

import numpy as np

from idsbench.balancing.sampler import Sampler, Sizes
from idsbench.config.schema import Count, parameters


@parameters
class SMOTESampler(Sampler):
    """SMOTE on standardised features. A class of any size works, even one row.

    After `fit_resample`, `source_indices_` gives each row's real row.

    Parameters
    ----------
    k_neighbors, max_rows_per_class
        The neighbours that a row is mixed with, and a size past which no class grows.
    categorical_features
        The positions, or a mask, of columns of integer codes, which are never interpolated.
    random_state, n_jobs
        As in scikit-learn.

    References
    ----------
    docs/methods.md, "Balancing".
    """

    k_neighbors: Count = 5
    max_rows_per_class: Count | None = None
    categorical_features: Any = None
    random_state: Any = None
    n_jobs: int | None = None

    def _final_sizes(self, kept: Sizes) -> Sizes:
        return np.maximum(kept, min(kept.max(), self.max_rows_per_class or kept.max()))
