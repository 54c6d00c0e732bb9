"""What the columns of a user's table hold, in counts that add up over tables and files."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from idsbench.datasets.labels import spelling_key
from idsbench.datasets.reading.conversion import distinct_texts, plain_numbers
from idsbench.datasets.reading.file_summary import MAX_DISTINCT_TEXTS
from idsbench.datasets.reading.numbers import parse_number
from idsbench.datasets.spec import Spec

FEW = 20
"""Up to this many values or rows, a pattern may be chance."""
SAMPLE = 2048
"""Values are sampled by their hash, so that all rows of a sampled value count, in any order."""

_LABEL_BITS = np.uint64(2**24 - 1)
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass
class Profile:
    number_rows: int = 0
    text_rows: int = 0
    texts: set[str] = field(default_factory=set)
    numbers: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    """The sampled numbers, in the order of their hashes."""
    low: float = math.inf
    high: float = -math.inf
    whole: bool = True
    rises: int = 0
    falls: int = 0
    travel: float = 0
    """The distances between each number and the next, added up."""
    blurred: int = 0
    """Distinct numbers that even float64 merges."""
    runs: int = 0
    commonest: int = 0
    """At least the rows of the commonest value, which the sample may lack."""
    cells: NDArray[np.uint64] = field(default_factory=lambda: np.empty(0, np.uint64))
    """Ascending: a sampled value's hash, which is 0 if it is missing, and then a label's."""
    cell_rows: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))

    @classmethod
    def of(cls, column: pa.ChunkedArray, labels: NDArray[np.uint64], spec: Spec) -> "Profile":
        """`labels` holds each row's `label_hash`."""
        values, profile = plain_numbers(column, spec.decimal), cls()
        hashes = np.zeros(len(column), np.uint64)
        if values is None:
            codes, texts = distinct_texts(column, spec)
            parsed = [_either_way(text, spec.decimal) for text in texts]
            words = [t if v is None else "" for t, v in zip(texts, parsed, strict=True)]
            sums = np.array([zlib.crc32(word.encode()) for word in words], float)
            hashes = np.where(sums > 0, _hashes(sums + 0.5), hashes[:1])[codes]
            profile.texts, profile.text_rows = set(words) - {""}, int(np.count_nonzero(hashes))
            values = np.array(parsed, float)[codes]
        known = np.isfinite(values)
        if len(values := values[known]):
            profile._count_numbers(values)
            if profile.whole and max(profile.high, -profile.low) > 2**53:
                spelt = pc.count_distinct(column.filter(known).cast(pa.string())).as_py()
                profile.blurred = spelt - len(np.unique(values))
        if profile.whole or profile.text_rows:
            hashes[known] = _hashes(values)
            profile._count_values(hashes, labels)
        return profile

    @classmethod
    def joined(cls, profiles: Iterable["Profile"]) -> "Profile":
        whole = cls()
        for profile in profiles:
            whole.extend(profile)
        return whole

    def extend(self, later: "Profile") -> None:
        self.number_rows += later.number_rows
        self.text_rows += later.text_rows
        if len(self.texts) <= MAX_DISTINCT_TEXTS:
            self.texts |= later.texts
        self.numbers = _sample(np.concatenate([self.numbers, later.numbers]))
        self.low, self.high = min(self.low, later.low), max(self.high, later.high)
        self.whole &= later.whole
        self.rises += later.rises
        self.falls += later.falls
        self.travel += later.travel
        self.blurred += later.blurred
        self.runs += later.runs
        self.commonest += later.commonest
        cells = np.concatenate([self.cells, later.cells])
        order = np.argsort(cells, kind="stable")
        self._keep(cells[order], np.concatenate([self.cell_rows, later.cell_rows])[order])

    @property
    def rows(self) -> int:
        return self.number_rows + self.text_rows

    @property
    def distinct_numbers(self) -> float:
        """Exact up to the size of the sample, and within about 2% beyond."""
        if len(self.numbers) < SAMPLE:
            return len(self.numbers)
        return SAMPLE * 2**64 / float(_hashes(self.numbers[-1:])[0])

    @property
    def distinct(self) -> float:
        return self.distinct_numbers + len(self.texts)

    def by_label(self) -> tuple[NDArray[np.int64], NDArray[np.uint64], NDArray[np.uint64]]:
        """Rows by sampled value and label, and the hashes of these values and labels."""
        labelled = self.cells & _LABEL_BITS != label_hash("")
        values, row = np.unique(self.cells[labelled] & ~_LABEL_BITS, return_inverse=True)
        labels, column = np.unique(self.cells[labelled] & _LABEL_BITS, return_inverse=True)
        labels = labels[:SAMPLE]  # Only a wrong label column has more, and they would fill memory.
        table = np.zeros((len(values), len(labels)), np.int64)
        np.add.at(table, (row, column % SAMPLE), self.cell_rows[labelled])
        return table, values, labels

    def ascending(self, values: NDArray[np.uint64]) -> NDArray[np.intp]:
        """The positions among the hashes `values` of the sampled numbers, from the least up."""
        own = _hashes(np.sort(self.numbers))
        return np.searchsorted(values, own[np.isin(own, values)])

    def _count_numbers(self, values: NDArray[np.floating]) -> None:
        self.number_rows, self.numbers = len(values), _sample(values)
        self.low, self.high = float(values.min()), float(values.max())
        self.whole = bool((values == np.floor(values)).all())
        with np.errstate(over="ignore"):
            steps = np.diff(values)
            self.travel = float(np.abs(steps).sum())
        self.rises, self.falls = int(np.count_nonzero(steps > 0)), int(np.count_nonzero(steps < 0))

    def _count_values(self, hashes: NDArray[np.uint64], labels: NDArray[np.uint64]) -> None:
        cells = np.sort(hashes | labels)
        self._keep(cells, np.ones(len(cells), np.int64))
        if len(present := hashes[hashes > 0]):
            self.runs = len(_starts(present))
            sizes = np.diff(_starts(cells[-len(present) :] & ~_LABEL_BITS), append=len(present))
            self.commonest = int(sizes.max())

    def _keep(self, cells: NDArray[np.uint64], rows: NDArray[np.int64]) -> None:
        """Add up the `rows` of equal `cells`, which ascend, for the values of the sample."""
        values = _starts(cells & ~_LABEL_BITS)
        end = values[SAMPLE] if len(values) > SAMPLE else len(cells)
        starts = _starts(cells[:end])
        self.cells, self.cell_rows = cells[starts], np.add.reduceat(rows[:end], starts)


def label_hash(label: str) -> np.uint64:
    return np.uint64(zlib.crc32(spelling_key(label).encode())) & _LABEL_BITS


def _starts(values: NDArray[np.uint64]) -> NDArray[np.intp]:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate([values[:1] >= 0, values[1:] != values[:-1]]))


def _hashes(values: NDArray[np.floating]) -> NDArray[np.uint64]:
    bits = (values + 0.0).view(np.uint64) + _MIX
    for _ in range(2):
        bits = (bits ^ (bits >> np.uint64(32))) * _MIX
    return bits & ~_LABEL_BITS


def _sample(values: NDArray[np.floating]) -> NDArray[np.float64]:
    distinct = np.unique(values).astype(np.float64, copy=False)
    return distinct[np.argsort(_hashes(distinct))[:SAMPLE]]


def _either_way(text: str, decimal: str | None) -> float | None:
    value = parse_number(text, decimal or ".")
    return parse_number(text, "." if decimal == "," else ",") if value is None else value
