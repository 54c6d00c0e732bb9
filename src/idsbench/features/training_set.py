"""Real training rows together with the way to balance them.

Models get this and not a resampled matrix, so that any split inside training is made on real
rows and only its fitting side is resampled.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from idsbench.features.encoding import Feature, categorical_mask
from idsbench.splits.keys import Keys


@dataclass(frozen=True)
class Balanced:
    X: NDArray[np.float32]
    y: NDArray[np.int32]
    weight: NDArray[np.float64] | None
    source: NDArray[np.int64]
    """Per row, the real row that it is, or that it was synthesised from."""


@dataclass(frozen=True)
class Level:
    """The training rows' classes at one level of the label hierarchy."""

    y: NDArray[np.int32]
    classes: tuple[str, ...]


@dataclass(frozen=True)
class TrainingSet:
    X: NDArray[np.float32]
    """C-ordered, finite and shared between models: never write to it."""
    y: NDArray[np.int32]
    """Class codes from 0 to `n_classes - 1`. A fitting side holds every class of the whole."""
    features: tuple[Feature, ...]
    weight: NDArray[np.float64] | None = None
    benign: int | None = None
    levels: dict[str, Level] = field(default_factory=dict)
    """Every level, coarse to fine; empty when there is no hierarchy."""
    level: str | None = None
    """The key of `levels` whose codes are `y`."""
    balancer: Callable[["TrainingSet"], Balanced] | None = None
    seed: int = 0
    key: str = ""
    """Names these exact rows, so that their balancing can be reused. Empty turns that off."""
    keys: Keys = field(default_factory=Keys)
    """The outer split's, which every split of these rows honours too."""

    @property
    def n_classes(self) -> int:
        return int(self.y.max()) + 1

    @property
    def categorical(self) -> NDArray[np.bool_]:
        return categorical_mask(self.features)

    def balanced(self) -> Balanced:
        """The rows to fit on. Made anew at each call, so keep the result while it is needed."""
        if self.balancer is None:
            return Balanced(self.X, self.y, self.weight, np.arange(len(self.y)))
        return self.balancer(self)

    def holdout(self, share: float) -> tuple["TrainingSet", "TrainingSet"]:
        """A side to fit, and a side of real rows to score on, which is empty on tiny data."""
        fit, held = self.keys.holdout(self.y, share, [self.seed, 1])
        return self.take(fit, f"holdout {share}"), self._scoring_side(held)

    def folds(self, count: int) -> Iterator[tuple["TrainingSet", "TrainingSet"]]:
        for index, (fit, held) in enumerate(self.keys.folds(self.y, count, [self.seed, 2])):
            yield self.take(fit, f"fold {index} of {count}"), self._scoring_side(held)

    def take(self, rows: NDArray[np.int64], name: str) -> "TrainingSet":
        """A subset. `name` must tell it from every other subset of these rows."""
        return replace(
            self,
            X=self.X.take(rows, axis=0),
            y=self.y[rows],
            weight=None if self.weight is None else self.weight[rows],
            levels={key: Level(at.y[rows], at.classes) for key, at in self.levels.items()},
            keys=self.keys.take(rows),
            key=self.key and f"{self.key}/{name}",
        )

    def _scoring_side(self, rows: NDArray[np.int64]) -> "TrainingSet":
        return replace(self.take(rows, "scoring"), balancer=None, key="")
