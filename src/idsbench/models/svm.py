"""A kernel support vector machine that stays usable on millions of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

from idsbench._runtime.threads import map_row_blocks
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models.scaled import ScaledClassifier, bounded


class SVMClassifier(ScaledClassifier):
    """An RBF `SVC` on at most `max_rows` rows, since its fit time is quadratic in them.

    The probabilities are a softmax of the one-against-one votes, and are not calibrated.
    """

    def __init__(
        self,
        *,
        C: float = 10.0,
        max_rows: int = 20_000,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.C = C
        self.max_rows = max_rows
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _estimator(self) -> SVC:
        return SVC(C=self.C, cache_size=500)

    def _rows(self, data: TrainingSet) -> Balanced:
        return bounded(data.balanced(), self.max_rows, self._seed())

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return map_row_blocks(super()._probabilities, X, 2048, self.n_jobs)
