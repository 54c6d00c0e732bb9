"""An autoencoder of benign flows."""

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import Count, parameters
from idsbench.engines.neural.blueprint import Examples
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import TrainingSet
from idsbench.models.detector import BenignOnlyDetector
from idsbench.models.neighbourhood import Floats
from idsbench.models.neural.estimator import BatchSize, NeuralModel


@parameters
class AutoencoderDetector(BenignOnlyDetector, NeuralModel):
    """A `Detector` and `NeuralModel` that scores a flow by its mean squared reconstruction error.

    Parameters
    ----------
    units, code
        The width of the layers on either side of the code, and the code's.

    References
    ----------
    docs/unseen.md, "Detectors".
    """

    units: Count = 64
    code: Count = 16
    batch_size: BatchSize = 128
    epochs: Count = 30
    patience: Count = 3

    _network = "autoencoder"
    _network_settings = ("units", "code")

    def _learn(self, benign: TrainingSet) -> None:
        def unlabelled(side: TrainingSet) -> Examples:
            return Examples(side.X, np.empty((len(side.X), 0), np.int32), None)

        fit, held = self._sides(benign)
        self.scaler_ = FlowScaler.learn(fit.X, fit.categorical)
        self._fit_network([], unlabelled(fit), unlabelled(held) if held else None)

    def _oddness(self, X: Floats) -> NDArray[np.floating]:
        def error(rows: slice, heads: list[Floats]) -> Floats:
            return np.square(heads[0]).mean(axis=1)

        blocks = self._program().map_logits(error, self.weights_, self.scaler_, X, self.n_jobs)
        return np.concatenate(blocks)
