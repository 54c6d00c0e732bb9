"""scikit-learn estimators behind the scaling that flow features need."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models.base import Classifier
from idsbench.splits import stratify


class ScaledClassifier(Classifier):
    """Subclasses write `_estimator`, which is fitted on scaled, balanced rows."""

    @abstractmethod
    def _estimator(self) -> Any: ...

    def _train(self, data: TrainingSet) -> None:
        self.scaler_ = FlowScaler.learn(data.X, data.categorical)
        self.estimator_ = self._fit(self._estimator(), data)

    def _fit(self, estimator: Any, data: TrainingSet, **arguments: Any) -> Any:
        rows = self._rows(data)
        if rows.weight is not None:
            arguments["sample_weight"] = rows.weight
        return estimator.fit(self._inputs(rows.X), rows.y, **arguments)

    def _rows(self, data: TrainingSet) -> Balanced:
        return data.balanced()

    def _inputs(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return self.scaler_.transform(X)

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        inputs = self._inputs(X)
        if hasattr(self.estimator_, "predict_proba"):
            return self.estimator_.predict_proba(inputs)
        if not hasattr(self.estimator_, "decision_function"):
            return np.eye(len(self.classes_))[self.estimator_.predict(inputs)]
        scores = self.estimator_.decision_function(inputs).astype(np.float64)
        return softmax(np.c_[-scores, scores] if scores.ndim == 1 else scores, axis=1)


def bounded(rows: Balanced, max_rows: int, seed: int) -> Balanced:
    """At most `max_rows` rows. Rare classes stay whole, and weights restore the class shares."""
    sizes = np.bincount(rows.y)
    if len(rows.y) <= max_rows:
        return rows
    quotas = stratify.fair_quotas(sizes, max(max_rows, len(sizes)))
    kept = stratify.sample(rows.y, quotas, np.random.default_rng(seed))
    weight = (sizes / quotas.clip(min=1))[rows.y[kept]]
    if rows.weight is not None:
        weight *= rows.weight[kept]
    return Balanced(rows.X[kept], rows.y[kept], weight / weight.mean(), rows.source[kept])
