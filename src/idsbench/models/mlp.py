"""The multi-class paper's perceptron."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import neural_network

from idsbench._runtime.progress import stage
from idsbench.config.schema import Count, NonNegative, ProperShare, parameters
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.early_stopping import EarlyStopping

ROWS_PER_CALL = 50_000


@parameters
class MLPClassifier(Classifier):
    """scikit-learn's network. Its own early stopping would score on synthetic rows; ours not.

    Parameters
    ----------
    hidden_layer_sizes, alpha, batch_size, random_state
        As in scikit-learn.
    epochs, patience, validation_share
        The most epochs, and how many may pass with no lower loss on that share of the real rows.

    References
    ----------
    Applied Sciences 13(12): 7328, 2023.
    """

    hidden_layer_sizes: list[Count] | tuple[Count, ...] = (64, 128, 128, 64)
    alpha: NonNegative = 0.001
    batch_size: Count = 200
    epochs: Count = 30
    patience: Count = 4
    validation_share: ProperShare = 0.1
    random_state: Any = None

    def _train(self, data: TrainingSet) -> None:
        fit, held = data.holdout(self.validation_share)
        self.scaler_ = FlowScaler.learn(fit.X, fit.categorical)
        rows = fit.balanced()
        rng = np.random.default_rng(self._seed())
        network = neural_network.MLPClassifier(
            tuple(self.hidden_layer_sizes),
            alpha=self.alpha,
            shuffle=False,
            random_state=self._seed(),
        )
        self.validation_loss_: list[float] = []
        stopping = EarlyStopping(self.patience)
        with stage("Training the perceptron", self.epochs) as advance:
            for _ in range(self.epochs):
                order = rng.permutation(len(rows.y))
                for part in np.array_split(order, len(order) // ROWS_PER_CALL + 1):
                    weight = None if rows.weight is None else rows.weight[part]
                    network.set_params(batch_size=min(self.batch_size, len(part)))
                    inputs = self.scaler_.transform(rows.X[part])
                    with _interruptible():
                        network.partial_fit(inputs, rows.y[part], weight, self.classes_)
                if len(held.y):
                    self.validation_loss_.append(self._loss(network, held))
                if not len(held.y) or stopping.is_best(self.validation_loss_[-1]):
                    self.network_ = deepcopy(network)
                if stopping.exhausted:
                    break
                advance(1)

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        return Diagnostics(curves={"loss_validation": self.validation_loss_})

    def _loss(self, network: neural_network.MLPClassifier, held: TrainingSet) -> float:
        probabilities = network.predict_proba(self.scaler_.transform(held.X))
        of_truth = probabilities[np.arange(len(held.y)), held.y]
        return float(np.average(-np.log(of_truth.clip(min=1e-7)), weights=held.weight))

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        if len(self.classes_) == 1:  # scikit-learn would answer for two
            return np.ones((len(X), 1))
        return self.network_.predict_proba(self.scaler_.transform(X))


@contextmanager
def _interruptible() -> Iterator[None]:
    """scikit-learn turns Ctrl-C into a warning, and the run would go on to report a score."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Training interrupted", UserWarning)
        try:
            yield
        except UserWarning as warning:
            raise warning.__context__ or warning from None
