"""The flat CNN of Negera et al., 2024: HCNN's backbone with a single head."""

from typing import ClassVar, Literal

from idsbench.config.schema import Count, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.neural.estimator import NeuralClassifier


@parameters
class CNNClassifier(NeuralClassifier):
    """A `NeuralClassifier`: two convolutions along the features, average pooling and a softmax.

    Parameters
    ----------
    filters, activation
        Of the convolutions.

    References
    ----------
    Negera et al., Applied Sciences 14(10): 3966, 2024.
    """

    filters: Count = 16
    activation: Literal["relu", "leaky_relu", "tanh"] = "tanh"

    _network = "cnn"
    _network_settings: ClassVar[tuple[str, ...]] = ("filters", "activation")

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        from idsbench.models.neural.litert import export

        heads = zip(self._levels(data).items(), self.blueprint_.classes, strict=True)
        classes = {name: level.classes[:width] for (name, level), width in heads}
        file = export(self._program(), self.weights_, self.scaler_, data.features, classes, data.X)
        training = super().diagnostics(data)
        return Diagnostics(training.metrics | file.metrics, training.curves, file.files)
