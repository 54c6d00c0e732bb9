"""A balanced set as a recipe over real rows: a few bytes a row, so it is cheap to keep."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench._runtime.threads import thread_map
from idsbench.features.scaling import FlowScaler
from idsbench.splits.stratify import Rows


@dataclass(frozen=True)
class RealRows:
    """What a plan is made from."""

    X: NDArray[np.floating]
    y: NDArray[np.int32]
    scaler: FlowScaler
    rng: np.random.Generator

    def scaled(self, rows: Rows) -> NDArray[np.float32]:
        return self.scaler.transform(self.X.take(rows, axis=0))

    def scaled_blocks(self, rows: Rows) -> Iterator[NDArray[np.float32]]:
        """A dominant class can be most of memory, so it is never copied whole."""
        return (self.scaled(rows[start : start + 8192]) for start in range(0, len(rows), 8192))


@dataclass(frozen=True)
class Plan:
    source: NDArray[np.int64]
    """Per output row, the real row that it is, or lies nearest to. Real rows come first."""
    partner: NDArray[np.int64]
    """Per synthetic row, the real row at the other end of its line."""
    gap: NDArray[np.float32]
    """Per synthetic row, how far it lies toward its partner: at most a half."""

    @classmethod
    def keeping(cls, rows: NDArray[np.int64]) -> "Plan":
        return cls(rows, np.empty(0, np.int64), np.empty(0, np.float32))

    def apply(
        self, X: NDArray[np.floating], categorical: NDArray[np.bool_], n_jobs: int | None
    ) -> NDArray[np.floating]:
        if len(self.gap) == 0 and np.array_equal(self.source, np.arange(len(X))):
            return X
        rows = np.empty((len(self.source), X.shape[1]), X.dtype)
        moves = (~categorical).astype(X.dtype)  # a category stays that of the nearer real row
        step = 65_536
        thread_map(
            lambda start: _fill(X, self.source, self.partner, self.gap, moves, rows, start, step),
            range(0, len(rows), step),
            n_jobs,
        )
        return rows


@kernel
def _fill(
    X: NDArray[np.floating],
    source: NDArray[np.int64],
    partner: NDArray[np.int64],
    gap: NDArray[np.float32],
    moves: NDArray[np.floating],
    rows: NDArray[np.floating],
    start: int,
    count: int,
) -> None:
    real = len(source) - len(gap)
    for row in range(start, min(start + count, len(source))):
        near, into = X[source[row]], rows[row]
        if row < real:
            for column in range(len(near)):
                into[column] = near[column]
        else:
            far = X[partner[row - real]]
            for column in range(len(near)):
                step = gap[row - real] * moves[column]
                # Two products, as the difference of two huge values could overflow.
                into[column] = near[column] + (step * far[column] - step * near[column])
