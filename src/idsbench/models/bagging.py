"""Bagging on naive Bayes, a baseline of the TreeHive paper."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import BaggingClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from idsbench.models.scaled import ScaledClassifier


class _BootstrapGaussianNB(GaussianNB):
    """A bootstrap can give a tiny class no weight at all, and its variance would be 0 / 0."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "_BootstrapGaussianNB":
        return super().fit(X, y, None if sample_weight is None else sample_weight + 1e-6)


class NaiveBayesBaggingClassifier(ScaledClassifier):
    def __init__(
        self,
        *,
        variant: str = "gaussian",
        n_estimators: int = 10,
        var_smoothing: float = 0.01,
        random_state: Any = None,
    ) -> None:
        self.variant = variant
        self.n_estimators = n_estimators
        self.var_smoothing = var_smoothing
        self.random_state = random_state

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
