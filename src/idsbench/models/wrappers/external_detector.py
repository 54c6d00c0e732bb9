"""Another library's outlier detector behind our interface."""

from dataclasses import field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import is_outlier_detector
from sklearn.pipeline import Pipeline

from idsbench._runtime.cloning import clone
from idsbench._runtime.errors import UserError
from idsbench.config.schema import parameters
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import TrainingSet
from idsbench.models.detector import BenignOnlyDetector
from idsbench.models.neighbourhood import Floats


@parameters
class ExternalDetector(BenignOnlyDetector):
    """Any scikit-learn or PyOD outlier detector, as a `Detector`. Its own threshold is not used.

    Parameters
    ----------
    estimator, scale
        The detector, and whether it gets scaled inputs, or raw numbers and category codes.

    References
    ----------
    docs/unseen.md, "Detectors".
    """

    estimator: Any = field(kw_only=False)
    scale: bool = True

    def _learn(self, benign: TrainingSet) -> None:
        self.scaler_ = FlowScaler.learn(benign.X, benign.categorical)
        self.estimator_ = clone(self.estimator)
        if hasattr(last := _last_step(self.estimator_), "novelty"):
            last.set_params(novelty=True)  # or it could score no new row
        self.estimator_.fit(self._inputs(benign.X))

    def _oddness(self, X: Floats) -> NDArray[np.floating]:
        scores = np.ravel(self.estimator_.decision_function(self._inputs(X)))
        if np.isnan(scores).any():
            raise UserError(
                f"{type(self.estimator).__name__} gives scores that are not numbers. Some "
                "detectors do for a constant feature, which model.without_features takes out."
            )
        # PyOD scores outliers high, and scikit-learn scores them low.
        return scores if _is_from_pyod(self.estimator_) else -scores

    def _inputs(self, X: Floats) -> NDArray[np.floating]:
        return self.scaler_.transform(X) if self.scale else X


def is_detector(estimator: Any) -> bool:
    last = _last_step(estimator)
    return _is_from_pyod(last) or (hasattr(last, "__sklearn_tags__") and is_outlier_detector(last))


def _last_step(estimator: Any) -> Any:
    return _last_step(estimator[-1]) if isinstance(estimator, Pipeline) else estimator


def _is_from_pyod(estimator: Any) -> bool:
    return any(cls.__module__.startswith("pyod.") for cls in type(_last_step(estimator)).__mro__)
