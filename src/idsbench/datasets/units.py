"""The unit of a flow's times, told by its rows: packets = packets per second * duration."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.spec import Spec
from idsbench.datasets.spec_file import load_spec

UNITS = {0: "seconds", -3: "milliseconds", -6: "microseconds", -9: "nanoseconds"}
"""A unit is its power of ten."""


@cache
def flow_meter() -> Spec:
    """What is known of CICFlowMeter holds for a user's own captures too."""
    return load_spec("cicflowmeter")


@dataclass(frozen=True)
class Clock:
    """A spec's `units`, under the names that one table gives the columns."""

    duration: str
    rate: str
    packets: list[str]
    times: list[str]
    rates: list[str]
    caveat: str

    @classmethod
    def of(cls, columns: Sequence[Column], spec: Spec | None = None) -> "Clock | None":
        """None if the columns cannot tell their unit."""
        spec = spec if spec and spec.units else flow_meter()
        own = {spec.column(c.name): c.name for c in columns if not (c.categories or c.offset)}
        units = spec.units
        if not own.keys() >= {units["duration"], units["rate"], *units["packets"]}:
            return None

        def named(*names: str) -> list[str]:
            return [own[name] for name in dict.fromkeys(names) if name in own]

        return cls(
            own[units["duration"]],
            own[units["rate"]],
            named(*units["packets"]),
            named(units["duration"], *units.get("times", ())),
            named(units["rate"], *units.get("rates", ())),
            units.get("caveat", ""),
        )

    @property
    def evidence(self) -> list[str]:
        return [self.duration, self.rate, *self.packets]


def powers(evidence: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row's unit. Not finite for a row that cannot tell, such as one of no duration."""
    with np.errstate(all="ignore"):
        return np.log10(evidence[:, 2:].sum(axis=1) / (evidence[:, 0] * evidence[:, 1])).round()


def usual_unit(told: NDArray[np.float32]) -> int | None:
    """None unless the rows bear the equation out, which scaled or made-up ones do not."""
    counts = {unit: np.count_nonzero(told == unit) for unit in UNITS}
    if sum(counts.values()) <= 0.9 * np.count_nonzero(np.isfinite(told)):
        return None
    return max(counts, key=counts.__getitem__)


def in_unit(flows: Dataset, clock: Clock, unit: int) -> tuple[Dataset, list[str]]:
    """`flows` with every time in `unit`, and notes on the files that this changes."""
    told = np.concatenate([powers(block) for block in flows.blocks(clock.evidence)])
    shifts, notes, start = np.zeros(len(flows), np.int8), [], 0
    for name, rows in flows.files:
        own = told[start : start + rows]
        if (usual := usual_unit(own)) is not None:
            # Row by row, since a file may be two meters' output joined.
            own = np.where(np.isin(own, list(UNITS)), own, usual)
            shifts[start : start + rows] = own - unit
            notes += [
                f"{name} has the times of {count:,} flows in {word}. "
                f"They were converted to the model's {UNITS[unit]}."
                for other, word in UNITS.items()
                if other != unit and (count := np.count_nonzero(own == other))
            ]
        start += rows
    if not notes:
        return flows, []

    def blocks(names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        start = 0
        for block in flows.blocks(names):
            own = shifts[start : start + len(block)]
            rows = np.flatnonzero(own)
            for position, name in enumerate(names):
                if name in clock.times:
                    block[rows, position] = _as_written(block[rows, position]) * 10.0 ** own[rows]
            yield block
            start += len(block)

    return replace(flows, blocks=blocks), [*notes, *filter(None, [clock.caveat])]


def _as_written(values: NDArray[np.float32]) -> NDArray[np.float64]:
    """By their shortest decimals: 0.000004 s must be 4 µs, not a hair over a tree's threshold."""
    return pa.array(values).cast(pa.string()).cast(pa.float64()).to_numpy()
