"""One JSON object a line, which Zeek can write in place of its tab-separated log."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from idsbench.datasets.reading.sources import Source

BLOCK_BYTES = 4 * 2**20


def parse_object(line: bytes) -> dict[str, Any] | None:
    """With every number as the text that it is written in."""
    with suppress(ValueError, RecursionError):
        found = json.loads(line, parse_int=str, parse_float=str, parse_constant=str)
        return dict(_flat(found)) if isinstance(found, dict) else None
    return None


def is_zeek(names: Collection[str]) -> bool:
    return "ts" in names and "uid" in names


@lru_cache
def all_keys(source: Source, encoding: str | None, *stamp: int) -> list[str]:
    """A row leaves out its unset fields, so any line may be the first with a key."""
    keys: dict[str, None] = {}
    rest = b""
    with source.open_text(encoding) as stream:
        while data := rest + (more := stream.read(BLOCK_BYTES)):
            end = (data.rfind(b"\n") + 1 if more else 0) or len(data)
            data, rest = data[:end], data[end:]
            try:
                keys |= dict.fromkeys(parse_objects(data).column_names)
            except pa.ArrowInvalid:
                keys |= {k: None for line in data.splitlines() for k in parse_object(line) or ()}
    return list(keys)


def parse_objects(data: bytes) -> pa.Table:
    """Raises ArrowInvalid for a bad line, and for a key whose values differ in type."""
    options = pyarrow.json.ReadOptions(use_threads=False, block_size=len(data) + 1)
    table = pyarrow.json.read_json(pa.py_buffer(data), options)
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    if any(pa.types.is_list(t) and pa.types.is_nested(t.value_type) for t in table.schema.types):
        raise pa.ArrowInvalid("Arrow cannot join nested lists")
    return table


def as_logged(table: pa.Table, header: Sequence[str], numeric: Collection[int]) -> list[pa.Array]:
    """The columns of `header`, spelt as in the tab-separated log."""
    zeek, columns = is_zeek(header), []
    present = dict(zip(map(str.strip, table.column_names), table.columns, strict=True))
    for position, name in enumerate(header):
        column = present.get(name, pa.nulls(len(table), pa.binary()))
        if pa.types.is_list(column.type):
            column = pc.binary_join(column.cast(pa.list_(pa.string())), ",")
            column = pc.if_else(pc.equal(column, ""), "(empty)", column)
        if column.type not in (pa.int64(), pa.float64(), pa.binary()):
            column = column.cast(pa.string()).cast(pa.binary())
        if zeek and column.type == pa.binary():
            for word, letter in ((b"true", b"T"), (b"false", b"F")):
                column = pc.if_else(pc.equal(column, word), letter, column)
        if zeek and column.null_count and position not in numeric:
            column = column if column.type == pa.binary() else column.cast(pa.string())
            column = column.cast(pa.binary()).fill_null(b"-")
        columns.append(column)
    return columns


def _flat(found: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str | None]]:
    for key, value in found.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield prefix + key, ",".join(map(str, value)) or "(empty)"
        else:
            yield prefix + key, str(value).lower() if isinstance(value, bool) else value
