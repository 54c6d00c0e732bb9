"""Another library's classifier behind our interface."""

from dataclasses import field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import has_fit_parameter

from idsbench._runtime.cloning import clone
from idsbench.config.schema import parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.inner_split import inner_split
from idsbench.models.scaled import ScaledClassifier
from idsbench.models.wrappers.own_validation import prepare_validation, validation_arguments


@parameters
class ExternalClassifier(ScaledClassifier):
    """Any scikit-learn classifier, as one of ours.

    Parameters
    ----------
    estimator, scale
        The classifier, and whether it gets scaled inputs, or raw numbers and category codes.
        If it has a parameter `benign`, that is set to the benign class's code.
    """

    estimator: Any = field(kw_only=False)
    scale: bool = True

    @property
    def takes_weights(self) -> bool:
        return has_fit_parameter(self.estimator, "sample_weight")

    def predict_with_proba(self, X: ArrayLike) -> tuple[NDArray[Any], NDArray[np.floating]]:
        # Its own answer counts: a tuned threshold need not pick the likeliest class.
        rows = self._checked_rows(X)
        codes = np.ravel(self.estimator_.predict(self._inputs(rows))).astype(np.intp)
        return self.classes_[codes], self._probabilities(rows)

    def _estimator(self) -> Any:
        return clone(self.estimator)

    def _fit(self, estimator: Any, data: TrainingSet, **arguments: Any) -> Any:
        if "benign" in estimator.get_params(deep=False):
            estimator.set_params(benign=data.benign)
        if share := prepare_validation(estimator, len(data.y)):
            data, held = inner_split(data, share, len(data.y))
            arguments |= validation_arguments(estimator, self._inputs(held.X), held.y)
        return super()._fit(estimator, data, **arguments)

    def _inputs(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return super()._inputs(X) if self.scale else X
