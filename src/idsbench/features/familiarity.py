"""Whether new flows look enough like a model's training rows to be scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import listed
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.units import Clock
from idsbench.features.encoding import Feature, unknown_values

JUDGED_ROWS = 1000
"""Of each file, evenly spread."""
NEARLY_ALL = 0.9
FEW_ROWS = 10
FAR = 10
FAR_IN_A_TAIL = 100
"""For a long-tailed column, such as a count of packets, which a new flood may well outdo."""
FAR_FOR_FEW = 1000
"""A few flows may all be outliers. One or two may be anything."""
BY_CHANCE = 1e-6


class Oddity(NamedTuple):
    text: str
    grave: bool = True
    """Whether it is reason to refuse the file, and not only to tell of it."""


def oddities(flows: Dataset, features: Sequence[Feature], clock: Clock | None) -> list[Oddity]:
    """Each file is judged alone, so that sound ones do not outvote a broken one."""
    columns = {column.name: column for column in flows.columns}
    names = [feature.name for feature in features]
    picks, start = [], 0
    for _, rows in flows.files:
        judged = min(rows, JUDGED_ROWS)
        picks.append(start + np.arange(judged) * rows // judged)
        start += rows
    sample = flows.matrix(names, np.concatenate(picks))
    parts = np.split(sample, np.cumsum([len(rows) for rows in picks])[:-1])
    found = []
    for (file, _), part in zip(flows.files, parts, strict=True):
        values = dict(zip(names, part.T, strict=True))
        for feature in features:
            own = values[feature.name]
            if clock and feature.name in clock.rates and clock.duration in values:
                own = own[values[clock.duration] != 0]  # A flow of no duration has no rate.
            found += [
                Oddity(f"In {file}, {feature.name} {text}.", grave)
                for text, grave in _judge(feature, columns[feature.name], own)
            ]
    return found


def _judge(feature: Feature, column: Column, values: NDArray[np.float32]) -> Iterator[Oddity]:
    known = values[~np.isnan(values)]
    if (empty := len(values) - len(known)) > NEARLY_ALL * len(values):
        grave = feature.missing <= 0.5 and feature.missing**empty < BY_CHANCE
        yield Oddity("is nearly empty" if len(known) else "is empty", grave)
    elif feature.categories is not None:
        spellings = np.array(column.categories or (), object)[known.astype(np.intp)]
        new = unknown_values(feature.categories, list(spellings))
        if len(known) >= FEW_ROWS and len(new) > NEARLY_ALL * len(known) and feature.novel <= 0.5:
            yield Oddity(
                f"has values that training never saw ({listed(sorted(set(new)), 3)}), "
                f"where it had {listed(feature.categories, 3)}"
            )
    elif feature.bounds and not feature.identifier:  # New ids and times are always new.
        yield from _judge_numbers(feature, *feature.bounds, known.astype(np.float64))


def _judge_numbers(
    feature: Feature, low: float, high: float, values: NDArray[np.float64]
) -> Iterator[Oddity]:
    if low == high or not len(values):  # No model learns from a constant.
        return
    # In widths of training's range, or as a fraction of a least value above zero.
    distances = np.maximum(low - values, values - high) / (high - low)
    plain = values + feature.offset
    distances = np.maximum(distances, (low + feature.offset) / np.where(plain > 0, plain, np.inf))
    distance = np.quantile(distances, 0.5, method="lower")
    if len(values) < FEW_ROWS:
        limit = FAR_FOR_FEW if len(values) > 2 else np.inf
    else:
        limit = FAR_IN_A_TAIL if high - low > FAR_IN_A_TAIL * (feature.fill - low) else FAR
    if distance > FAR:
        typical, low, high = np.array([np.median(values), low, high]) + feature.offset
        text = f"is mostly near {typical:.4g}, and training had {low:.4g} to {high:.4g}"
        yield Oddity(text, grave=bool(distance > limit))
