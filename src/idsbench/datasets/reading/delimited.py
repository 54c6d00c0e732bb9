"""Whole lines of delimited text to an Arrow table."""

import csv
import io
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from idsbench.datasets.reading.conversion import CellError, is_text
from idsbench.datasets.reading.file_summary import CUT_LINE
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.spec import Kind, Spec


def parse_at_once(
    data: bytes, shape: Shape, spec: Spec, *, typed: bool, quoted: bool, large: bool
) -> pa.Table:
    """Raises ArrowInvalid for lines that only `parse_by_line` can read or explain."""
    if quoted and f'{shape.separator} "'.encode() in data:
        raise pa.ArrowInvalid("Arrow takes a quote after a space as text")
    types = dict.fromkeys(shape.fields, pa.binary())
    if typed:
        types |= {str(i): pa.float64() for i in shape.positions(spec, Kind.NUMBER)}
    decimal = shape.decimal or "."
    if typed and not quoted and large:
        from idsbench.datasets.reading.plain_rows import parse_plain

        # It rounds to float32, so a column that is yet to be shifted stays text.
        shifted = {str(shape.columns.get(name)) for name in spec.offsets}
        numeric = [kind != pa.binary() and f not in shifted for f, kind in types.items()]
        categories = shape.positions(spec, Kind.TEXT, Kind.LABEL)
        spaced = bool(shape.dialect.three_spaces)
        if columns := parse_plain(data, numeric, shape.separator, decimal, categories, spaced):
            return pa.table(columns, shape.fields)
    return pyarrow.csv.read_csv(
        pa.py_buffer(shape.dialect.parted(data)),
        pyarrow.csv.ReadOptions(
            column_names=shape.fields, use_threads=False, block_size=len(data) + 1
        ),
        pyarrow.csv.ParseOptions(
            delimiter=shape.separator, quote_char=quoted and '"', newlines_in_values=quoted
        ),
        pyarrow.csv.ConvertOptions(
            column_types=types,
            null_values=[""],
            strings_can_be_null=True,
            decimal_point=decimal,
        ),
    )


def may_hold_rows(table: pa.Table, data: bytes, shape: Shape) -> bool:
    """Whether a quoted cell has a line break and the separators of a whole row."""
    if sum(map(bool, data.splitlines())) == len(table):
        return False
    counts = (pc.count_substring(c, shape.separator) for c in table.columns if is_text(c.type))
    return any((pc.max(count).as_py() or 0) >= len(shape.header) - 1 for count in counts)


def parse_by_line(
    data: bytes, shape: Shape, last: bool
) -> tuple[pa.Table, list[int], Counter[str], NDArray[np.bool_]]:
    """Also each row's line, the dropped lines, and which rows are kept. A fault's row is a line."""
    # Latin-1 maps bytes to characters and back, so decoding stays in one place.
    text = shape.dialect.parted(data).removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    texts = io.StringIO(text, newline="").readlines()
    quote = '"' if shape.dialect.has_quotes else None
    reader = csv.reader(texts, delimiter=shape.separator, skipinitialspace=True, quotechar=quote)
    width, rows, lines, dropped = len(shape.header), [], [], Counter[str]()
    needed = max(i for i, name in enumerate(shape.header) if name) + 1
    line, filled = 1, []

    def are_rows(lines: list[str]) -> bool:
        full = [text.count(shape.separator) >= needed - 1 for text in lines if text.strip()]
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
                and last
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
        raise CellError(line - 1, cause) from None
    columns = zip(*rows, strict=True) if rows else [()] * width
    table = pa.table([pa.array(c, pa.binary()) for c in columns], shape.fields)
    return table, lines, dropped, np.array(filled, bool)
