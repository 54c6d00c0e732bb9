"""Holding rows out, for the outer split and for those inside training alike."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows

Seed = int | list[int]


@dataclass(frozen=True)
class Keys:
    """What a split honours beside the classes. Every class keeps rows to fit on."""

    groups: NDArray[np.int64] | None = None
    """Rows with one value stay on one side."""

    def take(self, rows: Rows) -> "Keys":
        return Keys(None if self.groups is None else self.groups[rows])

    def holdout(self, y: NDArray[np.integer], share: float, seed: Seed) -> tuple[Rows, Rows]:
        """Rows to fit and rows held out."""
        if self.groups is None:
            return stratify.holdout(y, share, seed)
        groups = pd.factorize(self.groups)[0]
        sizes = np.bincount(groups)
        held = np.zeros(len(sizes), bool)
        for members in _shuffled_strata(y, groups, seed):
            filled = np.cumsum(sizes[members])
            count = np.abs(filled - share * filled[-1]).argmin() + 1
            held[members[:count]] = True
        return _sides(y, groups, held)

    def folds(self, y: NDArray[np.integer], count: int, seed: Seed) -> Iterator[tuple[Rows, Rows]]:
        if self.groups is None:
            yield from stratify.folds(y, count, seed)
            return
        groups = pd.factorize(self.groups)[0]
        dealt = np.concatenate(_shuffled_strata(y, groups, seed))
        for fold in range(count):
            fit, held = _sides(y, groups, np.isin(np.arange(len(dealt)), dealt[fold::count]))
            if len(held):
                yield fit, held


def group_codes(dataset: Dataset, column: Column) -> NDArray[np.int64]:
    """Equal where the column's values are. A row without a value is a group of its own."""
    if column.identifier:
        cells = (pd.Series(part.to_numpy(False)) for part in dataset.cells(column.name))
        values = pd.concat(
            pd.util.hash_pandas_object(part, index=False).astype("UInt64").mask(part.isna())
            for part in cells
        )
    else:
        values = pd.Series(np.concatenate(list(dataset.blocks([column.name]))).ravel())
    codes = pd.factorize(values)[0]
    return np.where(codes < 0, -1 - np.arange(len(codes)), codes)


def _shuffled_strata(y: NDArray[np.integer], groups: NDArray[np.intp], seed: Seed) -> list[Rows]:
    """The groups, by their rarest class. Those that are alone in theirs share one stratum."""
    rarity = np.argsort(np.argsort(-np.bincount(y), kind="stable"))
    strata = np.zeros(groups.max() + 1, np.int64)
    np.maximum.at(strata, groups, rarity[y] + 1)
    strata[np.bincount(strata)[strata] == 1] = 0
    rng = np.random.default_rng(seed)
    return [rng.permutation(members) for members in stratify.rows_by_class(strata) if len(members)]


def _sides(
    y: NDArray[np.integer], groups: NDArray[np.intp], held: NDArray[np.bool_]
) -> tuple[Rows, Rows]:
    """A class that would be held out whole gets one of its groups back."""
    for code in np.setdiff1d(y, y[~held[groups]]):
        own = groups[y == code]
        if held[own].all():
            held[own[0]] = False
    return np.flatnonzero(~held[groups]), np.flatnonzero(held[groups])
