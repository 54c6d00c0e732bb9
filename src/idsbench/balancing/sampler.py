"""What our samplers share: choose real rows, then grow classes by SMOTE."""

from typing import Any

import numpy as np
from imblearn.base import BaseSampler
from imblearn.utils import check_target_type
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_random_state
from sklearn.utils.validation import validate_data

from idsbench._runtime.memory import require_memory
from idsbench._runtime.threads import single_threaded_blas
from idsbench.balancing.plan import Plan, RealRows
from idsbench.balancing.synthesis import synthesise
from idsbench.config.schema import check_estimator
from idsbench.features.scaling import FlowScaler
from idsbench.splits.stratify import Rows

Sizes = NDArray[np.int64]


class Sampler(BaseSampler):
    """Subclasses say how many rows of each class to keep and to end with, and which to keep."""

    _sampling_type = "bypass"
    _parameter_constraints: dict[str, Any] = {}  # noqa: RUF012 - `check_estimator` checks them
    sampling_strategy = "auto"

    tame_tails = False
    """Whether distances are taken on signed logarithms."""
    k_neighbors: int
    categorical_features: ArrayLike | None = None
    random_state: Any = None
    n_jobs: int | None = None

    def plan(
        self,
        X: NDArray[np.floating],
        y: NDArray[np.int32],
        categorical: NDArray[np.bool_],
        *,
        shrink: bool = True,
        grow: bool = True,
    ) -> Plan:
        check_estimator(self)
        sizes = np.bincount(y)
        kept = self._kept_sizes(sizes) if shrink else sizes
        final = self._final_sizes(kept) if grow else kept
        if final.sum() > kept.sum():
            require_memory(
                # Beside the rows: their recipe, and a model's own bins or weights.
                int(final.sum()) * (X.shape[1] * (X.itemsize + 1) + 40),
                f"Balancing to {final.sum():,} rows",
                f"Lower balancing.max_rows_per_class; classes would grow to {final.max():,} rows.",
            )
        if (kept == sizes).all() and (final == kept).all():
            return Plan.keeping(np.arange(len(y)))
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        real = RealRows(X, y, FlowScaler.learn(X, categorical, self.tame_tails), rng)
        with single_threaded_blas():
            rows = self._keep(real, kept)
            if (final == kept).all():
                return Plan.keeping(rows)
            return synthesise(real, rows, final - kept, self.k_neighbors, self.n_jobs)

    def weights(self, y: NDArray[np.int32]) -> NDArray[np.float64] | None:
        """Sample weights for the balanced rows, where the method has any."""
        return None

    def _kept_sizes(self, sizes: Sizes) -> Sizes:
        return sizes

    def _final_sizes(self, kept: Sizes) -> Sizes:
        return kept

    def _keep(self, real: RealRows, kept: Sizes) -> Rows:
        return np.arange(len(real.y))

    def _check_X_y(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Any, bool]:
        y, one_vs_all = check_target_type(y, indicate_one_vs_all=True)
        X, y = validate_data(self, X=X, y=y, dtype=[np.float64, np.float32], order="C")
        return X, y, one_vs_all

    def _fit_resample(self, X: NDArray[np.floating], y: NDArray[Any]) -> tuple[Any, Any]:
        codes = np.unique(y, return_inverse=True)[1].astype(np.int32)
        categorical = np.zeros(X.shape[1], bool)
        if self.categorical_features is not None and np.size(self.categorical_features):
            categorical[np.asarray(self.categorical_features)] = True
        plan = self.plan(X, codes, categorical)
        self.source_indices_ = plan.source
        self.sample_weight_ = self.weights(codes[plan.source])
        return plan.apply(X, categorical, self.n_jobs), y[plan.source]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags
