"""Shifts that keep a user's large whole numbers apart in float32."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from idsbench._runtime.errors import UserError
from idsbench.datasets.custom.profiling import SAMPLE, Profile

EXACT = 2**24
"""float32 holds every whole number up to this one."""
MANY = 0.05
"""The share of a column's distinct values that may merge without a word."""


def choose_offsets(
    features: Mapping[str, Profile], numeric: Collection[str], accepted: Collection[str]
) -> tuple[dict[str, int], list[str]]:
    """The offsets, and notes on what they cannot mend. The user accepts rounding in `accepted`."""
    offsets, notes = {}, []
    for name in numeric:
        column = features[name]
        if not column.whole or max(column.high, -column.low) <= EXACT:
            continue
        if offset := _offset(column):
            offsets[name] = offset
        if (share := _merged(column, offset)) <= MANY:
            continue
        problem = (
            f"Roughly {share:.0%} of the distinct whole numbers in {name} round to another, "
            "as they lie too far apart to be held to the last digit"
        )
        others = math.prod(max(p.distinct, 1.0) for n, p in features.items() if n != name)
        if others < column.rows and name not in accepted:
            raise UserError(
                f"{problem}, and no other feature tells their rows apart. Split the column in "
                "two, name it in dataset.ignore, or name it in dataset.features to have it rounded."
            )
        notes.append(f"{problem}. Rows that differ only there count as duplicates.")
    return offsets, notes


def _offset(column: Profile) -> int:
    if column.high - column.low <= EXACT:
        return int(column.low)
    # A duration that starts at 0 loses its shape under a shift, so that must gain much.
    middle = int(np.median(column.numbers))
    return middle if _merged(column, middle) < _merged(column, 0) - MANY else 0


def _merged(column: Profile, offset: int) -> float:
    """The share of the distinct values that rounding loses; estimated if they were sampled."""
    values = np.sort(column.numbers) - offset
    with np.errstate(over="ignore", invalid="ignore"):
        rounded = values.astype(np.float32)
        if len(values) < SAMPLE:
            kept = len(np.unique(rounded)) / len(values)
        else:
            gaps = (values[16:] - values[:-16]) / 16 * SAMPLE / column.distinct_numbers
            kept = float(np.fmin(1, np.maximum(gaps, 1) / np.spacing(abs(rounded[8:-8]))).mean())
    return 1 - kept * column.distinct_numbers / (column.distinct_numbers + column.blurred)
