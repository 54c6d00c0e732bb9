"""HNIDS: EGA-PSO selects features for the improved random forest."""

from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.ega_pso import EGAPSOSelector, SelectionRules
from idsbench.models.forest_trials import ForestTrials
from idsbench.models.irf import IRFClassifier


@parameters
class HNIDSClassifier(SelectionRules, IRFClassifier):
    """An `IRFClassifier` that starts from the features of an `EGAPSOSelector`, on the same split.

    Fitted: also `search_`. Its parameters are `SelectionRules`'s and `IRFClassifier`'s.

    References
    ----------
    Sensors 22(16), 2022.
    """

    def _candidates(self, trials: ForestTrials) -> NDArray[np.intp]:
        rules = {rule.name: getattr(self, rule.name) for rule in fields(SelectionRules)}
        self.search_ = EGAPSOSelector(**rules, n_jobs=self.n_jobs).search(trials).result_
        return np.flatnonzero(self.search_.mask)

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(data)
        found.metrics["masks_scored"] = self.search_.evaluations
        found.metrics["features_after_search"] = int(self.search_.mask.sum())
        found.curves |= {"fitness_best": self.search_.best, "fitness_mean": self.search_.mean}
        return found
