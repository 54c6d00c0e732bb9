"""What every model around a model shares, so that they stack in any order."""

from dataclasses import field, replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone
from sklearn.utils.metaestimators import available_if

from idsbench.config.schema import parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.wrappers.external import ExternalClassifier

Probabilities = NDArray[np.floating]


@parameters
class Wrapper(Classifier):
    """Subclasses narrow what a model sees with `columns_`, or change its answers in `_revised`.

    Their `_train` learns that, and calls this class's, which fits `estimator_`.

    Parameters
    ----------
    estimator
        A classifier of ours, or scikit-learn's, which then gets raw numbers and category codes.
    """

    estimator: Any = field(kw_only=False)
    columns_ = cast(NDArray[np.intp] | None, None)  # no field: only `_train` may set it
    """The features that the inner model sees, if not all."""

    @property
    def takes_weights(self) -> bool:
        return self._fresh().takes_weights

    def predict_with_proba(self, X: ArrayLike) -> tuple[NDArray[Any], Probabilities]:
        if type(self)._revised is not Wrapper._revised:
            return super().predict_with_proba(X)
        # The inner model's own answer stands, which need not be its likeliest class.
        rows = self._narrowed(self._checked_rows(X))
        codes, probabilities = self.estimator_.predict_with_proba(rows)
        return self.classes_[codes], probabilities

    @available_if(lambda self: hasattr(self.estimator_, "predict_proba_levels"))
    def predict_proba_levels(self, X: ArrayLike) -> dict[str, Probabilities]:
        """A hierarchical model's heads. Only the one that `predict` uses is revised."""
        rows, core = self._checked_rows(X), unwrapped(self)[0]
        inner: Any = self.estimator_
        heads, own = inner.predict_proba_levels(self._narrowed(rows)), core.levels_[core.head_]
        return heads | {own: self._revised(heads[own], rows)}

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        return self.estimator_.diagnostics(self._inner_data(data))

    def _train(self, data: TrainingSet) -> None:
        self.estimator_ = self._fresh().train(self._inner_data(data))

    def _revised(self, probabilities: Probabilities, X: NDArray[np.float32]) -> Probabilities:
        """The inner model's probabilities for `X`, changed. The likeliest is then the answer."""
        return probabilities

    def _probabilities(self, X: NDArray[np.float32]) -> Probabilities:
        return self._revised(self.estimator_.predict_proba(self._narrowed(X)), X)

    def _fresh(self) -> Classifier:
        model = clone(self.estimator)
        return model if isinstance(model, Classifier) else ExternalClassifier(model, scale=False)

    def _narrowed(self, X: NDArray[np.float32]) -> NDArray[np.float32]:
        return X if self.columns_ is None else X.take(self.columns_, axis=1)

    def _inner_data(self, data: TrainingSet) -> TrainingSet:
        if self.columns_ is None:
            return data
        features = tuple(data.features[column] for column in self.columns_)
        key = data.key and f"{data.key}/columns {self.columns_.tolist()}"
        return replace(data, X=self._narrowed(data.X), features=features, key=key)


def unwrapped(model: Classifier) -> tuple[Any, NDArray[np.intp]]:
    """The fitted model inside all wrappers, and which of `model`'s features it sees."""
    if not isinstance(model, Wrapper):
        return model, np.arange(model.n_features_in_)
    core, columns = unwrapped(model.estimator_)
    return core, columns if model.columns_ is None else model.columns_[columns]
