"""A loaded dataset: labels in memory, features streamed from the cache on demand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError

NO_TIME = np.iinfo(np.int64).min
UNSURE = "of unknown meaning, as the files may be of several editions"


def _no_times() -> NDArray[np.int64]:
    raise UserError("This dataset has no times. docs/datasets.md lists those that have.")


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None
    """For a text column, its sorted distinct values; blocks hold positions in this tuple."""
    identifier: bool = False
    """An id, address, port, time or counter: no feature unless a key brings it back."""
    offset: int = 0
    """Taken off every value, so that large whole numbers stay distinct in float32."""


@dataclass(frozen=True)
class Labels:
    leaves: NDArray[np.int32]
    """Per row, the position of its finest class; -1 for a row to predict that has no label."""
    names: dict[str, tuple[str, ...]]
    """Per level, coarse to fine, the class name of each leaf position."""
    benign: str | None
    """The name of the benign class, the same at every level."""

    def at(self, level: str) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Each row's class code at `level`, and the sorted class names that the codes index."""
        of_leaf, classes = self.codes(level)
        return np.append(of_leaf, np.int32(-1))[self.leaves], classes

    def codes(self, level: str) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """The same for each leaf position."""
        classes, of_leaf = np.unique(np.array(self.names[level], dtype=object), return_inverse=True)
        return of_leaf.astype(np.int32), tuple(classes)

    def take(self, rows: NDArray[np.int64]) -> "Labels":
        """Of labelled `rows`, without the classes that they lack."""
        present = np.bincount(self.leaves[rows]) > 0
        names = {level: tuple(compress(own, present)) for level, own in self.names.items()}
        leaves = (np.cumsum(present, dtype=np.int32) - 1)[self.leaves[rows]]
        return Labels(leaves, names, self.benign)


@dataclass
class ReadAudit:
    rows_read: int = 0
    dropped: dict[str, int] = field(default_factory=dict)
    """Rows by reason. With the dataset's own rows they add up to `rows_read`."""
    files_used: dict[str, str] = field(default_factory=dict)
    """File name, relative to the dataset's path, to what it was recognised as."""
    files_passed_over: dict[str, str] = field(default_factory=dict)
    """File name to the reason."""
    notes: list[str] = field(default_factory=list)
    """Whole sentences for the run's summary: unknown labels, columns left out."""


@dataclass(frozen=True)
class Dataset:
    name: str
    columns: tuple[Column, ...]
    """Every column that all files have, but the labels, in an order that no file decides."""
    labels: Labels
    parts: dict[str, NDArray[np.int64]]
    """Ascending rows of each official part that is present: `train`, `test`, `test_21`."""
    blocks: Callable[[Sequence[str]], Iterator[NDArray[np.float32]]]
    """Streams all rows in order, as writable C-ordered blocks of the named columns.

    Missing and infinite values are NaN, and there is no negative zero.
    """
    fingerprint: str
    """Changes with the content and the spec; not with the folder or the machine."""
    audit: ReadAudit
    synthetic: bool = False
    complete: bool = False
    """Whether this is a whole published edition, and not a part of one."""
    cells: Callable[[str], Iterator[pa.Array]] = lambda name: iter(())
    """Streams one identifier column as the files spell it, since `blocks` rounds it."""
    group_by: str | None = None
    """A column that names connections or sessions, whose rows a split must keep together."""
    files: tuple[tuple[str, int], ...] = ()
    """Each file's name and the number of its rows that are kept, in the order of the rows."""
    places: Callable[[], NDArray[np.int64]] = lambda: np.empty(0, np.int64)
    """For flows to predict: each row's number in its file, from 1 below the header.

    Blank lines and dropped rows count, as they do in a spreadsheet.
    """
    times: Callable[[], NDArray[np.int64]] = _no_times
    """Each row's time in nanoseconds since 1970, or NO_TIME. A UserError if there are none."""
    edition: str = ""
    """As the spec names it. Empty for a user's own data."""
    lacking: tuple[str, ...] = ()
    """The features of that edition which this copy does not have."""
    meter: str = ""
    """The tool that measured the flows, if it is known."""
    meanings: dict[str, str] = field(default_factory=dict)
    """What some columns hold in this edition, where others of that tool hold something else."""
    column_named: Callable[[str], str | None] = lambda name: name
    """This dataset's name for a column as another spells it."""

    def __len__(self) -> int:
        return len(self.labels.leaves)

    def column(self, name: str, key: str) -> Column:
        """The column that the setting `key` names, in any letter case."""
        for column in sorted(self.columns, key=lambda column: column.name != name):
            if column.name.casefold() == name.casefold():
                return column
        identifiers = ", ".join(column.name for column in self.columns if column.identifier)
        raise UserError(
            f"{key} names {name!r}, which {self.name} does not have. "
            f"The columns that are not features are: {identifiers or 'none'}."
        )

    def select(
        self, names: Sequence[str], rows: NDArray[np.int64]
    ) -> Iterator[NDArray[np.float32]]:
        """Blocks that hold only `rows`, which ascend."""
        start = 0
        for block in self.blocks(names):
            first, last = np.searchsorted(rows, [start, start + len(block)])
            if last - first == len(block):
                yield block
            elif last > first:
                yield block.take(rows[first:last] - start, axis=0)
            if last == len(rows):
                return
            start += len(block)

    def matrix(self, names: Sequence[str], rows: NDArray[np.int64]) -> NDArray[np.float32]:
        matrix = np.empty((len(rows), len(names)), np.float32)
        filled = 0
        for block in self.select(names, rows):
            matrix[filled : filled + len(block)] = block
            filled += len(block)
        return matrix
