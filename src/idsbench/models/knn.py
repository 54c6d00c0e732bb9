"""Nearest neighbours that stay usable on millions of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import Count, parameters
from idsbench.engines.neighbours import nearest
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier
from idsbench.models.scaled import bounded


@parameters
class KNNClassifier(Classifier):
    """A weighted vote of the exact nearest training rows.

    Parameters
    ----------
    max_rows
        The most rows to search among.
    n_neighbors, random_state, n_jobs
        As in scikit-learn.

    References
    ----------
    docs/methods.md, "Baselines".
    """

    n_neighbors: Count = 5
    max_rows: Count = 100_000
    random_state: Any = None
    n_jobs: int | None = None

    def _train(self, data: TrainingSet) -> None:
        self.scaler_ = FlowScaler.learn(data.X, data.categorical)
        rows = bounded(data.balanced(), self.max_rows, self._seed())
        weight = np.ones(len(rows.y)) if rows.weight is None else rows.weight
        voting = weight > 0
        self.points_ = self.scaler_.transform(rows.X[voting])
        self.labels_, self.weights_ = rows.y[voting], weight[voting]

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        k = min(self.n_neighbors, len(self.points_))
        voters = nearest(self.points_, self.scaler_.transform(X), k, self.n_jobs)
        votes = np.zeros((len(X), len(self.classes_)))
        np.add.at(votes, (np.arange(len(X))[:, None], self.labels_[voters]), self.weights_[voters])
        return votes / votes.sum(axis=1, keepdims=True)
