"""What every classifier of ours shares: scikit-learn's API over a `TrainingSet`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_array, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from idsbench._runtime.errors import UserError
from idsbench.config.schema import check_estimator
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models.attack_score import UNKNOWN_ATTACK


@dataclass
class Diagnostics:
    """What a fitted model adds to its run."""

    metrics: dict[str, float] = field(default_factory=dict)
    curves: dict[str, list[float]] = field(default_factory=dict)
    """Logged step by step and drawn. Names with the same first word share a panel."""
    files: dict[str, bytes] = field(default_factory=dict)


class Classifier(ClassifierMixin, BaseEstimator, ABC):
    """Subclasses write `_train` and `_probabilities`.

    Fitted state is arrays, plain values and objects made of them, so it saves without pickle.
    """

    answers_unknown = False
    """Whether `classes_` ends with one more code, for an attack that it cannot name."""
    classes_: NDArray[Any]
    benign_: int | None = None
    """The position of the benign class in `classes_`."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        data, classes = checked_training_set(self, X, y, sample_weight)
        self.train(data)
        if len(self.classes_) > len(classes):
            classes = np.array([*classes, UNKNOWN_ATTACK], object)
        self.classes_ = classes
        return self

    def train(self, data: TrainingSet) -> Self:
        """Fit on real rows and their balancer. The classes are then `data`'s codes."""
        check_estimator(self)
        self.classes_ = np.arange(data.n_classes + self.answers_unknown)
        self.benign_ = data.benign
        self.n_features_in_ = data.X.shape[1]
        self._train(data)
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.floating]:
        return self._probabilities(self._checked_rows(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.predict_with_proba(X)[0]

    def predict_with_proba(self, X: ArrayLike) -> tuple[NDArray[Any], NDArray[np.floating]]:
        probabilities = self.predict_proba(X)
        return self.classes_[self.choose(probabilities)], probabilities

    def choose(self, probabilities: NDArray[np.floating]) -> NDArray[np.intp]:
        """Per row, the position of its answer in `classes_`."""
        return probabilities.argmax(axis=1)

    @property
    def uses_attacks(self) -> bool:
        """If not, a run gives it benign rows alone, and learns its encoding from those."""
        return True

    @property
    def needs_attacks(self) -> bool:
        return self.uses_attacks

    @property
    def takes_weights(self) -> bool:
        return True

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        """Called once after `train`, with the same data, outside the timed fit."""
        return Diagnostics()

    @abstractmethod
    def _train(self, data: TrainingSet) -> None: ...

    @abstractmethod
    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]: ...

    def _checked_rows(self, X: ArrayLike) -> NDArray[np.float32]:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=np.float32, order="C")

    def _seed(self) -> int:
        return _drawn_seed(self)


def checked_training_set(
    estimator: Any, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
) -> tuple[TrainingSet, NDArray[Any]]:
    """The arguments of scikit-learn's `fit` as a `TrainingSet`, and the labels of its codes."""
    rows, labels = validate_data(estimator, X, y, dtype=np.float32, order="C")
    check_classification_targets(labels)
    classes, codes = np.unique(labels, return_inverse=True)
    benign, names = getattr(estimator, "benign", None), classes.tolist()
    if benign is not None and benign not in names:
        raise UserError(f"benign={benign!r} is not among the labels {names}.")
    data = TrainingSet(
        rows,
        codes.astype(np.int32),
        tuple(Feature(f"x{index}") for index in range(rows.shape[1])),
        weight=_checked_weights(sample_weight, len(rows)),
        benign=None if benign is None else names.index(benign),
        seed=_drawn_seed(estimator),
    )
    return data, classes


def _drawn_seed(estimator: Any) -> int:
    return int(check_random_state(getattr(estimator, "random_state", 0)).randint(2**31 - 1))


def _checked_weights(weights: ArrayLike | None, rows: int) -> NDArray[np.float64] | None:
    if weights is None:
        return None
    checked = check_array(
        weights, ensure_2d=False, dtype=np.float64, order="C", input_name="sample_weight"
    )
    if checked.shape != (rows,):
        raise ValueError(f"sample_weight has shape {checked.shape}, but there are {rows} rows.")
    if checked.min() < 0 or not checked.any():
        raise ValueError("Sample weights must not be negative, nor all zero.")
    return checked
