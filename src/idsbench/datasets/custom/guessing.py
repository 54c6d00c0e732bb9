"""Which of a user's columns are no features, by their names and their values."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.custom.column_names import (
    Look,
    describes_traffic,
    is_measure,
    look_of,
    names_a_kind,
)
from idsbench.datasets.custom.profiling import FEW, SAMPLE, Profile, label_hash
from idsbench.datasets.reading.categories import is_letter_code
from idsbench.datasets.reading.file_summary import MAX_DISTINCT_TEXTS
from idsbench.datasets.reading.numbers import parse_time

_ADDRESS = re.compile(
    r"(\d{1,3}\.){3}\d{1,3}([-:/].*)?|[0-9a-f]*(:[0-9a-f]*){2,7}|(\w\w-){5}\w\w", re.I
)
_TRAFFIC = re.compile(
    "tcp|udp|icmp|arp|https?|dns|ssh|ssl|ftp|smtp|mqtt|get|post"
    "|s[0-3fh]|shr|rej|rst(os0|[or]|rh)?|oth|con|int|fin|req|acc|urp|eco",
    re.I,
)
"""Protocols, and the states of Zeek and Argus."""
_YEAR = 365 * 24 * 3600


def guess_looks(
    files: Mapping[str, Sequence[Profile]], benign: str | None
) -> tuple[dict[str, Look], str | None]:
    """The columns that are no features, and the one of them whose groups a split must keep."""
    columns = {name: Profile.joined(profiles) for name, profiles in files.items()}
    looks, grouping = {}, []
    for name, column in columns.items():
        look = _by_name(name, column) or _by_form(name, column, files[name])
        if _names_groups(name, look, columns):
            grouping.append(name)
        if not look and _is_label(name, column, benign):
            look = Look.LABEL
        if look:
            looks[name] = look
    # One column is enough. Other numbers that keep to its groups measure the connection.
    group_by = min(
        grouping,
        key=lambda name: (
            looks.get(name) is not Look.CONNECTION,
            name not in looks,
            not _is_dense(columns[name]),
            columns[name].distinct,
        ),
        default=None,
    )
    return looks | ({group_by: Look.CONNECTION} if group_by else {}), group_by


def holds_categories(column: Profile) -> bool:
    """Words among measurements are placeholders or mistakes, which the reader reports by line."""
    words, numbers = column.texts, column.distinct_numbers
    if numbers <= FEW:
        return len(words) > 1 or (len(words) == 1 and numbers < 3)
    with_units = sum(bool(re.match(r"\W*[\d.,]+\s*\D+$", word)) for word in words)
    return len(words) - with_units > 5 and column.text_rows >= 0.05 * column.number_rows


def _by_name(name: str, column: Profile) -> Look | None:
    look = look_of(name)
    is_flag = column.whole and not column.texts and (column.low, column.high) == (0, 1)
    is_code = describes_traffic(name) and column.distinct <= FEW  # such as protocolIdentifier
    return None if (look is Look.ADDRESS and is_flag) or (look is Look.ID and is_code) else look


def _by_form(name: str, column: Profile, files: Sequence[Profile]) -> Look | None:
    # Exports often write 0 where a row has no address.
    texts = sorted(column.texts)
    if column.text_rows <= column.number_rows and column.distinct_numbers > 2:
        texts = []
    texts = texts[:: len(texts) // 200 + 1]
    largest = max(files, key=lambda file: file.number_rows, default=column)
    looks = {
        Look.TIME: (_is_epoch(column) and not is_measure(name))
        or sum(parse_time(text) is not None for text in texts) > len(texts) / 2,
        Look.ROW: _counts_rows(largest, is_measure(name)),
        Look.ADDRESS: sum(bool(_ADDRESS.fullmatch(text)) for text in texts) > len(texts) / 2,
        Look.ID: len(column.texts) > min(MAX_DISTINCT_TEXTS, max(FEW, 0.9 * column.rows)),
    }
    return next((look for look, seen in looks.items() if seen), None)


def _is_epoch(column: Profile) -> bool:
    """Between 1998 and 2039, in seconds down to nanoseconds, and in order or within a decade."""
    numbers = column.numbers[column.numbers > 0]  # Here too, 0 stands for none.
    if column.number_rows <= FEW or len(numbers) < 2:
        return False
    low, high = numbers.min(), column.high
    ordered = min(column.rises, column.falls) < 0.05 * max(column.rises, column.falls)
    return any(
        9e8 * unit < low < high < 2.2e9 * unit and (ordered or high - low < 10 * _YEAR * unit)
        for unit in (1, 1e3, 1e6, 1e9)
    )


def _counts_rows(column: Profile, named_as_measure: bool) -> bool:
    """Whole numbers that nearly always step one way, or that never repeat where chance would."""
    rows, span = column.number_rows, column.high - column.low + 1
    if not column.whole or column.text_rows or rows <= FEW:
        return False
    steps = column.rises + column.falls
    if max(column.rises, column.falls) >= 0.95 * steps and steps >= 0.9 * (rows - 1):
        return column.distinct > rows / 10 and not (named_as_measure and span > 2 * rows)
    table, values, _ = column.by_label()
    if (table[values > 0].sum(axis=1) > 1).any():
        return False
    repeats_by_chance = min(rows, SAMPLE) * rows / (2 * span)
    from_the_start = 0 <= column.low < max(span, 2**24)
    return span == rows or (repeats_by_chance > 7 and from_the_start and not named_as_measure)


def _is_label(name: str, column: Profile, benign: str | None) -> bool:
    """Words or codes that rename the labels, divide them further, or join the attacks."""
    if (
        describes_traffic(name)
        or is_measure(name)
        or sum(bool(_TRAFFIC.fullmatch(text)) for text in column.texts) > len(column.texts) / 2
        or sum(t[1:].isalpha() and is_letter_code(t) for t in column.texts) > len(column.texts) / 4
        or not (column.texts or (column.whole and _is_dense(column) and abs(column.low) <= 1))
    ):
        return False
    table, _, labels = column.by_label()
    if min(table.shape) < 2 or table.sum() < 5 * len(table):
        return False
    finer, coarser = _decides(table, 0.99), _decides(table.T, 0.99)
    if not coarser:
        # A count that is only ever high in attacks is finer too, so numbers need the name.
        return finer and (bool(column.texts) or names_a_kind(name))
    usual = np.isin(labels, [label_hash(n) for n in ([benign] if benign else ["benign", "normal"])])
    own = (usual if usual.any() else table.sum(axis=0)).argmax()
    shared = table[table[:, own].argmax()]
    return finer or shared[own] >= 0.99 * shared.sum()


def _decides(table: NDArray[np.int64], share: float) -> bool:
    """Whether knowing the row removes this share of the errors made in guessing the column."""
    blind = table.sum() - table.sum(axis=0).max()
    return blind >= FEW / 2 and table.sum() - table.max(axis=1).sum() <= (1 - share) * blind


def _is_dense(column: Profile) -> bool:
    return column.high - column.low + 1 <= 2 * column.distinct


def _names_groups(name: str, look: Look | None, columns: Mapping[str, Profile]) -> bool:
    """Many small groups of rows that the name, the labels or the order shows to belong together."""
    column = columns[name]
    if look not in (None, Look.ID, Look.CONNECTION) or column.distinct <= FEW:
        return False
    table, values, _ = column.by_label()
    table, values = table[values > 0], values[values > 0]
    sizes = table.sum(axis=1)
    if not len(sizes) or not (column.whole or column.texts):
        return False
    repeated = sizes[sizes > 1].sum() / sizes.sum()
    largest = sizes.max() if column.distinct < SAMPLE else column.commonest
    if look is Look.CONNECTION:
        return repeated > 0.05 and largest < 0.25 * column.rows
    if repeated < 0.8 or largest > 0.05 * column.rows:
        return False
    # Any value is pure in its first row, so only the further ones count.
    further = table - (np.arange(table.shape[1]) == table.argmax(axis=1)[:, None])
    pure, in_runs = _decides(further, 0.9), column.runs < 1.2 * column.distinct
    if look is Look.ID:
        return pure or in_runs
    if is_measure(name) or describes_traffic(name):
        return False
    if column.text_rows > column.number_rows:
        return pure or in_runs
    # Where whole rows are repeated, every column of many values has such groups.
    rows_vary = any(other.distinct > 1.5 * column.distinct for other in columns.values())
    if not (rows_vary or _is_dense(column)):
        return False
    # A measurement's near values share a class. Ids do so only when handed out as time passes.
    classes = table.argmax(axis=1)[column.ascending(values)]
    by_chance = 1 - ((np.bincount(classes) / max(len(classes), 1)) ** 2).sum()
    scattered = np.count_nonzero(np.diff(classes)) > 0.7 * by_chance * len(classes)
    drifts = column.travel < 0.03 * column.rows * (column.high - column.low)
    return in_runs or (pure and (scattered or (drifts and _is_dense(column))))
