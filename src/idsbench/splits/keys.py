"""Holding rows out, for the outer split and for those inside training alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset
from idsbench.splits import stratify
from idsbench.splits.stratify import Rows

Seed = int | list[int]

UNSET = (b"", b"-")


@dataclass(frozen=True)
class Keys:
    """What a split honours beside the classes. Every class keeps rows to fit on."""

    groups: NDArray[np.int64] | None = None
    """Rows with one value stay on one side."""
    times: NDArray[np.int64] | None = None
    """No row to fit on is as late as a row that is held out."""

    def take(self, rows: Rows) -> "Keys":
        return Keys(*(None if keys is None else keys[rows] for keys in (self.groups, self.times)))

    def around(self, moment: int) -> tuple[Rows, Rows]:
        """The rows before `moment`, but for groups that go on past it, and all the later ones."""
        assert self.times is not None
        return np.flatnonzero(self._ends() < moment), np.flatnonzero(self.times >= moment)

    def holdout(self, y: NDArray[np.integer], share: float, seed: Seed) -> tuple[Rows, Rows]:
        """Rows to fit and rows held out."""
        if self.times is not None:
            return self.around(max(moment_at(self.times, 1 - share), self._all_begun(y)))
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
        if self.times is not None:
            yield from self._growing_windows(self.times, y, count)
            return
        if self.groups is None:
            yield from stratify.folds(y, count, seed)
            return
        groups = pd.factorize(self.groups)[0]
        dealt = np.concatenate(_shuffled_strata(y, groups, seed))
        for fold in range(count):
            fit, held = _sides(y, groups, np.isin(np.arange(len(dealt)), dealt[fold::count]))
            if len(held):
                yield fit, held

    def _growing_windows(
        self, times: NDArray[np.int64], y: NDArray[np.integer], count: int
    ) -> Iterator[tuple[Rows, Rows]]:
        begun = max(self._all_begun(y), moment_at(times, 1 / (count + 1)))
        if not len(later := times[times >= begun]):
            return
        starts = sorted({moment_at(later, fold / count) for fold in range(count)})
        for start, end in pairwise([*starts, times.max() + 1]):
            fit, held = self.around(start)
            yield fit, held[times[held] < end]

    def _ends(self) -> NDArray[np.int64]:
        """Per row, the time of the last row of its group."""
        times = pd.Series(self.times)
        return (
            times if self.groups is None else times.groupby(self.groups).transform("max")
        ).to_numpy()

    def _all_begun(self, y: NDArray[np.integer]) -> int:
        """The first moment before which every class has a row to fit on."""
        return int(pd.Series(self._ends()).groupby(y).min().max()) + 1


def moment_at(times: NDArray[np.int64], share: float) -> int:
    """One of `times`, with about `share` of them before it. A quantile would round it."""
    rank = min(round(share * len(times)), len(times) - 1)
    return int(np.partition(times, rank)[rank])


def group_codes(dataset: Dataset, column: Column) -> NDArray[np.int64]:
    """Equal where the column's values are. A row without a value is a group of its own."""
    if column.identifier:
        cells = (
            pd.Series(part.fill_null(b"").to_numpy(False)) for part in dataset.cells(column.name)
        )
        values = pd.concat(
            pd.util.hash_pandas_object(part, index=False).astype("UInt64").mask(part.isin(UNSET))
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
