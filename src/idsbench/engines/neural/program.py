"""A network's compiled code: pure functions of its weights, shared by all fits of its shape."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from idsbench._runtime.threads import thread_map
from idsbench.engines.neural.backend import tf
from idsbench.engines.neural.blueprint import Blueprint, Objective, Weights
from idsbench.engines.neural.losses import row_losses
from idsbench.engines.neural.networks import build
from idsbench.engines.neural.optimizers import OPTIMIZERS, Descent
from idsbench.features.scaling import FlowScaler

BLOCK = 2048
"""Rows per prediction call. One shape means one compilation, and the same sums for every row."""

Tensors = list[tf.Tensor]


class Program:
    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint = blueprint
        # Only its graph is used: every call brings its own weights.
        self._model = build(blueprint, seed=0)
        self.descend = _compiled(self._descend)
        self._block_logits = _compiled(self.logits)

    def initial_weights(self, seed: int) -> Weights:
        model = build(self.blueprint, seed)
        return Weights(
            np.concatenate([variable.numpy().ravel() for variable in model.trainable_variables]),
            [variable.numpy() for variable in model.non_trainable_variables],
        )

    def logits(self, trainable: tf.Tensor, statistics: Tensors, rows: tf.Tensor) -> Tensors:
        return self._call(trainable, statistics, rows, training=False)[0]

    def probabilities(
        self, weights: Weights, scaler: FlowScaler, X: NDArray[np.float32], n_jobs: int | None
    ) -> list[NDArray[np.float32]]:
        """One matrix per head."""
        heads = [np.empty((len(X), count), np.float32) for count in self.blueprint.classes]

        def keep(rows: slice, logits: list[NDArray[np.float32]]) -> None:
            for head, scores in zip(heads, logits, strict=True):
                # Class by class in memory, NumPy reduces a narrow matrix several times faster.
                head[rows] = softmax(np.asfortranarray(scores), axis=1)

        self.map_logits(keep, weights, scaler, X, n_jobs)
        return heads

    def map_logits(
        self,
        use: Callable[[slice, list[NDArray[np.float32]]], Any],
        weights: Weights,
        scaler: FlowScaler,
        X: NDArray[np.float32],
        n_jobs: int | None,
    ) -> list[Any]:
        """What `use` returns for each block of rows and its logits, in order."""
        trainable, *statistics = map(tf.constant, (weights.trainable, *weights.statistics))
        forward = self._block_logits.get_concrete_function(
            trainable, statistics, tf.TensorSpec((BLOCK, self.blueprint.inputs))
        )

        def run(start: int) -> Any:
            rows = slice(start, start + BLOCK)
            scaled = scaler.transform(X[rows])
            block = tf.constant(np.pad(scaled, [(0, BLOCK - len(scaled)), (0, 0)]))
            logits = forward(trainable, statistics, block)
            return use(rows, [scores.numpy()[: len(scaled)] for scores in logits])

        return thread_map(run, range(0, len(X), BLOCK), n_jobs)

    def _call(
        self, trainable: tf.Tensor, statistics: Tensors, rows: tf.Tensor, training: bool
    ) -> tuple[Tensors, Tensors]:
        shapes = [tuple(variable.shape) for variable in self._model.trainable_variables]
        pieces = tf.split(trainable, [math.prod(shape) for shape in shapes])
        heads, updated = self._model.stateless_call(
            list(map(tf.reshape, pieces, shapes)), statistics, rows, training=training
        )
        return tf.nest.flatten(heads), list(map(tf.convert_to_tensor, updated))

    def _descend(
        self,
        optimizer: str,
        rate: tf.Tensor,
        objective: Objective,
        descent: Descent,
        statistics: Tensors,
        batches: tuple[tf.Tensor, tf.Tensor, tf.Tensor],
        count: tf.Tensor,
    ) -> tuple[Descent, Tensors, tf.Tensor]:
        """One update for each of the first `count` batches. Also returns the sum of their losses.

        `batches` holds rows, labels, and each row's share of its batch's loss.
        """

        def step(
            index: tf.Tensor, descent: Descent, statistics: Tensors, total: tf.Tensor
        ) -> tuple[tf.Tensor, Descent, Tensors, tf.Tensor]:
            rows, labels, shares = (part[index] for part in batches)
            with tf.GradientTape() as tape:
                tape.watch(descent.weights)
                logits, statistics = self._call(descent.weights, statistics, rows, training=True)
                loss = tf.reduce_sum(shares * row_losses(logits, labels, objective))
            descent = OPTIMIZERS[optimizer](descent, tape.gradient(loss, descent.weights), rate)
            return index + 1, descent, statistics, total + loss

        start = (0, descent, statistics, 0.0)
        return tf.while_loop(lambda index, *_: index < count, step, start)[1:]


@cache
def program_for(blueprint: Blueprint) -> Program:
    """Kept for the life of the process: compiling a shape again would cost time and memory."""
    return Program(blueprint)


def _compiled(function: Callable[..., Any]) -> Any:
    return tf.function(function, jit_compile=True, autograph=False)
