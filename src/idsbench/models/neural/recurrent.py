"""Recurrent baselines. They read a row as a sequence, one feature per step."""

from idsbench.models.neural.estimator import NeuralClassifier


class LSTMClassifier(NeuralClassifier):
    """One LSTM layer, whose last state feeds a softmax."""

    _network = "lstm"
    _network_settings = ("units",)

    def __init__(
        self,
        *,
        units: int = 32,
        optimizer: str = "adam",
        learning_rate: float = 0.01,
        batch_size: int = 128,
        epochs: int = 20,
        patience: int = 5,
        validation_share: float = 0.1,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.units = units
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.patience = patience
        self.validation_share = validation_share
        self.n_jobs = n_jobs
        self.random_state = random_state


class BiLSTMClassifier(LSTMClassifier):
    """An LSTM of `units` in each direction, whose two last states feed a softmax."""

    _network = "bilstm"


class CNNGRUClassifier(NeuralClassifier):
    """A convolution and max pooling, then a GRU whose last state feeds a softmax."""

    _network = "cnn_gru"
    _network_settings = ("filters", "units")

    def __init__(
        self,
        *,
        filters: int = 32,
        units: int = 32,
        optimizer: str = "adam",
        learning_rate: float = 0.01,
        batch_size: int = 128,
        epochs: int = 20,
        patience: int = 5,
        validation_share: float = 0.1,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.filters = filters
        self.units = units
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.patience = patience
        self.validation_share = validation_share
        self.n_jobs = n_jobs
        self.random_state = random_state
