"""What the models that can answer `Unknown attack` share."""

from abc import abstractmethod
from dataclasses import field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from idsbench.config.schema import ProperShare, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.alarm import Alarm, answers_above, benign_code, hold_benign_out
from idsbench.models.base import Classifier
from idsbench.models.neighbourhood import Floats, Neighbourhood

EXPLAINING_ROWS = 5000


@parameters
class Detector(Classifier):
    """Its last class is `Unknown attack`, and an attack score above 0.5 is an alert.

    Subclasses' `_train` sets `alarm_` and `neighbourhood_`.

    Parameters
    ----------
    false_alarm_budget
        The share of held-out benign rows that may raise an alert.
    benign
        The benign label, for `fit`. A run supplies its own.
    n_jobs, random_state
        As in scikit-learn.
    """

    false_alarm_budget: ProperShare = 0.01
    benign: Any = None
    n_jobs: int | None = None
    random_state: Any = None
    alarm_: Alarm = field(init=False)
    neighbourhood_: Neighbourhood = field(init=False)

    answers_unknown = True

    @property
    def needs_attacks(self) -> bool:
        return False

    def choose(self, probabilities: NDArray[np.floating]) -> NDArray[np.intp]:
        assert self.benign_ is not None
        return answers_above(0.5, probabilities, self.benign_)

    def unusual_features(self, X: ArrayLike) -> list[NDArray[np.intp]]:
        """Per row, the positions of the few features that are most unlike benign traffic."""
        return self.neighbourhood_.unusual(self._checked_rows(X), self.n_jobs)

    def _drawn(self, rows: NDArray[Any], most: int) -> NDArray[Any]:
        """At most so many, in random order."""
        return rows[np.random.default_rng(self._seed()).permutation(len(rows))[:most]]


class BenignOnlyDetector(Detector):
    """Subclasses write `_learn` and `_oddness`, and never see an attack."""

    @property
    def uses_attacks(self) -> bool:
        return False

    @property
    def takes_weights(self) -> bool:
        return False

    @abstractmethod
    def _learn(self, benign: TrainingSet) -> None: ...

    @abstractmethod
    def _oddness(self, X: Floats) -> NDArray[np.floating]:
        """Higher for a row that is less like the benign ones."""

    def _neighbourhood_rows(self) -> int:
        return EXPLAINING_ROWS

    def _train(self, data: TrainingSet) -> None:
        benign = data.take(np.flatnonzero(data.y == benign_code(data)), "benign")
        fit, held = hold_benign_out(benign, self.false_alarm_budget)
        kept = self._drawn(fit.X, self._neighbourhood_rows())
        self.neighbourhood_ = Neighbourhood.of(kept, data.categorical, ranked=False)
        self._learn(fit)
        self.alarm_ = Alarm.within(self.false_alarm_budget, self._oddness(held))

    def _probabilities(self, X: Floats) -> NDArray[np.floating]:
        shares = np.zeros((len(X), len(self.classes_)))
        shares[:, self.benign_], shares[:, -1] = self.alarm_.sides(self._oddness(X))
        return shares
