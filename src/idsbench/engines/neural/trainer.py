"""The one training loop: epochs made of compiled stretches of steps."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.threads import stream_map, thread_count
from idsbench.engines.neural.backend import tf
from idsbench.engines.neural.blueprint import Examples, Objective, Weights
from idsbench.engines.neural.losses import row_losses
from idsbench.engines.neural.optimizers import Descent
from idsbench.engines.neural.program import Program
from idsbench.features.scaling import FlowScaler

# Python sees Ctrl-C only between stretches, so a stretch is bounded in rows and in updated weights.
STRETCH_ROWS = 4096
STRETCH_UPDATES = 10**8


class Trainer:
    """One fit in progress."""

    def __init__(
        self,
        program: Program,
        scaler: FlowScaler,
        objective: Objective,
        *,
        optimizer: str,
        learning_rate: float,
        batch_size: int,
        seed: int,
        n_jobs: int | None = None,
    ) -> None:
        self._program, self._scaler, self._optimizer = program, scaler, optimizer
        self._batch_size, self._threads = batch_size, thread_count(n_jobs)
        self._objective = tf.nest.map_structure(tf.constant, objective)
        self._rate = tf.constant(learning_rate, tf.float32)
        self._rng = np.random.default_rng(seed)
        start = program.initial_weights(seed)
        self._descent = Descent.starting_at(tf.constant(start.trainable))
        self._statistics = list(map(tf.constant, start.statistics))
        self._steps = max(1, min(STRETCH_ROWS // batch_size, STRETCH_UPDATES // start.count))

    @property
    def weights(self) -> Weights:
        return Weights(self._descent.weights.numpy(), [part.numpy() for part in self._statistics])

    def epoch(self, examples: Examples, advance: Callable[[float], None]) -> float:
        """One shuffled pass. Returns the mean loss of its batches."""
        total, steps = 0.0, 0
        for batches, count in self._stretches(examples):
            self._descent, self._statistics, loss = self._program.descend(
                self._optimizer,
                self._rate,
                self._objective,
                self._descent,
                self._statistics,
                batches,
                tf.constant(count),
            )
            total, steps = total + float(loss), steps + count
            advance(count * self._batch_size / len(examples.X))
        return total / steps

    def evaluate(
        self, examples: Examples, head: int, n_jobs: int | None
    ) -> tuple[float, NDArray[np.intp]]:
        """The mean loss, and the classes that `head` predicts."""

        def score(rows: slice, logits: list[NDArray[np.float32]]) -> tuple[Any, Any]:
            losses = row_losses(logits, examples.labels[rows], self._objective)
            return losses.numpy(), logits[head].argmax(axis=1)

        blocks = self._program.map_logits(score, self.weights, self._scaler, examples.X, n_jobs)
        losses, predicted = map(np.concatenate, zip(*blocks, strict=True))
        weighted = losses if examples.weight is None else losses * examples.weight
        return float(weighted.mean(dtype=np.float64)), predicted

    def _stretches(self, examples: Examples) -> Iterator[tuple[tuple[NDArray[Any], ...], int]]:
        """Arrays of one fixed shape, and how many of their batches are in use."""
        order = self._rng.permutation(len(examples.X))
        shape = (self._steps, self._batch_size)
        size = self._steps * self._batch_size

        def stretch(start: int) -> tuple[tuple[NDArray[Any], ...], int]:
            # The last batch is filled with rows that count for nothing in the loss. They are real
            # rows, since batch normalisation does see them.
            rows = order.take(np.arange(start, start + size), mode="wrap").reshape(shape)
            used = np.arange(size).reshape(shape) < len(order) - start
            lengths = used.sum(axis=1, keepdims=True)
            shares = used / np.maximum(lengths, 1)
            if examples.weight is not None:
                shares *= examples.weight[rows]
            X = self._scaler.transform(examples.X.take(rows.ravel(), axis=0)).reshape(*shape, -1)
            batches = (X, examples.labels[rows], shares.astype(np.float32))
            return batches, int(np.count_nonzero(lengths))

        # Updates take one thread, so a second can prepare their rows.
        return stream_map(stretch, range(0, len(order), size), min(2, self._threads))
