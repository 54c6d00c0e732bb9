"""Our recommendation for finding rare attacks."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.threads import thread_count, thread_map
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier
from idsbench.models.decision_weights import DecisionWeightedClassifier
from idsbench.models.lightgbm import LightGBMClassifier
from idsbench.models.random_forest import RandomForestClassifier

BOOSTERS = ((8, 0.75), (31, 0.5))
"""Leaves per tree, and the power of a class's rarity by which its rows are weighted."""


class BlendClassifier(DecisionWeightedClassifier):
    """A forest's and two LightGBMs' mean probabilities, under decision weights."""

    def __init__(
        self,
        *,
        n_estimators: int = 100,
        forest_share: float = 0.2,
        folds: int = 3,
        max_false_alarm_rate: float | None = None,
        benign: Any = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.forest_share = forest_share
        self.folds = folds
        self.max_false_alarm_rate = max_false_alarm_rate
        self.benign = benign
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _fresh(self) -> Classifier:
        return Mixture(self.n_estimators, self.forest_share, self._seed(), self.n_jobs)


class Mixture(Classifier):
    """The forest gets the balanced rows. The boosters do better on real rows with weights."""

    def __init__(
        self, n_estimators: int, forest_share: float, random_state: int, n_jobs: int | None
    ) -> None:
        self.n_estimators = n_estimators
        self.forest_share = forest_share
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _train(self, data: TrainingSet) -> None:
        shared: dict[str, Any] = {
            "n_estimators": self.n_estimators,
            "random_state": self.random_state,
        }
        self.forest_ = RandomForestClassifier(
            min_samples_leaf=2, max_features=0.3, n_jobs=self.n_jobs, **shared
        ).train(data)
        # Side by side: LightGBM gains far less from a second thread than that.
        threads = max(1, thread_count(self.n_jobs) // len(BOOSTERS))

        def boost(settings: tuple[int, float]) -> LightGBMClassifier:
            leaves, power = settings
            booster = LightGBMClassifier(num_leaves=leaves, colsample=0.3, n_jobs=threads, **shared)
            return booster.train(_weighted_by_rarity(data, power)).set_params(n_jobs=self.n_jobs)

        self.boosters_ = thread_map(boost, BOOSTERS, self.n_jobs)

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        boosted = np.mean([booster.predict_proba(X) for booster in self.boosters_], axis=0)
        return self.forest_share * self.forest_.predict_proba(X) + (1 - self.forest_share) * boosted


def _weighted_by_rarity(data: TrainingSet, power: float) -> TrainingSet:
    weight = (np.bincount(data.y) ** -power)[data.y] * (1 if data.weight is None else data.weight)
    return replace(data, weight=weight / weight.mean(), balancer=None)
