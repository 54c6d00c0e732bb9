"""Intervals and paired tests over seeds."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtr, stdtrit

ALPHA = 0.05
ROUNDING = 1e-12
"""Scores closer than this differ only by the order of a sum."""


def mean_and_margin(values: Sequence[float]) -> tuple[float, float | None]:
    """The mean, and half of Student's 95% interval, if the values have a spread."""
    error = _standard_error(values)
    margin = None if error is None else float(stdtrit(len(values) - 1, 1 - ALPHA / 2) * error)
    return float(np.mean(values)), margin


def paired_p_value(differences: Sequence[float]) -> float | None:
    """Of the two-sided t-test.

    Equal differences give none: deterministic models on a fixed split repeat one measurement,
    and the formula would call any gap between them certain.
    """
    error = _standard_error(differences)
    if error is None:
        return None
    return float(2 * stdtr(len(differences) - 1, -abs(np.mean(differences)) / error))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays under the level."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted.tolist()


def _standard_error(values: Sequence[float]) -> float | None:
    if len(values) < 2 or np.ptp(values) < ROUNDING:
        return None
    return float(np.std(values, ddof=1) / np.sqrt(len(values)))
