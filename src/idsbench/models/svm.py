"""A kernel support vector machine that stays usable on millions of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

from idsbench._runtime.threads import map_row_blocks
from idsbench.config.schema import Count, Positive, parameters
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models.scaled import ScaledClassifier, bounded


@parameters
class SVMClassifier(ScaledClassifier):
    """An RBF `SVC`. Its probabilities are a softmax of one-against-one votes, not calibrated.

    Parameters
    ----------
    max_rows
        The most rows to fit on, since the time is quadratic in them.
    C, random_state, n_jobs
        As in scikit-learn.

    References
    ----------
    docs/methods.md, "Baselines".
    """

    C: Positive = 10.0
    max_rows: Count = 20_000
    random_state: Any = None
    n_jobs: int | None = None

    def _estimator(self) -> SVC:
        return SVC(C=self.C, cache_size=500)

    def _rows(self, data: TrainingSet) -> Balanced:
        return bounded(data.balanced(), self.max_rows, self._seed())

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return map_row_blocks(super()._probabilities, X, 2048, self.n_jobs)
