"""A recognised file as a stream of Arrow tables, without the lines that are not rows."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import IO, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.threads import stream_map
from idsbench.datasets.reading.conversion import CellError
from idsbench.datasets.reading.delimited import may_hold_rows, parse_at_once, parse_by_line
from idsbench.datasets.reading.file_summary import CUT_LINE
from idsbench.datasets.reading.json_lines import as_logged, parse_object, parse_objects
from idsbench.datasets.reading.junk_rows import empty_rows, repeated_headers
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.reading.recognition import JSON_LINES, MAX_LINE_BYTES
from idsbench.datasets.reading.sources import Source
from idsbench.datasets.spec import Kind, Spec

R = TypeVar("R")

CHUNK_BYTES = 4 * 2**20
LARGE_BYTES = 24 * 2**20
"""Below this, loading the compiled parser takes longer than it saves."""


@dataclass(frozen=True)
class Chunk:
    data: bytes
    offset: int
    last: bool


class Read(NamedTuple, Generic[R]):
    result: R
    dropped: Counter[str]
    """The rows that were dropped before the work, by reason."""
    filled: NDArray[np.bool_]
    """Per row of the file, whether the work saw it. Only flows to predict count blank lines."""


class TableReader:
    """Hands `work` one table at a time, whose columns have their canonical names."""

    def __init__(self, source: Source, shape: Shape, spec: Spec) -> None:
        self.source, self.shape, self.spec = source, shape, spec
        self.open_end = False
        """Whether the file ends without a line end, so that its last field may be cut."""

    def map(self, work: Callable[[pa.Table], R], threads: int) -> Iterator[Read[R]]:
        if not self.shape.separator:
            yield from self._map_parquet(work, threads)
            return
        read = self._read_json if self.shape.separator == JSON_LINES else self._read
        with self.source.open_text(self.spec.encoding) as stream:
            yield from stream_map(lambda c: read(c, work), self._chunks(stream), threads)

    def _map_parquet(self, work: Callable[[pa.Table], R], threads: int) -> Iterator[Read[R]]:
        batch_rows = CHUNK_BYTES // (4 * len(self.shape.fields))

        def read(numbered: tuple[int, pa.RecordBatch]) -> Read[R]:
            number, batch = numbered
            table = pa.Table.from_arrays(batch.columns, self.shape.fields)
            rows = pa.array(range(number * batch_rows + 1, number * batch_rows + len(table) + 1))
            return self._apply(work, table, Counter(), np.ones(len(table), bool), lambda: rows)

        with tempfile.TemporaryDirectory() as folder:
            source = self.source
            if source.members or source.name.lower().endswith(".gz"):
                # Parquet is read by seeking, and each seek in an archive starts it anew.
                source = Source(source.name, Path(folder) / "unpacked")
                with self.source.open() as packed, source.path.open("wb") as copy:
                    shutil.copyfileobj(packed, copy)
            with source.open_parquet() as file:
                batches = file.iter_batches(batch_rows, use_threads=False)
                yield from stream_map(read, enumerate(batches), threads)

    def _chunks(self, stream: IO[bytes]) -> Iterator[Chunk]:
        """Whole lines, a few megabytes at a time."""
        offset = len(stream.read(self.shape.offset))
        data = stream.read(CHUNK_BYTES)
        while more := stream.read(CHUNK_BYTES):
            # The last line with content stays back: only the last chunk may end in a cut one.
            end = _end_of_rows(data, len(data.rstrip() if more.isspace() else data))
            if len(data) - end > CHUNK_BYTES + MAX_LINE_BYTES:
                raise self._fault(
                    self._line_at(offset + end), f"it is over the limit of {MAX_LINE_BYTES:,} bytes"
                )
            if end:
                yield Chunk(data[:end], offset, last=False)
            offset += end
            data = data[end:] + more
        self.open_end = self.shape.separator != JSON_LINES and not data.endswith((b"\n", b"\r"))
        yield Chunk(data, offset, last=True)

    def _read(self, chunk: Chunk, work: Callable[[pa.Table], R]) -> Read[R]:
        """Try the fast ways first. Only the slowest knows line numbers, so faults end there."""
        shape, spec = self.shape, self.spec
        data = shape.dialect.rows(chunk.data, chunk.last)
        quotes = data.count(b'"') if shape.dialect.has_quotes and b'"' in data else 0
        if quotes % 2 == 0:
            quoted, large = quotes > 0, max(chunk.offset, self.source.size) >= LARGE_BYTES
            for typed in (True, False):
                with suppress(pa.ArrowInvalid, CellError):
                    table = parse_at_once(
                        data, shape, spec, typed=typed, quoted=quoted, large=large
                    )
                    filled = np.ones(len(table), bool)
                    if not spec.label_required:
                        filled = np.fromiter(map(bool, data.splitlines()), bool)
                    if filled.sum() != len(table) or (quoted and may_hold_rows(table, data, shape)):
                        break
                    return self._apply(work, table, Counter(), filled)
        try:
            table, lines, dropped, filled = parse_by_line(data, shape, chunk.last)
        except CellError as error:
            raise self._fault(self._line_at(chunk.offset) + error.row, error.cause) from None
        return self._apply(
            work,
            table,
            dropped,
            filled,
            lambda: pc.add(pa.array(lines), self._line_at(chunk.offset) - 1),
        )

    def _read_json(self, chunk: Chunk, work: Callable[[pa.Table], R]) -> Read[R]:
        texts, dropped = chunk.data.splitlines(), Counter[str]()
        filled = np.fromiter(map(bool, map(bytes.strip, texts)), bool)
        lines = np.flatnonzero(filled)
        try:
            table = parse_objects(chunk.data)
            if len(table) != len(lines):
                raise pa.ArrowInvalid("not one object a line")
        except pa.ArrowInvalid:
            rows = [parse_object(texts[line]) for line in lines]
            if chunk.last and rows[-1:] == [None] and not chunk.data.rstrip().endswith(b"}"):
                dropped[CUT_LINE], filled[lines[-1]], lines = 1, False, lines[:-1]
                rows.pop()
            if None in rows:
                line = self._line_at(chunk.offset) + lines[rows.index(None)]
                raise self._fault(line, "it is no JSON object") from None
            keys = {key for row in rows for key in row or ()} | {self.shape.header[0]}
            table = pa.table({key: [row.get(key) if row else None for row in rows] for key in keys})
        numeric = self.shape.positions(self.spec, Kind.NUMBER)
        table = pa.table(as_logged(table, self.shape.header, numeric), self.shape.fields)
        return self._apply(
            work, table, dropped, filled, lambda: pa.array(lines + self._line_at(chunk.offset))
        )

    def _apply(
        self,
        work: Callable[[pa.Table], R],
        table: pa.Table,
        dropped: Counter[str],
        filled: NDArray[np.bool_],
        places: Callable[[], pa.Array] | None = None,
    ) -> Read[R]:
        junk = {
            "repeated header": repeated_headers(table, self.shape, self.spec),
            "empty row": empty_rows(table, self.shape),
        }
        masks = [mask for mask in junk.values() if mask is not None]
        keep = pc.invert(reduce(pc.or_, masks)) if masks else None
        dropped.update({why: pc.sum(m).as_py() or 0 for why, m in junk.items() if m is not None})
        columns = self.shape.columns
        table = table.select(list(columns.values())).rename_columns(list(columns))
        if self.shape.label:
            table = table.append_column(self.spec.label[0], pa.repeat(self.shape.label, len(table)))
        if keep is not None:
            table = table.filter(keep)
            filled[np.flatnonzero(filled)] = keep.to_numpy()
        try:
            return Read(work(table), +dropped, filled)
        except CellError as error:
            if places is None:
                raise
            place = (places() if keep is None else pc.filter(places(), keep))[error.row].as_py()
            raise self._fault(place, error.cause) from None

    def _line_at(self, offset: int) -> int:
        """Counted only for a message, by reading the file again."""
        line, previous = 1, b""
        with self.source.open_text(self.spec.encoding) as stream:
            while offset > 0 and (data := stream.read(min(offset, CHUNK_BYTES))):
                line += data.count(b"\n") + data.count(b"\r") - (previous + data).count(b"\r\n")
                offset, previous = offset - len(data), data[-1:]
        return line

    def _fault(self, place: int, cause: str) -> UserError:
        unit = "line" if self.shape.separator else "row"
        return UserError(f"{self.source.name}, {unit} {place:,}: {cause}.")


def _end_of_rows(data: bytes, before: int) -> int:
    """The position after the last line end that is not inside quotes."""

    def line_end(before: int) -> int:
        newline = data.rfind(b"\n", 0, before)
        # A carriage return in the last place may be the first half of a line end.
        return max(newline, data.rfind(b"\r", newline + 1, max(before - 1, 0))) + 1

    end = last = line_end(before)
    quotes = data.count(b'"', 0, end) if b'"' in data else 0
    while quotes % 2 and last - end < MAX_LINE_BYTES:
        end, later = line_end(end - 1), end
        quotes -= data.count(b'"', end, later)
    # A stray quote has no partner, and then any line end will do.
    return end if quotes % 2 == 0 and (end or last < MAX_LINE_BYTES) else last
