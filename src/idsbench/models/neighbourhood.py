"""Benign flows to compare others with."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from idsbench.engines.neighbours import nearest
from idsbench.features.scaling import FlowScaler

Floats = NDArray[np.float32]

QUANTILES = 1024
RANK_WEIGHT, SIZE_WEIGHT = 2, 0.25
MOST_UNUSUAL = 3


@dataclass(frozen=True)
class Neighbourhood:
    """Flows are placed by their scaled features, or by ranks among benign values.

    Ranks tell close values apart where benign flows crowd. A little of the scaled value is added
    to them, to go on where they end.
    """

    scaler: FlowScaler
    steps: Floats | None
    """Per number, its quantiles and the floats just above them: equal values rank midway."""
    points: Floats

    @classmethod
    def of(cls, benign: Floats, categorical: NDArray[np.bool_], ranked: bool) -> "Neighbourhood":
        scaler, steps = FlowScaler.learn(benign, categorical), None
        if ranked:
            picks = np.linspace(0, len(benign) - 1, QUANTILES).round().astype(np.intp)
            quantiles = np.sort(benign.T[scaler.numeric])[:, picks]
            steps = np.sort(np.hstack([quantiles, np.nextafter(quantiles, np.float32(np.inf))]))
        empty = cls(scaler, steps, benign[:0])
        return replace(empty, points=empty.placed(benign))

    def placed(self, X: Floats) -> Floats:
        places = self.scaler.transform(X)
        if self.steps is None:
            return places
        columns = zip(self.steps, X.T[self.scaler.numeric], strict=True)
        ranks = np.array([steps.searchsorted(x, "right") for steps, x in columns], np.float32)
        numbers = places[:, : len(self.steps)]
        numbers *= SIZE_WEIGHT
        numbers += ranks.T.reshape(numbers.shape) * (RANK_WEIGHT / self.steps.shape[1])
        return places

    def gaps(self, X: Floats, n_jobs: int | None, neighbour: int = 1) -> Floats:
        """By row and feature, how far it is from the nearest benign flow, or a later one."""
        places = self.placed(X)
        found = nearest(self.points, places, min(neighbour, len(self.points)), n_jobs)[:, -1]
        apart = np.abs(places - self.points[found])
        gaps, split = np.zeros(X.shape, np.float32), len(self.scaler.numeric)
        gaps[:, self.scaler.numeric] = apart[:, :split]
        for feature in np.unique(owners := self.scaler.indicator_feature):
            gaps[:, feature] = np.sqrt(apart[:, split:][:, owners == feature].sum(axis=1))
        return gaps

    def unusual(self, X: Floats, n_jobs: int | None) -> list[NDArray[np.intp]]:
        """Per row, the few features with the widest gaps, widest first."""
        gaps = self.gaps(X, n_jobs)
        widest = np.argsort(-gaps, axis=1, kind="stable")[:, :MOST_UNUSUAL]
        return [order[row[order] > row.max() / 10] for row, order in zip(gaps, widest, strict=True)]
