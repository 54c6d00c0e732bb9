"""The distance to the nearest benign flow."""

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import Count, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.detector import BenignOnlyDetector
from idsbench.models.neighbourhood import Floats


@parameters
class KNNDistanceDetector(BenignOnlyDetector):
    """A `Detector` that scores a flow by how far the benign ones are.

    Parameters
    ----------
    n_neighbors, max_rows
        Which neighbour's distance counts, and the most rows to search among.

    References
    ----------
    docs/unseen.md, "Detectors".
    """

    n_neighbors: Count = 1
    max_rows: Count = 100_000

    def _neighbourhood_rows(self) -> int:
        return self.max_rows

    def _learn(self, benign: TrainingSet) -> None:
        """The neighbourhood is all that it needs."""

    def _oddness(self, X: Floats) -> NDArray[np.floating]:
        return np.linalg.norm(self.neighbourhood_.gaps(X, self.n_jobs, self.n_neighbors), axis=1)
