"""Inputs for linear, distance and neural models."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench.balancing.training_set import TrainingSet

MOST_INDICATORS = 32
"""Per categorical feature; rarer values share the all-zero pattern with unseen ones."""
MOST_DEVIATIONS = 10.0
"""A nearly constant feature would otherwise turn its rare values into enormous inputs."""


def signed_log(X: NDArray[np.float32]) -> NDArray[np.float32]:
    """Flow features span ten orders of magnitude, on both sides of zero."""
    return np.copysign(np.log1p(np.abs(X)), X)


@dataclass(frozen=True)
class FlowScaler:
    """Numbers become standardised signed logarithms, and categories become indicators."""

    numeric: NDArray[np.intp]
    mean: NDArray[np.float32]
    deviation: NDArray[np.float32]
    indicator_feature: NDArray[np.intp]
    indicator_code: NDArray[np.float32]

    @classmethod
    def learn(cls, data: TrainingSet) -> "FlowScaler":
        numeric = np.flatnonzero(~data.categorical)
        logs = signed_log(data.X[:: max(1, len(data.X) // 500_000), numeric])
        deviation = logs.std(axis=0, dtype=np.float64).astype(np.float32)
        deviation[deviation < 1e-6] = 1
        widths = [min(len(f.categories or ()), MOST_INDICATORS) for f in data.features]
        return cls(
            numeric,
            logs.mean(axis=0, dtype=np.float64).astype(np.float32),
            deviation,
            np.repeat(np.arange(len(widths)), widths),
            np.concatenate([np.arange(width, dtype=np.float32) for width in widths]),
        )

    def transform(self, X: NDArray[np.float32]) -> NDArray[np.float32]:
        split = len(self.numeric)
        scaled = np.empty((len(X), split + len(self.indicator_code)), np.float32)
        for start in range(0, len(X), 8192):
            rows, into = X[start : start + 8192], scaled[start : start + 8192]
            standard = (signed_log(rows[:, self.numeric]) - self.mean) / self.deviation
            np.clip(standard, -MOST_DEVIATIONS, MOST_DEVIATIONS, out=into[:, :split])
            into[:, split:] = rows[:, self.indicator_feature] == self.indicator_code
        return scaled
