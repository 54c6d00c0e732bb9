"""Cached files as a stream of float32 blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench._runtime.threads import stream_map
from idsbench.datasets.dataset import Column
from idsbench.datasets.reading.cache import CachedFile
from idsbench.datasets.reading.file_summary import LABEL, PLACE
from idsbench.datasets.reading.numbers import identifier_number


@dataclass(frozen=True)
class Blocks:
    files: dict[CachedFile, NDArray[np.int64] | None]
    """The rows that are kept of each file; None for all."""
    columns: dict[str, Column]
    spellings: dict[str, dict[str, str]]
    """Per text column, the values that count as another."""
    threads: int

    def __call__(self, names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        return stream_map(lambda job: _block(names, *job), self._jobs(names), self.threads)

    def cells(self, name: str) -> Iterator[pa.Array]:
        for table, rows, _ in self._jobs([name]):
            yield table[name].chunk(0) if rows is None else table[name].chunk(0).take(rows)

    def places(self) -> NDArray[np.int64]:
        groups = (table for file in self.files for table in file.groups([PLACE]))
        return np.concatenate([table[PLACE].to_numpy() for table in groups])

    def _jobs(
        self, names: Sequence[str]
    ) -> Iterator[tuple[pa.Table, NDArray[np.int64] | None, dict[str, NDArray[np.float32]]]]:
        positions = {
            name: {value: position for position, value in enumerate(categories)}
            for name in names
            if (categories := self.columns[name].categories) is not None
        }
        for name, position in positions.items():
            position |= {other: position[usual] for other, usual in self.spellings[name].items()}
        for file, kept in self.files.items():
            if kept is not None and not len(kept):
                continue
            recode = {
                name: np.array(
                    [position.get(value, np.nan) for value in file.summary.vocabularies[name]],
                    np.float32,
                )
                for name, position in positions.items()
            }
            start = 0
            for table in file.groups(list(dict.fromkeys(names)) or [LABEL]):
                rows = None
                if kept is not None:
                    first, last = np.searchsorted(kept, [start, start + len(table)])
                    rows = kept[first:last] - start
                if rows is None or len(rows):
                    yield table, rows, recode
                start += len(table)


def _block(
    names: Sequence[str],
    table: pa.Table,
    rows: NDArray[np.int64] | None,
    recode: dict[str, NDArray[np.float32]],
) -> NDArray[np.float32]:
    if not names:
        return np.empty((len(table if rows is None else rows), 0), np.float32)
    arrays = [table[name].chunk(0) for name in names]
    arrays = [_identifiers(array) if array.type == pa.binary() else array for array in arrays]
    block = pa.RecordBatch.from_arrays(arrays, list(names)).to_tensor().to_numpy()
    block = np.require(block, requirements=["C", "W"]) if rows is None else block.take(rows, axis=0)
    for position, name in enumerate(names):
        if name in recode:
            block[:, position] = recode[name][block[:, position].astype(np.intp)]
    return block


def _identifiers(texts: pa.Array) -> pa.Array:
    import pyarrow.compute as pc

    plain = pc.match_substring_regex(texts, r"^-?\d+(\.\d+)?$").fill_null(False)
    others = texts.filter(pc.invert(plain)).dictionary_encode(null_encoding="encode")
    distinct = np.array([identifier_number(text or b"") for text in others.dictionary.to_pylist()])
    values, is_plain = np.empty(len(texts), np.float32), plain.to_numpy(zero_copy_only=False)
    with np.errstate(over="ignore"):
        values[is_plain] = texts.filter(plain).cast(pa.float64())
        values[~is_plain] = distinct[others.indices]
    return pa.array(np.where(np.isfinite(values), values + np.float32(0), np.float32(np.nan)))
