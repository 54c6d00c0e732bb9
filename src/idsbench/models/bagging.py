"""Bagging on naive Bayes, a baseline of the TreeHive paper."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import BaggingClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from idsbench.config.schema import Count, Positive, parameters
from idsbench.models.scaled import ScaledClassifier


class _BootstrapGaussianNB(GaussianNB):
    """A bootstrap can give a tiny class no weight at all, and its variance would be 0 / 0."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "_BootstrapGaussianNB":
        return super().fit(X, y, None if sample_weight is None else sample_weight + 1e-6)


@parameters
class NaiveBayesBaggingClassifier(ScaledClassifier):
    """Naive Bayes models on bootstraps of the scaled rows.

    Parameters
    ----------
    variant
        The kind of naive Bayes.
    n_estimators, var_smoothing, random_state
        As in scikit-learn. Only the Gaussian variant smooths.

    References
    ----------
    Sobhani, Rodela and Farid, PLoS One 20(9): e0331307, 2025.
    """

    variant: Literal["gaussian", "multinomial"] = "gaussian"
    n_estimators: Count = 10
    var_smoothing: Positive = 0.01
    random_state: Any = None

    def _estimator(self) -> BaggingClassifier:
        gaussian = self.variant == "gaussian"
        base = (
            _BootstrapGaussianNB(var_smoothing=self.var_smoothing) if gaussian else MultinomialNB()
        )
        return BaggingClassifier(base, self.n_estimators, random_state=self._seed())

    def _inputs(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        scaled = super()._inputs(X)
        if self.variant == "gaussian":
            return scaled
        # The multinomial model needs counts: how far a feature is above its mean, and below.
        return np.hstack([scaled, -scaled]).clip(min=0)
