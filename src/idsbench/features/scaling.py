"""Features on one scale, for distances and for linear and neural models."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MOST_INDICATORS = 32
"""Per categorical feature; rarer values share the all-zero pattern with unseen ones."""
MOST_DEVIATIONS = 10.0
"""A nearly constant feature would otherwise turn its rare values into enormous inputs."""


def signed_log(X: NDArray[np.floating]) -> NDArray[np.floating]:
    """Flow features span ten orders of magnitude, on both sides of zero."""
    # In single precision, NumPy's logarithm rounds differently on different CPUs.
    return np.copysign(np.log1p(np.abs(X), dtype=np.float64).astype(X.dtype), X)


@dataclass(frozen=True)
class FlowScaler:
    """Numbers are standardised, and categories become indicators."""

    numeric: NDArray[np.intp]
    mean: NDArray[np.float32]
    deviation: NDArray[np.float32]
    indicator_feature: NDArray[np.intp]
    indicator_code: NDArray[np.float32]
    tame_tails: bool
    """Take signed logarithms first, and clip the result."""

    @classmethod
    def learn(
        cls, X: NDArray[np.floating], categorical: NDArray[np.bool_], tame_tails: bool = True
    ) -> "FlowScaler":
        numeric = np.flatnonzero(~categorical)
        spread = X[:: max(1, len(X) // 100_000)].take(numeric, axis=1)
        spread = signed_log(spread) if tame_tails else spread
        mean = spread.mean(axis=0, dtype=np.float64)
        deviation = spread.std(axis=0, dtype=np.float64, mean=mean[None]).astype(np.float32)
        deviation[deviation < 1e-6] = 1
        widths = [
            min(int(X[:, feature].max()) + 1, MOST_INDICATORS) if is_categorical else 0
            for feature, is_categorical in enumerate(categorical)
        ]
        return cls(
            numeric,
            mean.astype(np.float32),
            deviation,
            np.repeat(np.arange(len(widths)), widths),
            np.concatenate([np.arange(width, dtype=np.float32) for width in widths]),
            tame_tails,
        )

    def transform(self, X: NDArray[np.floating]) -> NDArray[np.float32]:
        split = len(self.numeric)
        scaled = np.empty((len(X), split + len(self.indicator_code)), np.float32)
        limit = MOST_DEVIATIONS if self.tame_tails else np.inf
        for start in range(0, len(X), 2048):
            rows, into = X[start : start + 2048], scaled[start : start + 2048]
            numbers = rows.take(self.numeric, axis=1)
            numbers = signed_log(numbers) if self.tame_tails else numbers
            np.clip((numbers - self.mean) / self.deviation, -limit, limit, out=into[:, :split])
            into[:, split:] = rows.take(self.indicator_feature, axis=1) == self.indicator_code
        return scaled
