"""Recurrent baselines. They read a row as a sequence, one feature per step."""

from typing import ClassVar

from idsbench.config.schema import Count, Positive, parameters
from idsbench.models.neural.estimator import BatchSize, NeuralClassifier


@parameters
class LSTMClassifier(NeuralClassifier):
    """A `NeuralClassifier` of one LSTM layer, whose last state feeds a softmax.

    Parameters
    ----------
    units
        The size of the state.

    References
    ----------
    Applied Sciences 13(12): 7328, 2023.
    """

    units: Count = 32
    learning_rate: Positive = 0.01
    batch_size: BatchSize = 128
    epochs: Count = 20
    patience: Count = 5

    _network = "lstm"
    _network_settings: ClassVar[tuple[str, ...]] = ("units",)


class BiLSTMClassifier(LSTMClassifier):
    """An LSTM in each direction, whose last states feed a softmax. Parameters: `LSTMClassifier`'s.

    References
    ----------
    Sobhani, Rodela and Farid, PLoS One 20(9): e0331307, 2025.
    """

    _network = "bilstm"


@parameters
class CNNGRUClassifier(LSTMClassifier):
    """As `LSTMClassifier`, but with a convolution, max pooling and a GRU.

    Parameters
    ----------
    filters
        Of the convolution.

    References
    ----------
    Sobhani, Rodela and Farid, PLoS One 20(9): e0331307, 2025.
    """

    filters: Count = 32

    _network = "cnn_gru"
    _network_settings = ("filters", "units")
