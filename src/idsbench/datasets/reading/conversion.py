"""Raw cells to the values that the cache holds."""

import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from idsbench.datasets.reading.file_summary import LABEL, LABEL_JOIN
from idsbench.datasets.reading.numbers import decimal_mark, parse_number
from idsbench.datasets.spec import Kind, Spec

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class CellError(Exception):
    """A bad value, by its row in the table. The reader adds the file and the line."""

    def __init__(self, row: int, cause: str) -> None:
        self.row, self.cause = row, cause


@dataclass(frozen=True)
class Converted:
    numbers: dict[str, NDArray[np.float32]]
    texts: dict[str, tuple[NDArray[np.int32], list[str]]]
    """Codes, and the values that they index."""
    identifiers: dict[str, pa.Array]
    row_hashes: NDArray[np.uint64]
    """Of the features, and the same however the file was saved."""


def convert(table: pa.Table, spec: Spec, decimal: str | None) -> Converted:
    def named(wanted: Kind) -> list[str]:
        return sorted(name for name in table.column_names if spec.kinds[name] is wanted)

    names = named(Kind.NUMBER)
    matrix = np.empty((len(names), len(table)), np.float32)
    decimal = decimal or table_decimal_mark(table.select(names))
    with np.errstate(over="ignore", invalid="ignore"):
        for row, name in zip(matrix, names, strict=True):
            exact = _numbers(table[name], name, decimal, spec)
            row[:] = exact - np.float64(spec.offsets[name]) if name in spec.offsets else exact
        matrix += np.float32(0)  # Negative zero becomes zero.
    matrix[~np.isfinite(matrix)] = np.nan
    texts = {name: distinct_texts(table[name], spec) for name in named(Kind.TEXT)}

    hashes = np.einsum("ij,i->j", matrix.view(np.uint32), _hashes(names), dtype=np.uint64)
    for name, (codes, values) in texts.items():
        hashes += _hashes([name + value for value in values])[codes]
    hashes = (hashes ^ (hashes >> np.uint64(32))) * _SCRAMBLE
    return Converted(
        dict(zip(names, matrix, strict=True)),
        texts | {LABEL: _labels(table, spec)},
        {name: as_bytes(table[name]) for name in named(Kind.IDENTIFIER)},
        hashes,
    )


def is_text(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    return kind in (pa.binary(), pa.string(), pa.large_binary(), pa.large_string())


def as_bytes(column: pa.ChunkedArray) -> pa.Array:
    if not is_text(column.type):
        column = column.cast(pa.string())
    return column.cast(pa.binary()).combine_chunks()


def distinct_texts(column: pa.ChunkedArray, spec: Spec) -> tuple[NDArray[np.int32], list[str]]:
    """Codes, and the values that occur. Only these are decoded."""
    is_encoded = column.type == pa.dictionary(pa.int32(), pa.binary()) and not column.null_count
    encoded = column.chunk(0) if is_encoded and column.num_chunks == 1 else None
    if not (encoded and np.bincount(encoded.indices, minlength=len(encoded.dictionary)).all()):
        encoded = as_bytes(column).dictionary_encode(null_encoding="encode")
    codes, values = encoded.indices.to_numpy(), list[str]()
    try:
        for value in encoded.dictionary.to_pylist():
            values.append(clean_text(spec.decode(value or b"")))
    except UnicodeDecodeError as error:
        cause = f"{error.object[:40]!r} is not UTF-8. Set dataset.encoding, for example to cp1252"
        raise CellError(int(np.argmax(codes == len(values))), cause) from None
    return codes, values


def clean_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    # A column of whole numbers is saved as 1.0 once it has a gap.
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", text)


def table_decimal_mark(table: pa.Table) -> str | None:
    columns = (as_bytes(column) for column in table.columns if is_text(column.type))
    marked = (column.filter(pc.match_substring_regex(column, "[.,]"))[:200] for column in columns)
    return decimal_mark(v.decode(errors="replace") for part in marked for v in part.to_pylist())


def plain_numbers(column: pa.ChunkedArray, decimal: str | None) -> NDArray[np.floating] | None:
    """The values, if Arrow can read them all by itself."""
    if is_text(column.type):
        column = column.cast(pa.binary())
        if pc.any(unset := pc.equal(column, b"-")).as_py():
            column = pc.if_else(unset, None, column)
        if decimal == ",":
            column = pc.replace_substring(pc.replace_substring(column, ".", "?"), ",", ".")
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return column.cast(pa.float64(), safe=False).to_numpy()
    return None


def _numbers(
    column: pa.ChunkedArray, name: str, decimal: str | None, spec: Spec
) -> NDArray[np.floating]:
    if pa.types.is_floating(column.type):
        return column.to_numpy()
    if (plain := plain_numbers(column, decimal)) is not None:
        return plain
    codes, texts = distinct_texts(column, spec)
    values = []
    for code, text in enumerate(texts):
        value = np.nan if text in spec.missing else parse_number(text, decimal or ".")
        if value is None:
            cause = f"{text[:40]!r} in the column {name} is not a number"
            if spec.custom and spec.label_required:
                cause += ". Correct it, or name the column in dataset.text or dataset.ignore"
        elif decimal is None and "," in text:
            cause = f"the comma of {text!r} in the column {name} may mark decimals or thousands. "
            cause += "Set dataset.decimal" if spec.custom else "Save the file with decimal points"
        else:
            values.append(value)
            continue
        raise CellError(int(np.argmax(codes == code)), cause)
    return np.array(values)[codes]


def _labels(table: pa.Table, spec: Spec) -> tuple[NDArray[np.int32], list[str]]:
    """Each row's label columns as one text. A column that the file lacks counts as empty."""
    codes = np.zeros(len(table), np.int64)
    labels: list[list[str]] = [[]]
    for name in spec.label_columns:
        column = (
            table[name] if name in table.column_names else pa.chunked_array([pa.nulls(len(table))])
        )
        own, values = distinct_texts(column, spec)
        for code, value in enumerate(values):
            if "\n" in value or "\r" in value:
                raise CellError(int(np.argmax(own == code)), "a quote in the label is not closed")
        encoded = pa.array(codes * len(values) + own).dictionary_encode()
        pairs, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.int64)
        labels = [[*labels[pair // len(values)], values[pair % len(values)]] for pair in pairs]
    return codes.astype(np.int32), [LABEL_JOIN.join(label) for label in labels]


def _hashes(texts: list[str]) -> NDArray[np.uint64]:
    return np.array([2 * zlib.crc32(text.encode()) + 1 for text in texts], np.uint64) * _SCRAMBLE
