"""The flat CNN of Negera et al., 2024: HCNN's backbone with a single head."""

from typing import ClassVar

from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.neural.estimator import NeuralClassifier


class CNNClassifier(NeuralClassifier):
    """Two convolutions along the features, global average pooling, and a softmax."""

    _network = "cnn"
    _network_settings: ClassVar[tuple[str, ...]] = ("filters", "activation")

    def __init__(
        self,
        *,
        filters: int = 16,
        activation: str = "tanh",
        optimizer: str = "adam",
        learning_rate: float = 0.001,
        batch_size: int = 32,
        epochs: int = 60,
        patience: int = 10,
        validation_share: float = 0.1,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.filters = filters
        self.activation = activation
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.patience = patience
        self.validation_share = validation_share
        self.n_jobs = n_jobs
        self.random_state = random_state

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        from idsbench.models.neural.litert import export

        heads = zip(self._levels(data).items(), self.blueprint_.classes, strict=True)
        classes = {name: level.classes[:width] for (name, level), width in heads}
        file = export(self._program(), self.weights_, self.scaler_, data.features, classes, data.X)
        training = super().diagnostics(data)
        return Diagnostics(training.metrics | file.metrics, training.curves, file.files)
