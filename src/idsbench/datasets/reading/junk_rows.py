"""Masks of a table's rows that are no flows. None where there are plainly none."""

from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from idsbench.datasets.reading.conversion import is_text
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.spec import Kind, Spec


def repeated_headers(table: pa.Table, shape: Shape, spec: Spec) -> pa.ChunkedArray | None:
    """Rows in which every known column holds its own name."""
    mask = None
    # Labels first: they have few distinct values, so the usual answer comes cheaply.
    for name in sorted(shape.columns, key=lambda n: spec.kinds[n] is not Kind.LABEL):
        column = table.column(shape.columns[name])
        if not is_text(column.type):
            if mask is None:
                return None
            continue
        if spec.kinds[name] is Kind.IGNORED:
            continue
        values = pc.unique(column if mask is None else column.filter(mask))
        values = values.cast(pa.binary()).drop_null()
        spellings = [
            value
            for value in values.to_pylist()
            if spec.column(value.decode("utf-8-sig", "replace")) == name
        ]
        if not spellings:
            return None
        named = pc.is_in(column.cast(pa.binary()), pa.array(spellings))
        mask = named if mask is None else pc.and_(mask, named)
    return mask


def empty_rows(table: pa.Table, shape: Shape) -> pa.ChunkedArray | None:
    """Rows of nothing, or of dashes, as a line of units or a rule below the header is."""
    if not shape.separator or not all(c.null_count or is_text(c.type) for c in table.columns):
        return None
    blank = pa.array([None, b"-"])
    masks = (pc.is_in(c, blank) if is_text(c.type) else pc.is_null(c) for c in table.columns)
    return reduce(pc.and_, masks)
