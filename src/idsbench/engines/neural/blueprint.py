"""What the estimators tell the engine, as plain values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Blueprint:
    """Determines a network's graph. Hashable, so that fits of one shape share compiled code."""

    network: str
    """The name of a function in `networks`."""
    inputs: int
    classes: tuple[int, ...]
    """The width of each head, coarse to fine."""
    options: tuple[tuple[str, Any], ...]
    """That function's keyword arguments."""


class Objective(NamedTuple):
    """The constants of the loss. They are arguments of the compiled code, not a part of it."""

    alpha: NDArray[np.float32]
    """Per level, the weight of its cross-entropy."""
    beta: NDArray[np.float32]
    """Per level after the first, the weight of its dependency loss."""
    under: tuple[NDArray[np.float32], ...]
    """Per level after the first, 1 at [child, parent] where the child lies under the parent."""


@dataclass(frozen=True)
class Weights:
    trainable: NDArray[np.float32]
    """One flat vector, so that an update is a handful of operations."""
    statistics: list[NDArray[np.float32]]
    """Batch normalisation's running means and variances."""

    @property
    def count(self) -> int:
        return self.trainable.size + sum(part.size for part in self.statistics)


@dataclass(frozen=True)
class Examples:
    X: NDArray[np.float32]
    """Unscaled: a scaled copy of millions of rows would double the memory."""
    labels: NDArray[np.int32]
    """One column per head."""
    weight: NDArray[np.float64] | None
