"""Per-class decision weights that maximise macro-F1 on held-out probabilities."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from idsbench.engines.f1 import macro_f1

FLOOR = 1e-3
"""Added to every probability, so that a weight can lift a class which a forest gave zero."""
OFFSETS = np.linspace(-12, 12, 97)
"""The logarithms of the weights tried: wide enough to overturn any probability."""
PULL = 1e-3
"""Macro-F1 that a unit of offset must earn. Rare classes have few rows to fit a weight on."""
SMOOTHING = 2
"""In steps of `OFFSETS`. A broad rise in macro-F1 carries over to new rows; a spike does not."""
PASSES = 3


def weighted(
    probabilities: NDArray[np.floating], weights: NDArray[np.float64]
) -> NDArray[np.floating]:
    scores = (probabilities + FLOOR) * weights
    return scores / scores.sum(axis=1, keepdims=True)


def search_weights(
    probabilities: NDArray[np.floating],
    y: NDArray[np.int32],
    row_weight: NDArray[np.float64],
    benign: int | None = None,
    max_false_alarm_rate: float | None = None,
) -> NDArray[np.float64]:
    """Coordinate ascent: each class in turn takes its best offset, given the others'."""
    logs = np.log(probabilities + FLOOR, dtype=np.float64)
    classes = logs.shape[1]
    support = np.bincount(y, row_weight, classes)
    scored = support > 0
    # Benign goes first: it alone can always meet the ceiling, and no later step then breaks it.
    order = sorted(np.flatnonzero(scored).tolist(), key=lambda code: code != benign)
    offsets = np.zeros(classes)
    for _ in range(PASSES):
        before = offsets.copy()
        for code in order:
            predicted, right = _outcomes(logs, offsets, code, y, row_weight)
            merit = gaussian_filter1d(
                macro_f1(right, predicted, support), SMOOTHING, mode="nearest"
            )
            merit -= PULL * np.abs(OFFSETS) / scored.sum()
            if benign is not None and scored[benign] and max_false_alarm_rate is not None:
                false_alarms = 1 - right[:, benign] / support[benign]
                merit[false_alarms > max_false_alarm_rate + 1e-9] = -np.inf
            offsets[code] = OFFSETS[merit.argmax()]
        if (offsets == before).all():
            break
    return np.exp(offsets)


def _outcomes(
    logs: NDArray[np.float64],
    offsets: NDArray[np.float64],
    code: int,
    y: NDArray[np.int32],
    row_weight: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each offset that class `code` might take: rows predicted, and rightly so, by class."""
    others = logs + offsets
    others[:, code] = -np.inf
    rival = others.argmax(axis=1)
    margin = others[np.arange(len(y)), rival] - logs[:, code]
    # A row goes to `code` from this offset up, and to its rival below.
    switch = np.searchsorted(OFFSETS, margin, side="right")
    steps, classes = len(OFFSETS) + 1, logs.shape[1]

    def tally(if_rival: NDArray[np.float64], if_code: NDArray[np.float64]) -> NDArray[np.float64]:
        cells = np.bincount(switch * classes + rival, if_rival, steps * classes)
        lost = cells.reshape(steps, classes).cumsum(axis=0)
        table = lost[-1] - lost[:-1]
        table[:, code] = np.bincount(switch, if_code, steps).cumsum()[:-1]
        return table

    return tally(row_weight, row_weight), tally(row_weight * (rival == y), row_weight * (y == code))
