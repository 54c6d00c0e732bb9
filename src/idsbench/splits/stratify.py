"""Seeded stratified splits that leave every class with rows to train on."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]


def rows_by_class(y: NDArray[np.integer]) -> list[Rows]:
    """The ascending rows of each class code, from 0 to the largest."""
    narrow = y.astype(np.min_scalar_type(int(y.max(initial=0))))  # narrow codes sort by radix
    return np.split(np.argsort(narrow, kind="stable"), np.cumsum(np.bincount(y))[:-1])


def holdout(y: NDArray[np.integer], share: float, seed: int | list[int]) -> tuple[Rows, Rows]:
    """Rows to fit and rows held out. Two rows of a class give one to each side; one stays."""
    rng = np.random.default_rng(seed)
    held = np.zeros(len(y), bool)
    for rows in rows_by_class(y):
        if len(rows) > 1:
            count = min(max(round(share * len(rows)), 1), len(rows) - 1)
            held[rng.permutation(rows)[:count]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def folds(y: NDArray[np.integer], count: int, seed: int | list[int]) -> Iterator[tuple[Rows, Rows]]:
    """Rows to fit and rows held out, per fold. A class of one row is never held out."""
    rng = np.random.default_rng(seed)
    fold_of = np.full(len(y), -1, np.int32)
    dealt = 0
    for rows in rows_by_class(y):
        if len(rows) > 1:
            fold_of[rng.permutation(rows)] = (dealt + np.arange(len(rows))) % count
            dealt += len(rows)
    for fold in range(min(count, dealt)):
        yield np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)


def fair_quotas(sizes: NDArray[np.integer], total: int) -> NDArray[np.int64]:
    """Shares `total` rows equally among groups; what a small group cannot use goes to the rest."""
    quotas = np.zeros(len(sizes), np.int64)
    for place, group in enumerate(np.argsort(sizes, kind="stable")):
        quotas[group] = min(sizes[group], total // (len(sizes) - place))
        total -= quotas[group]
    return quotas


def sample(y: NDArray[np.integer], quotas: NDArray[np.integer], rng: np.random.Generator) -> Rows:
    """Ascending rows: of each class, its quota, drawn at random."""
    drawn = [
        rows if quota >= len(rows) else rng.choice(rows, quota, replace=False, shuffle=False)
        for rows, quota in zip(rows_by_class(y), quotas, strict=True)
    ]
    return np.sort(np.concatenate(drawn))
