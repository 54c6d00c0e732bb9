"""The hierarchical CNN of Negera et al., 2024.

Its network is `engines.neural.networks.hcnn`, and its loss is `engines.neural.losses.row_losses`.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.schema import Count, Probability, parameters
from idsbench.engines.neural.blueprint import Objective
from idsbench.features.training_set import Level, TrainingSet
from idsbench.models.neural.cnn import CNNClassifier
from idsbench.models.neural.estimator import ONLY_LEVEL

PerLevel = Probability | list[Probability] | tuple[Probability, ...]


@parameters
class HCNNClassifier(CNNClassifier):
    """A `CNNClassifier` with a head per level of labels, and a penalty where they contradict.

    Parameters
    ----------
    width
        Of the finest level's representation; each coarser one has half as many units.
    alpha, beta
        The weights of the levels' cross-entropies, and of the dependency losses. Each is one number
        for all, or a list from coarse to fine.

    References
    ----------
    Negera et al., Applied Sciences 14(10): 3966, 2024.
    """

    width: Count = 16
    alpha: PerLevel = 1.0
    beta: PerLevel = 1.0

    _network = "hcnn"
    _network_settings = ("filters", "activation", "width")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        coarser: Any = None,
    ) -> Self:
        """`coarser` holds each row's labels above `y`: one column per level, coarse to fine.

        It is anything that makes a DataFrame. The column names become the names of the levels.
        """
        self._coarser = pd.DataFrame(coarser)
        try:
            return super().fit(X, y, sample_weight)
        finally:
            del self._coarser

    def predict_levels(self, X: ArrayLike) -> dict[str, NDArray[np.int32]]:
        """Per level, coarse to fine, its own head's class: a position in its sorted labels."""
        heads = self.predict_proba_levels(X)
        return {name: head.argmax(axis=1).astype(np.int32) for name, head in heads.items()}

    def predict_proba_levels(self, X: ArrayLike) -> dict[str, NDArray[np.float32]]:
        heads = self._head_probabilities(self._checked_rows(X))
        return dict(zip(self.levels_, heads, strict=True))

    def _train(self, data: TrainingSet) -> None:
        coarser = getattr(self, "_coarser", None)
        if coarser is not None and len(coarser.columns):
            levels = _coarser_levels(coarser, len(data.y)) | self._levels(data)
            data = replace(data, levels=levels, level=ONLY_LEVEL)
        super()._train(data)

    def _levels(self, data: TrainingSet) -> dict[str, Level]:
        return data.levels if data.level in data.levels else super()._levels(data)

    def _objective(self, levels: list[Level]) -> Objective:
        under = []
        for parent, child in pairwise(levels):
            pairs = np.zeros((child.y.max() + 1, parent.y.max() + 1), np.float32)
            pairs[child.y, parent.y] = 1
            under.append(pairs)
        alpha = _per_level("alpha", self.alpha, len(levels))
        return Objective(alpha, _per_level("beta", self.beta, len(under)), tuple(under))


def _per_level(name: str, value: float | Sequence[float], count: int) -> NDArray[np.float32]:
    if np.ndim(value) and np.size(value) != count:
        raise UserError(
            f"{name}={value} does not fit these labels. Give one number, or a list of {count}."
        )
    return np.full(count, value, np.float32)


def _coarser_levels(coarser: pd.DataFrame, rows: int) -> dict[str, Level]:
    if len(coarser) != rows or coarser.isna().any(axis=None):
        raise ValueError(f"coarser must have a label at every level for each of the {rows} rows.")
    if ONLY_LEVEL in coarser:
        raise ValueError(f"{ONLY_LEVEL!r} names the level of y. Rename that column of coarser.")
    levels = {}
    for name, labels in coarser.items():
        classes, codes = np.unique(labels, return_inverse=True)
        levels[str(name)] = Level(codes.astype(np.int32), tuple(map(str, classes)))
    return levels
