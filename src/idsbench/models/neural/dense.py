"""The dense-layer network of Applied Sciences 13(12): 7328, 2023."""

from typing import Annotated

from pydantic import Field

from idsbench.config.schema import Count, parameters
from idsbench.models.neural.estimator import BatchSize, NeuralClassifier


@parameters
class DenseClassifier(NeuralClassifier):
    """A `NeuralClassifier` of dense layers, with batch normalisation, ReLU and residual adds.

    Parameters
    ----------
    units, blocks
        The layers' width, and the residual blocks: there are `2 * blocks + 3` layers.

    References
    ----------
    Applied Sciences 13(12): 7328, 2023.
    """

    units: Count = 352
    blocks: Annotated[int, Field(ge=0)] = 10
    # Batch normalisation turns a batch of one row into zeros.
    batch_size: Annotated[BatchSize, Field(ge=2)] = 256
    epochs: Count = 3
    patience: Count = 2

    _network = "dense"
    _network_settings = ("units", "blocks")
    _reads_sequence = False
