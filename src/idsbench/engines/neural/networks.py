"""The architectures. Each maps rows to one matrix of logits per level of labels."""

from typing import TypeAlias

from idsbench.engines.neural.backend import keras
from idsbench.engines.neural.blueprint import Blueprint
from idsbench.engines.neural.convolution import Convolution, PooledConvolution

Tensor: TypeAlias = keras.KerasTensor
Classes = tuple[int, ...]
Seeds: TypeAlias = keras.random.SeedGenerator


def backbone(rows: Tensor, seeds: Seeds, filters: int, activation: str) -> Tensor:
    """Negera et al., 2024, Table 1 and Equation 1."""
    x = PooledConvolution(filters, activation, _glorot(seeds))(_as_sequence(rows))
    x = Convolution(filters, activation, _glorot(seeds))(x)
    return keras.layers.GlobalAveragePooling1D()(x)


def cnn(
    rows: Tensor, classes: Classes, seeds: Seeds, *, filters: int, activation: str
) -> list[Tensor]:
    return [_linear(backbone(rows, seeds, filters, activation), classes[0], seeds)]


def hcnn(
    rows: Tensor, classes: Classes, seeds: Seeds, *, filters: int, activation: str, width: int
) -> list[Tensor]:
    """Equations 2 to 4: each level's representation is linear in R0 and all coarser ones."""
    known = backbone(rows, seeds, filters, activation)
    heads = []
    for level, count in enumerate(classes, start=1):
        representation = _linear(known, max(1, width >> (len(classes) - level)), seeds)
        heads.append(_linear(representation, count, seeds))
        known = keras.layers.Concatenate()([known, representation])
    return heads


def dense(rows: Tensor, classes: Classes, seeds: Seeds, *, units: int, blocks: int) -> list[Tensor]:
    """Two layers in, residual blocks of two layers, and the head."""

    def normalised(x: Tensor, scale: str = "ones") -> Tensor:
        # The stock momentum of 0.99 leaves the statistics far behind on small datasets.
        norm = keras.layers.BatchNormalization(momentum=0.9, gamma_initializer=scale)
        return norm(_linear(x, units, seeds))

    relu = keras.activations.relu
    x = relu(normalised(relu(normalised(rows))))
    for _ in range(blocks):
        # A block starts as the identity, so that depth does not slow the first epochs.
        x = relu(x + normalised(relu(normalised(x)), scale="zeros"))
    return [_linear(x, classes[0], seeds)]


def lstm(rows: Tensor, classes: Classes, seeds: Seeds, *, units: int) -> list[Tensor]:
    state = _recurrent(keras.layers.LSTM, _as_sequence(rows), units, seeds)
    return [_linear(state, classes[0], seeds)]


def bilstm(rows: Tensor, classes: Classes, seeds: Seeds, *, units: int) -> list[Tensor]:
    sequence = _as_sequence(rows)
    states = [
        _recurrent(keras.layers.LSTM, sequence, units, seeds, backwards)
        for backwards in (False, True)
    ]
    return [_linear(keras.layers.Concatenate()(states), classes[0], seeds)]


def cnn_gru(
    rows: Tensor, classes: Classes, seeds: Seeds, *, filters: int, units: int
) -> list[Tensor]:
    x = PooledConvolution(filters, "relu", _glorot(seeds))(_as_sequence(rows))
    return [_linear(_recurrent(keras.layers.GRU, x, units, seeds), classes[0], seeds)]


def autoencoder(
    rows: Tensor, classes: Classes, seeds: Seeds, *, units: int, code: int
) -> list[Tensor]:
    """It has no classes. Its one head is each input's error of reconstruction."""
    x = _linear(keras.activations.relu(_linear(rows, units, seeds)), code, seeds)
    x = keras.activations.relu(_linear(x, units, seeds))
    return [_linear(x, rows.shape[1], seeds) - rows]


NETWORKS = {
    network.__name__: network for network in (cnn, hcnn, dense, lstm, bilstm, cnn_gru, autoencoder)
}


def build(blueprint: Blueprint, seed: int) -> keras.Model:
    rows = keras.Input((blueprint.inputs,))
    network = NETWORKS[blueprint.network]
    heads = network(rows, blueprint.classes, Seeds(seed), **dict(blueprint.options))
    return keras.Model(rows, heads)


def _as_sequence(rows: Tensor) -> Tensor:
    """One step per feature. A lone feature is followed by a zero, since pooling needs a pair."""
    sequence = keras.layers.Reshape((-1, 1))(rows)
    return keras.layers.ZeroPadding1D((0, 1))(sequence) if rows.shape[1] == 1 else sequence


def _glorot(seeds: Seeds) -> keras.Initializer:
    return keras.initializers.GlorotUniform(seeds)


def _linear(x: Tensor, units: int, seeds: Seeds) -> Tensor:
    return keras.layers.Dense(units, kernel_initializer=_glorot(seeds))(x)


def _recurrent(
    layer: type[keras.layers.RNN], x: Tensor, units: int, seeds: Seeds, backwards: bool = False
) -> Tensor:
    return layer(
        units,
        kernel_initializer=_glorot(seeds),
        recurrent_initializer=keras.initializers.Orthogonal(seed=seeds),
        go_backwards=backwards,
        use_cudnn=False,
    )(x)
