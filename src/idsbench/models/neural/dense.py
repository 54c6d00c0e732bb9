"""The dense-layer network of Applied Sciences 13(12): 7328, 2023."""

from idsbench.models.neural.estimator import NeuralClassifier


class DenseClassifier(NeuralClassifier):
    """`2 * blocks + 3` dense layers, with batch normalisation, ReLU and residual adds."""

    _network = "dense"
    _network_settings = ("units", "blocks")
    _reads_sequence = False

    def __init__(
        self,
        *,
        units: int = 352,
        blocks: int = 10,
        optimizer: str = "adam",
        learning_rate: float = 0.001,
        batch_size: int = 256,
        epochs: int = 3,
        patience: int = 2,
        validation_share: float = 0.1,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.units = units
        self.blocks = blocks
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.patience = patience
        self.validation_share = validation_share
        self.n_jobs = n_jobs
        self.random_state = random_state
