"""The floor for every other model."""

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import Tags

from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier


class MajorityClassifier(Classifier):
    """Answers with the class shares of the real rows. Balanced rows would have no majority.

    References
    ----------
    docs/methods.md, "Baselines".
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags

    def _train(self, data: TrainingSet) -> None:
        totals = np.bincount(data.y, data.weight)
        self.class_prior_ = totals / totals.sum()

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return np.tile(self.class_prior_, (len(X), 1))
