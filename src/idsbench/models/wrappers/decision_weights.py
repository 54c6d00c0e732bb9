"""Decision weights for any probabilistic model."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench.config.schema import Probability, TwoOrMore, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.scaled import bounded
from idsbench.models.wrappers.weight_search import search_weights, weighted
from idsbench.models.wrappers.wrapper import Probabilities, Wrapper

MOST_SCORED_ROWS = 100_000
"""Per fold. Rare classes stay whole, and they are what the weights are for."""


@parameters
class DecisionWeightedClassifier(Wrapper):
    """A `Wrapper` that multiplies probabilities by the class weights that maximise macro-F1.

    Parameters
    ----------
    folds, random_state
        The weights are fitted on real rows, out of so many folds, drawn with this seed.
    max_false_alarm_rate, benign
        A ceiling, on those rows, for the share of the class `benign` that is called an attack.

    References
    ----------
    docs/methods.md, "Decision weights and `blend`".
    """

    folds: TwoOrMore = 3
    max_false_alarm_rate: Probability | None = None
    benign: Any = None
    random_state: Any = None

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(data)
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
        super()._train(data)

    def _revised(self, probabilities: Probabilities, X: NDArray[np.float32]) -> Probabilities:
        return weighted(probabilities, self.class_weights_)
