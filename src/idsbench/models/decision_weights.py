"""Decision weights for any probabilistic model."""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone
from sklearn.utils.metaestimators import available_if

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.scaled import ExternalClassifier, bounded
from idsbench.models.weight_search import search_weights, weighted

MOST_SCORED_ROWS = 100_000
"""Per fold. Rare classes stay whole, and they are what the weights are for."""


class DecisionWeightedClassifier(Classifier):
    """Multiplies `estimator`'s probabilities by per-class weights fitted out of fold.

    The weights maximise macro-F1 on real rows. With `max_false_alarm_rate`, they also keep
    the share of `benign` rows that are called attacks under it, on those same rows.
    """

    def __init__(
        self,
        estimator: Any,
        *,
        folds: int = 3,
        max_false_alarm_rate: float | None = None,
        benign: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.folds = folds
        self.max_false_alarm_rate = max_false_alarm_rate
        self.benign = benign
        self.random_state = random_state

    @property
    def takes_weights(self) -> bool:
        return self._fresh().takes_weights

    @available_if(lambda self: hasattr(self.estimator_, "predict_proba_levels"))
    def predict_proba_levels(self, X: ArrayLike) -> dict[str, NDArray[np.floating]]:
        """A hierarchical model's heads. The weights are those of the head that `predict` uses."""
        model: Any = self.estimator_
        heads, own = model.predict_proba_levels(self._checked_rows(X)), model.levels_[model.head_]
        return heads | {own: weighted(heads[own], self.class_weights_)}

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = self.estimator_.diagnostics(data)
        names = data.levels[data.level].classes if data.level else map(str, self.classes_)
        weights = dict(zip(names, self.class_weights_.tolist(), strict=True))
        found.files["decision_weights.json"] = json.dumps(weights, indent=1).encode()
        return found

    def _train(self, data: TrainingSet) -> None:
        if self.max_false_alarm_rate is not None and data.benign is None:
            raise UserError("max_false_alarm_rate needs a benign class among the training rows.")
        scored = []
        with stage("Fitting decision weights", self.folds) as advance:
            for fit, held in data.folds(self.folds):
                rows = bounded(held.balanced(), MOST_SCORED_ROWS, data.seed)
                weight = np.ones(len(rows.y)) if rows.weight is None else rows.weight
                probabilities = self._fresh().train(fit).predict_proba(rows.X)
                scored.append((probabilities, rows.y, weight))
                advance(1)
        self.class_weights_ = np.ones(data.n_classes)
        if scored and data.n_classes > 1:
            probabilities, y, weight = map(np.concatenate, zip(*scored, strict=True))
            self.class_weights_ = search_weights(
                probabilities, y, weight, data.benign, self.max_false_alarm_rate
            )
        self.estimator_ = self._fresh().train(data)

    def _fresh(self) -> Classifier:
        model = clone(self.estimator)
        return model if isinstance(model, Classifier) else ExternalClassifier(model, scale=False)

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return weighted(self.estimator_.predict_proba(X), self.class_weights_)
