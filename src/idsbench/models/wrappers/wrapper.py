"""What every model around a model shares, so that they stack in any order."""

from abc import abstractmethod
from dataclasses import field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.metaestimators import available_if

from idsbench._runtime.cloning import clone
from idsbench.config.schema import parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.wrappers.external import ExternalClassifier

Probabilities = NDArray[np.floating]


@parameters
class Wrapper(Classifier):
    """Subclasses learn how to change a model's answers in `_train`, and do so in `_revised`.

    Parameters
    ----------
    estimator
        A classifier of ours, or scikit-learn's, which then gets raw numbers and category codes.
    """

    estimator: Any = field(kw_only=False)

    @property
    def takes_weights(self) -> bool:
        return self._fresh().takes_weights

    @property
    def uses_attacks(self) -> bool:
        return self._fresh().uses_attacks

    @property
    def needs_attacks(self) -> bool:
        return self._fresh().needs_attacks

    @available_if(lambda self: hasattr(self.estimator_, "predict_proba_levels"))
    def predict_proba_levels(self, X: ArrayLike) -> dict[str, Probabilities]:
        """A hierarchical model's heads. Only the one that `predict` uses is revised."""
        rows, core = self._checked_rows(X), unwrapped(self)
        inner: Any = self.estimator_
        heads, own = inner.predict_proba_levels(rows), core.levels_[core.head_]
        return heads | {own: self._revised(heads[own], rows)}

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        return self.estimator_.diagnostics(data)

    def _train(self, data: TrainingSet) -> None:
        self.estimator_ = self._fresh().train(data)
        self.classes_ = self.estimator_.classes_

    @abstractmethod
    def _revised(self, probabilities: Probabilities, X: NDArray[np.float32]) -> Probabilities:
        """The inner model's probabilities for `X`, changed. `choose` then picks the answer."""

    def _probabilities(self, X: NDArray[np.float32]) -> Probabilities:
        return self._revised(self.estimator_.predict_proba(X), X)

    def _fresh(self) -> Classifier:
        model = clone(self.estimator)
        return model if isinstance(model, Classifier) else ExternalClassifier(model, scale=False)


def unwrapped(model: Classifier) -> Any:
    """The fitted model inside all wrappers."""
    return unwrapped(model.estimator_) if isinstance(model, Wrapper) else model
