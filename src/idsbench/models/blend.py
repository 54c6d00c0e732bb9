"""Our recommendation for finding rare attacks."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.threads import thread_count, thread_map
from idsbench.config.schema import Count, Probability, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier
from idsbench.models.lightgbm import LightGBMClassifier
from idsbench.models.random_forest import RandomForestClassifier
from idsbench.models.wrappers.decision_weights import DecisionWeightedClassifier

BOOSTERS = ((8, 0.75), (31, 0.5))
"""Leaves per tree, and the power of a class's rarity by which its rows are weighted."""


@parameters
class BlendClassifier(DecisionWeightedClassifier):
    """A `DecisionWeightedClassifier` on a forest's and two LightGBMs' mean probabilities.

    Parameters
    ----------
    n_estimators, forest_share, n_jobs
        The forest's trees and each LightGBM's rounds, the forest's share of the mean, and threads.

    References
    ----------
    docs/methods.md, "Decision weights and `blend`".
    """

    estimator: None = field(default=None, init=False)
    n_estimators: Count = 100
    forest_share: Probability = 0.2
    n_jobs: int | None = None

    def _fresh(self) -> Classifier:
        return Mixture(self.n_estimators, self.forest_share, self._seed(), self.n_jobs)


@dataclass(eq=False, repr=False)
class Mixture(Classifier):
    """The forest gets the balanced rows. The boosters do better on real rows with weights."""

    n_estimators: int
    forest_share: float
    random_state: int
    n_jobs: int | None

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
