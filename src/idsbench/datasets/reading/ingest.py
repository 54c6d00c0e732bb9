"""One source file to one Parquet file, as a stream."""

import hashlib
import zlib
from collections import Counter, defaultdict
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from idsbench._runtime.errors import UserError
from idsbench.datasets.reading.conversion import Converted, convert
from idsbench.datasets.reading.file_summary import (
    CUT_LINE,
    LABEL,
    MAX_DISTINCT_TEXTS,
    PLACE,
    Summary,
    file_columns,
)
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.reading.sources import Source
from idsbench.datasets.reading.table_reader import TableReader
from idsbench.datasets.spec import Kind, Spec

GROUP_BYTES = 12 * 2**20


class _Tally:
    """What is learnt about the file while its rows pass."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.vocabularies: dict[str, dict[str, int]] = defaultdict(dict)
        self.labels = Counter[str]()
        self.last_label = ""
        self.first_row: dict[str, float] = {}
        self.row_sum = 0
        self.checksums: dict[str, int] = defaultdict(int)
        self.rows = hashlib.sha256()

    def add(self, rows: Converted) -> dict[str, pa.Array]:
        """Count `rows`, and give them as the cache holds them."""
        columns = {name: pa.array(values) for name, values in rows.numbers.items()}
        for name, (codes, values) in rows.texts.items():
            vocabulary = self.vocabularies[name]
            lookup = [vocabulary.setdefault(value, len(vocabulary)) for value in values]
            if len(vocabulary) > MAX_DISTINCT_TEXTS:
                raise UserError(
                    f"{self.source.name} has more than {MAX_DISTINCT_TEXTS:,} distinct values "
                    f"in the column {name.strip()}, which is too many for a category or a label."
                )
            # As float32, so that they are read in one block with the numbers.
            columns[name] = pa.array(np.array(lookup, np.float32)[codes])
        for name, column in rows.identifiers.items():
            _, offsets, data = column.buffers()
            ends = np.frombuffer(offsets, np.int32)[[column.offset, column.offset + len(column)]]
            self.checksums[name] = zlib.crc32(data[ends[0] : ends[1]], self.checksums[name])

        codes, labels = rows.texts[LABEL]
        for label, count in zip(labels, np.bincount(codes).tolist(), strict=True):
            self.labels[label] += count
        self.last_label = labels[codes[-1]]
        self.first_row = self.first_row or {n: float(v[0]) for n, v in rows.numbers.items()}
        self.row_sum = (self.row_sum + int(rows.row_hashes.sum())) % 2**64
        label_hashes = np.array([zlib.crc32(label.encode()) for label in labels], np.uint64)
        self.rows.update((rows.row_hashes + label_hashes[codes]).tobytes())
        return columns | rows.identifiers


def cache_schema(shape: Shape, spec: Spec) -> pa.Schema:
    types = {Kind.NUMBER: pa.float32(), Kind.TEXT: pa.float32(), Kind.IDENTIFIER: pa.binary()}
    names = [name for name in spec.kinds if name in shape.columns and spec.kinds[name] in types]
    columns = {name: types[spec.kinds[name]] for name in names} | {LABEL: pa.float32()}
    if not spec.label_required:
        columns[PLACE] = pa.int64()
    # Missing numbers are NaN, and columns without nulls are much quicker to write and read.
    return pa.schema([pa.field(name, kind, kind == pa.binary()) for name, kind in columns.items()])


def ingest(
    source: Source, shape: Shape, spec: Spec, writer: pq.ParquetWriter, threads: int
) -> Summary:
    reader, tally, dropped = TableReader(source, shape, spec), _Tally(source), Counter[str]()
    group: list[pa.Table] = []
    size, place = 0, 1
    work = partial(convert, spec=spec, decimal=shape.decimal)
    for rows, junk, filled in reader.map(work, threads):
        dropped += junk
        if len(rows.row_hashes):
            columns = tally.add(rows)
            if not spec.label_required:
                columns[PLACE] = pa.array(place + np.flatnonzero(filled))
            group.append(pa.table(columns, writer.schema))
            size += group[-1].get_total_buffer_size()
        place += len(filled)
        if size >= GROUP_BYTES:
            writer.write_table(pa.concat_tables(group))
            group, size = [], 0
    if group:
        writer.write_table(pa.concat_tables(group))

    tally.rows.update(repr(sorted(tally.checksums.items())).encode())
    labels = tally.vocabularies.pop(LABEL, {})
    ends_in_label = any(shape.columns.get(name) == len(shape.header) - 1 for name in spec.label)
    may_be_cut = reader.open_end and ends_in_label and CUT_LINE not in dropped
    return Summary(
        layout=shape.layout,
        columns=file_columns(writer.schema.names),
        unknown_columns=shape.unknown,
        vocabularies={name: list(values) for name, values in tally.vocabularies.items()},
        labels={label: tally.labels[label] for label in labels},
        open_label=tally.last_label if may_be_cut else None,
        dropped=dict(dropped),
        first_row=tally.first_row,
        row_sum=tally.row_sum,
        digest=tally.rows.hexdigest(),
    )
