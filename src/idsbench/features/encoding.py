"""Category codes and fill values, learnt from training rows only."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.memory import require_memory
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.labels import spelling_key
from idsbench.datasets.units import Clock, powers, usual_unit


@dataclass(frozen=True)
class Feature:
    """One model input."""

    name: str
    categories: tuple[str, ...] | None = None
    """Training's values, commonest first. An unknown value gets the code `len(categories)`."""
    fill: float = 0.0
    """Stands in for a missing value: training's median, or its commonest category."""
    identifier: bool = False
    """An id, address, port or time that a key brought back; the reader makes numbers of these."""
    offset: int = 0
    """What the reader took off every value."""
    bounds: tuple[float, float] | None = None
    """Training's least and greatest number."""
    missing: float = 1.0
    """The share of training rows without a value, in the class where it is greatest."""
    novel: float = 1.0
    """The share of training rows whose category no other has: how often to expect a new one."""
    unit: int | None = None
    """Of a flow's duration, as a power of ten of seconds, if the training rows tell it."""


def categorical_mask(features: Sequence[Feature]) -> NDArray[np.bool_]:
    return np.array([feature.categories is not None for feature in features])


def learn_features(
    X: NDArray[np.float32], columns: Sequence[Column], y: NDArray[np.int32]
) -> tuple[Feature, ...]:
    # A median needs no more rows than this, and a column of a wide matrix is slow to gather.
    spread = np.asfortranarray(X[:: max(1, len(X) // 50_000)])
    lows, highs = X.min(axis=0, initial=np.inf), X.max(axis=0, initial=-np.inf)
    units, sizes = _units(spread, columns), np.bincount(y)
    features = []
    for index, column in enumerate(columns):
        low, high, missing = lows[index], highs[index], 0.0
        if np.isnan(low):
            values = np.ascontiguousarray(X[:, index])
            low, high = np.fmin.reduce(values), np.fmax.reduce(values)
            # One more row, so that a class of one cannot make a gap usual.
            missing = float(max(np.bincount(y, np.isnan(values)) / (sizes + 1)))
        if column.categories is None:
            known = spread[:, index][~np.isnan(spread[:, index])]
            median = np.quantile(known, 0.5, method="lower") if len(known) else 0.0
            feature = Feature(
                column.name,
                fill=float(median),
                identifier=column.identifier,
                offset=column.offset,
                bounds=(float(low), float(high)) if low <= high else None,
                missing=missing,
                unit=units.get(column.name),
            )
        else:
            codes = X[:, index]
            counts = np.bincount(codes[~np.isnan(codes)].astype(np.intp))
            # The unknown code then lies beside the rarest values, which it most resembles.
            order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            categories = tuple(column.categories[i] for i in order)
            novel = float(np.count_nonzero(counts == 1) / counts.sum()) if categories else 1.0
            feature = Feature(column.name, categories, missing=missing, novel=novel)
        features.append(feature)
    return tuple(features)


def _units(X: NDArray[np.float32], columns: Sequence[Column]) -> dict[str, int | None]:
    if not (clock := Clock.of(columns)):
        return {}
    names = [column.name for column in columns]
    return {clock.duration: usual_unit(powers(X[:, list(map(names.index, clock.evidence))]))}


class Encoder:
    """Turns blocks of one dataset's `columns` into the inputs that `features` describe."""

    def __init__(self, features: Sequence[Feature], columns: Sequence[Column]) -> None:
        self._fill = np.array([feature.fill for feature in features], np.float32)
        self._codes = {}
        for index, (feature, column) in enumerate(zip(features, columns, strict=True)):
            if feature.categories is not None:
                codes = _category_codes(feature.categories, column.categories or ())
                self._codes[index] = np.array([*codes, feature.fill], np.float32)

    def encode_in_place(self, X: NDArray[np.float32]) -> NDArray[np.float32]:
        for start in range(0, len(X), 16_384):
            block = X[start : start + 16_384]
            for index, codes in self._codes.items():
                block[:, index] = codes[np.nan_to_num(block[:, index], nan=-1).astype(np.intp)]
            np.copyto(block, self._fill, where=np.isnan(block))
        return X


def unknown_values(categories: Sequence[str], values: Sequence[str]) -> list[str]:
    codes = _category_codes(categories, values)
    return [value for value, code in zip(values, codes, strict=True) if code == len(categories)]


def _category_codes(categories: Sequence[str], values: Sequence[str]) -> list[int]:
    """TCP is tcp, unless training shows that spelling matters, as in Zeek's `history`."""
    exact = {value: code for code, value in enumerate(categories)}
    loose = {spelling_key(value): code for value, code in exact.items()}
    if len(loose) < len(exact):
        loose = {}
    return [exact.get(value, loose.get(spelling_key(value), len(exact))) for value in values]


def encoded_rows(
    dataset: Dataset, columns: Sequence[Column], rows: NDArray[np.int64]
) -> tuple[NDArray[np.float32], tuple[Feature, ...]]:
    """`rows` as model inputs, with the encoding that they alone decide."""
    # Room for the matrix, and for the copy that balancing or scaling makes of it.
    require_memory(
        2 * 4 * len(rows) * len(columns),
        f"Training on {len(rows):,} rows of {len(columns)} features",
        "Take a sample with dataset.max_rows or dataset.max_rows_per_class.",
    )
    X = dataset.matrix([column.name for column in columns], rows)
    features = learn_features(X, columns, dataset.labels.leaves[rows])
    return Encoder(features, columns).encode_in_place(X), features
