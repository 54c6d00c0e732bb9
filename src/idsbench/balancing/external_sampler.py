"""Runs another library's sampler, and turns what it returns back into rows of features."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench._runtime.cloning import clone
from idsbench._runtime.errors import UserError
from idsbench.engines.neighbours import nearest
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.splits.stratify import Rows

Table = NDArray[np.float64]


def resample(sampler: Any, data: TrainingSet) -> Balanced:
    """The sampler sees standardised columns. No feature is ever derived from a row's label."""
    scaler = FlowScaler.learn(data.X, np.zeros_like(data.categorical), tame_tails=False)
    real = (data.X.astype(np.float64) - scaler.mean) / scaler.deviation
    rows, y = _checked_result(sampler, real, data)
    threads = getattr(sampler, "n_jobs", None)

    source, unchanged = _equal_rows(real, rows)
    X, new = data.X[source], np.flatnonzero(~unchanged)
    if len(new):
        X[new] = _features(rows[new], real, data, scaler, threads)
    # Labels at the hierarchy's other levels come from the source, so it has the row's class.
    unplaced = ~unchanged | (data.y[source] != y)
    for code in np.unique(y[unplaced]):
        members, made = np.flatnonzero(data.y == code), unplaced & (y == code)
        source[made] = members[nearest(real[members], rows[made], 1, threads)[:, 0]]
    return Balanced(X, y, None, source)


def _checked_result(
    sampler: Any, real: Table, data: TrainingSet
) -> tuple[Table, NDArray[np.int32]]:
    name = type(sampler).__name__
    try:
        # Copies, since it may work in place.
        rows, y = clone(sampler).fit_resample(real.copy(), data.y.copy())
        rows, y = np.asarray(rows, np.float64), np.ravel(y)
    except (ValueError, RuntimeError) as error:
        raise UserError(f"{name} could not balance: {error}") from error
    if rows.shape != (len(y), real.shape[1]) or not np.isfinite(rows).all():
        raise UserError(f"{name} must return a row of {real.shape[1]} finite numbers per label.")
    if not np.isin(y, np.arange(data.n_classes)).all():
        raise UserError(f"{name} returned a label that it was not given.")
    if len(np.unique(y)) < data.n_classes:
        raise UserError(f"{name} removed every row of a class.")
    return rows, y.astype(np.int32)


def _equal_rows(real: Table, rows: Table) -> tuple[Rows, NDArray[np.bool_]]:
    """Per row, the position of a real row, and whether the two are equal."""
    known, wanted = (
        pd.util.hash_pandas_object(pd.DataFrame(table, copy=False), index=False).to_numpy()
        for table in (real, rows)
    )
    order = np.argsort(known, kind="stable")
    found = order[np.searchsorted(known[order], wanted).clip(max=len(real) - 1)]
    return found, known[found] == wanted


def _features(
    rows: Table, real: Table, data: TrainingSet, scaler: FlowScaler, threads: int | None
) -> NDArray[np.float32]:
    """New rows in their own units. A code that is no category becomes the nearest real row's."""
    X = (rows * scaler.deviation + scaler.mean).astype(np.float32)
    no_category = np.zeros(X.shape, bool)
    for column, is_categorical in enumerate(data.categorical):
        # Undoing the scaling rounds, and a zero that became 1e-17 would mark the row as new.
        values = np.unique(data.X[:, column])
        scaled = (values.astype(np.float64) - scaler.mean[column]) / scaler.deviation[column]
        closest = np.searchsorted((scaled[1:] + scaled[:-1]) / 2, rows[:, column])
        occurs = np.isclose(rows[:, column], scaled[closest], rtol=1e-7, atol=1e-12)
        X[occurs, column] = values[closest[occurs]]
        no_category[:, column] = is_categorical & ~occurs
    if (between := no_category.any(axis=1)).any():
        neighbours = data.X[nearest(real, rows[between], 1, threads)[:, 0]]
        X[between] = np.where(no_category[between], neighbours, X[between])
    return X
