"""Which of a spec's layouts a table has, by its header or else by its first rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from idsbench.datasets.reading.dialects import Dialect
from idsbench.datasets.reading.numbers import parse_number
from idsbench.datasets.spec import Kind, Spec

INDEX_NAME = re.compile(r"|unnamed\W*\d+(\.\d+)?|index|level_0|__index_level_\d+__", re.I)


@dataclass(frozen=True)
class Shape:
    layout: str
    header: list[str]
    """One distinct name per field, as the file spells it."""
    columns: dict[str, int] = field(default_factory=dict)
    """The field of each known column."""
    separator: str = ""
    """Empty for Parquet."""
    offset: int = 0
    """Bytes before the first row."""
    decimal: str | None = None
    dialect: Dialect = field(default_factory=Dialect)
    label: str | None = None
    """That of every row, from the file's name."""

    @cached_property
    def fields(self) -> list[str]:
        """The names of a parsed table's columns, before the known ones get theirs."""
        return [str(position) for position in range(len(self.header))]

    def positions(self, spec: Spec, *kinds: Kind) -> list[int]:
        return [position for name, position in self.columns.items() if spec.kinds[name] in kinds]

    @property
    def unknown(self) -> list[str]:
        known = set(self.columns.values())
        return [
            name
            for position, name in enumerate(self.header)
            if position not in known and not INDEX_NAME.fullmatch(name)
        ]


def by_header(names: list[str], spec: Spec) -> Shape | None:
    """The nearest layout, if `names` hold over half of one, or are an excerpt of one."""
    if len(names) < 2 and spec.label_required:
        return None
    header, uses = [], Counter[str]()
    for name in map(str.strip, names):
        header.append(f"{name}.{uses[name]}" if name and uses[name] else name)
        uses[name] += 1
    columns: dict[str, int] = {}
    for position, name in enumerate(header):
        if (column := spec.column(name)) and (column not in columns or column == name):
            columns[column] = position
    shape, found, features = Shape("", header, columns), columns.keys(), spec.features(columns)
    is_excerpt = spec.label_required and not spec.custom and len(features) > len(shape.unknown)
    if not is_excerpt and all(len(found & own) <= len(own) / 2 for own in spec.layouts.values()):
        return None

    def nearness(layout: str) -> tuple[int, float]:
        """Copies lose features and times, but do not gain them."""
        own = spec.layouts[layout]
        gained = (found & {*features, spec.time}).difference(own)
        return -len(gained), len(found & own) / len(found | own)

    return replace(shape, layout=max(spec.layouts, key=nearness))


def by_values(rows: list[list[str]], spec: Spec) -> Shape | None:
    """The layout of a file without a header: as wide, with numbers and text in the same places."""
    first = rows[0]
    if spec.custom or len(first) < 2:
        return None
    counted = [row[0] for row in rows[:10]]
    indexed = len(counted) > 2 and any(
        counted == [str(n + start) for n in range(len(counted))] for start in (0, 1)
    )
    for skip in (1, 0) if indexed else (0,):
        for layout, names in _widths(spec):
            values = first[skip : skip + len(names)]
            if (
                len(values) == len(names)
                and first[skip + len(names) :] in ([], [""])
                and _fits(values, names, spec)
            ):
                header = ([""] * skip + names + [""])[: len(first)]
                return Shape(layout, header, {name: skip + i for i, name in enumerate(names)})
    return None


def _widths(spec: Spec) -> Iterator[tuple[str, list[str]]]:
    """The published layouts; flows to predict may also end where the labels would begin."""
    for layout, names in spec.layouts.items():
        labels = [i for i, name in enumerate(names) if spec.kinds[name] is Kind.LABEL]
        if labels:
            yield layout, names
            if not spec.label_required:
                yield layout, names[: labels[0]]


def _fits(values: list[str], names: list[str], spec: Spec) -> bool:
    by_kind = defaultdict(list)
    for value, name in zip(values, names, strict=True):
        by_kind[Kind.TEXT if name in spec.label else spec.kinds[name]].append(value)
    numbers = by_kind[Kind.NUMBER]
    # Bot-IoT has text columns that hold codes, so not all need be words.
    words = [not is_number(value) for value in by_kind[Kind.TEXT]]
    return sum(map(is_number, numbers)) > 0.6 * len(numbers) and sum(words) > len(words) / 2


def is_number(value: str) -> bool:
    return bool(value) and any(parse_number(value, mark) is not None for mark in ".,")
