"""Methods compared over datasets, as in Demšar, JMLR 7, 2006."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from idsbench.reports.statistics import ALPHA

PERMUTATIONS = 19_999


@dataclass(frozen=True)
class Friedman:
    statistic: float
    p_value: float
    critical_difference: float
    """Nemenyi's: mean ranks that are further apart differ."""

    def separates(self, rank: float, other: float) -> bool:
        return self.p_value < ALPHA and abs(rank - other) > self.critical_difference


def ranks_of(merits: ArrayLike) -> NDArray[np.float64]:
    """Methods by datasets. The highest gets 1, and ties share the mean of their ranks."""
    return stats.rankdata(-np.asarray(merits, float).round(12), axis=0)


def datasets_needed(methods: int) -> int:
    """With fewer, not even full agreement between the datasets could set two methods apart."""
    by_difference = int((_critical_difference(methods, 1) / (methods - 1)) ** 2) + 1
    return max(by_difference, 6 if methods == 2 else 3)  # the second for a p-value under 0.05


def friedman(ranks: NDArray[np.float64]) -> Friedman:
    """The p-value is by permutation: the χ² distribution needs over ten datasets to fit."""
    methods, datasets = ranks.shape
    centred = ranks - (methods + 1) / 2
    spread = np.square(centred).sum() or 1  # ties lower it, which corrects for them

    def statistic(*by_method: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
        return (methods - 1) * sum(np.square(own.sum(axis)) for own in by_method) / spread

    with np.errstate(over="ignore"):  # in counting the permutations of many methods
        test = stats.permutation_test(
            centred,
            statistic,
            permutation_type="samples",
            n_resamples=PERMUTATIONS,
            batch=2000,
            alternative="greater",
            random_state=0,
        )
    difference = _critical_difference(methods, datasets)
    return Friedman(float(test.statistic), float(test.pvalue), difference)


def _critical_difference(methods: int, datasets: int) -> float:
    q = stats.studentized_range.ppf(1 - ALPHA, methods, np.inf)
    return float(q * np.sqrt(methods * (methods + 1) / (12 * datasets)))
