"""A recognised file as a stream of Arrow tables, without the lines that are not rows."""

import csv
import io
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import IO, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.threads import stream_map
from idsbench.datasets.reading.file_summary import CUT_LINE
from idsbench.datasets.reading.json_lines import as_logged, parse_object, parse_objects
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.reading.recognition import JSON_LINES, MAX_LINE_BYTES
from idsbench.datasets.reading.sources import Source
from idsbench.datasets.spec import Kind, Spec

R = TypeVar("R")

CHUNK_BYTES = 4 * 2**20
LARGE_BYTES = 24 * 2**20
"""Below this, loading the compiled parser takes longer than it saves."""


class CellError(Exception):
    """A bad value, by its row in the table. The reader adds the file and the line."""

    def __init__(self, row: int, cause: str) -> None:
        self.row, self.cause = row, cause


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
        dialect = self.shape.dialect
        chunk = replace(chunk, data=dialect.rows(chunk.data, chunk.last))
        quotes = chunk.data.count(b'"') if dialect.has_quotes and b'"' in chunk.data else 0
        if quotes % 2 == 0:
            for typed in (True, False):
                with suppress(pa.ArrowInvalid, CellError):
                    table = self._parse(chunk, typed, quotes > 0)
                    filled = np.ones(len(table), bool)
                    if not self.spec.label_required:
                        filled = np.fromiter(map(bool, chunk.data.splitlines()), bool)
                    if filled.sum() != len(table) or (quotes and self._may_hold_rows(table, chunk)):
                        break
                    return self._apply(work, table, Counter(), filled)
        table, lines, dropped, filled = self._parse_by_line(chunk)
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

    def _parse(self, chunk: Chunk, typed: bool, quoted: bool) -> pa.Table:
        if quoted and f'{self.shape.separator} "'.encode() in chunk.data:
            raise pa.ArrowInvalid("Arrow takes a quote after a space as text")
        types = dict.fromkeys(self.shape.fields, pa.binary())
        if typed:
            types |= {str(i): pa.float64() for i in self.shape.positions(self.spec, Kind.NUMBER)}
        decimal = self.shape.decimal or "."
        if typed and not quoted and max(chunk.offset, self.source.size) >= LARGE_BYTES:
            from idsbench.datasets.reading.plain_rows import parse_plain

            # It rounds to float32, so a column that is yet to be shifted stays text.
            shifted = {str(self.shape.columns.get(name)) for name in self.spec.offsets}
            numeric = [kind != pa.binary() and f not in shifted for f, kind in types.items()]
            categories = self.shape.positions(self.spec, Kind.TEXT, Kind.LABEL)
            spaced = bool(self.shape.dialect.three_spaces)
            if columns := parse_plain(
                chunk.data, numeric, self.shape.separator, decimal, categories, spaced
            ):
                return pa.table(columns, self.shape.fields)
        return pyarrow.csv.read_csv(
            pa.py_buffer(self.shape.dialect.parted(chunk.data)),
            pyarrow.csv.ReadOptions(
                column_names=self.shape.fields, use_threads=False, block_size=4 * CHUNK_BYTES
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.shape.separator, quote_char=quoted and '"', newlines_in_values=quoted
            ),
            pyarrow.csv.ConvertOptions(
                column_types=types,
                null_values=[""],
                strings_can_be_null=True,
                decimal_point=decimal,
            ),
        )

    def _may_hold_rows(self, table: pa.Table, chunk: Chunk) -> bool:
        """Whether a quoted cell has a line break and the separators of a whole row."""
        if sum(map(bool, chunk.data.splitlines())) == len(table):
            return False
        counts = (
            pc.count_substring(c, self.shape.separator) for c in table.columns if is_text(c.type)
        )
        return any((pc.max(count).as_py() or 0) >= len(self.shape.fields) - 1 for count in counts)

    def _parse_by_line(
        self, chunk: Chunk
    ) -> tuple[pa.Table, list[int], Counter[str], NDArray[np.bool_]]:
        # Latin-1 maps bytes to characters and back, so decoding stays in one place.
        text = self.shape.dialect.parted(chunk.data).removeprefix(b"\xef\xbb\xbf").decode("latin-1")
        texts = io.StringIO(text, newline="").readlines()
        quote = '"' if self.shape.dialect.has_quotes else None
        reader = csv.reader(
            texts, delimiter=self.shape.separator, skipinitialspace=True, quotechar=quote
        )
        width, rows, lines, dropped = len(self.shape.fields), [], [], Counter[str]()
        needed = max(i for i, name in enumerate(self.shape.header) if name) + 1
        line, filled = 1, []

        def are_rows(lines: list[str]) -> bool:
            full = [
                text.count(self.shape.separator) >= needed - 1 for text in lines if text.strip()
            ]
            return full[0] and sum(full) > max(1, len(full) / 2)

        try:
            for row in reader:
                if not "".join(row).strip(" \t\x1a"):
                    dropped["empty row"] += len(row) > 1
                elif reader.line_num > line and row[-1].endswith(("\n", "\r")):
                    raise csv.Error("a quote is never closed")
                elif reader.line_num > line and are_rows(texts[line - 1 : reader.line_num]):
                    raise csv.Error(
                        f"a quote joins it to the next {reader.line_num - line:,} line(s), which "
                        "look like rows. Remove the quote, or the line breaks in the cell"
                    )
                elif len(row) >= needed and not "".join(row[width:]).strip():
                    rows.append(
                        [value.encode("latin-1") or None for value in row[:width]]
                        + [None] * (width - len(row))
                    )
                    lines.append(line)
                elif (
                    len(row) < needed
                    and chunk.last
                    and reader.line_num == line
                    and not "".join(texts[line:]).strip()
                ):
                    dropped[CUT_LINE] += 1
                else:
                    raise csv.Error(f"it has {len(row)} fields where {width} are expected")
                filled.append(lines[-1:] == [line])
                line = reader.line_num + 1
        except csv.Error as error:
            endless = reader.line_num > line and "field limit" in str(error)
            cause = "a quote is never closed" if endless else str(error)
            raise self._fault(self._line_at(chunk.offset) + line - 1, cause) from None
        columns = zip(*rows, strict=True) if rows else [()] * width
        table = pa.table([pa.array(c, pa.binary()) for c in columns], self.shape.fields)
        return table, lines, dropped, np.array(filled, bool)

    def _apply(
        self,
        work: Callable[[pa.Table], R],
        table: pa.Table,
        dropped: Counter[str],
        filled: NDArray[np.bool_],
        places: Callable[[], pa.Array] | None = None,
    ) -> Read[R]:
        junk = {"repeated header": self._headers(table), "empty row": self._empty_rows(table)}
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

    def _headers(self, table: pa.Table) -> pa.ChunkedArray | None:
        """Rows in which every known column holds its own name."""
        mask = None
        # Labels first: they have few distinct values, so the usual answer comes cheaply.
        for name in sorted(self.shape.columns, key=lambda n: self.spec.kinds[n] is not Kind.LABEL):
            column = table.column(self.shape.columns[name])
            if not is_text(column.type):
                if mask is None:
                    return None
                continue
            if self.spec.kinds[name] is Kind.IGNORED:
                continue
            values = pc.unique(column if mask is None else column.filter(mask))
            values = values.cast(pa.binary()).drop_null()
            spellings = [
                value
                for value in values.to_pylist()
                if self.spec.column(value.decode("utf-8-sig", "replace")) == name
            ]
            if not spellings:
                return None
            named = pc.is_in(column.cast(pa.binary()), pa.array(spellings))
            mask = named if mask is None else pc.and_(mask, named)
        return mask

    def _empty_rows(self, table: pa.Table) -> pa.ChunkedArray | None:
        """Rows of nothing, or of dashes, as a line of units or a rule below the header is."""
        if not self.shape.separator or not all(
            c.null_count or is_text(c.type) for c in table.columns
        ):
            return None
        blank = pa.array([None, b"-"])
        masks = (pc.is_in(c, blank) if is_text(c.type) else pc.is_null(c) for c in table.columns)
        return reduce(pc.and_, masks)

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


def is_text(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    return kind in (pa.binary(), pa.string(), pa.large_binary(), pa.large_string())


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
