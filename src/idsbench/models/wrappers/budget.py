"""A false-alarm budget for any model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import ProperShare, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.alarm import Alarm, answers_above, benign_code, hold_benign_out
from idsbench.models.attack_score import attack_scores
from idsbench.models.base import Diagnostics
from idsbench.models.wrappers.wrapper import Probabilities, Wrapper


@parameters
class BudgetedClassifier(Wrapper):
    """A `Wrapper` that alerts on as many held-out benign rows as a budget allows.

    The model is not fitted again on those rows: another fit would need another threshold.

    Parameters
    ----------
    false_alarm_budget, benign
        The share of the class `benign` that may be called an attack.
    random_state
        Draws the held-out rows in `fit`.

    References
    ----------
    docs/unseen.md, "A false-alarm budget".
    """

    false_alarm_budget: ProperShare = 0.01
    benign: Any = None
    random_state: Any = None

    def choose(self, probabilities: Probabilities) -> NDArray[np.intp]:
        assert self.benign_ is not None
        return answers_above(self.threshold_, probabilities, self.benign_)

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(hold_benign_out(data, self.false_alarm_budget)[0])
        found.metrics["alert_threshold"] = self.threshold_
        return found

    def _train(self, data: TrainingSet) -> None:
        fit, held = hold_benign_out(data, self.false_alarm_budget)
        super()._train(fit)
        scores = attack_scores(self.estimator_.predict_proba(held), benign_code(data))
        self.threshold_ = Alarm.within(self.false_alarm_budget, scores).threshold

    def _revised(self, probabilities: Probabilities, X: NDArray[np.float32]) -> Probabilities:
        return probabilities
