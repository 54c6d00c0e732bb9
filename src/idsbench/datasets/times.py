"""A column of dates or Unix times as exact nanoseconds since 1970."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.datasets.dataset import NO_TIME
from idsbench.datasets.reading.numbers import MISSING
from idsbench.datasets.spec import Spec
from idsbench.datasets.spec_file import SPEC_DIR, load_spec

SECOND = 10**9
YEAR = 365 * 24 * 3600 * SECOND
_NONE = pa.array(sorted(MISSING | {"nan", "nat", "inf"}))
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBER = r"^-?\d{1,19}([.,]\d*)?(e[-+]?\d\d?)?$"
_DATE = (
    r"^(?P<a>\d\d?|\d{4})[-/.](?P<b>\d\d?)[-/.](?P<c>\d\d?|\d{4})"
    r"(?:[t,\s]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d{1,9})\d*)?)?"
    r"\s*(?P<half>[ap]m)?\s*(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zh>\d\d):?(?P<zm>\d\d)?)?)?$"
)

Times = NDArray[np.int64]


class _UnreadableError(UserError):
    """A cell is no time, at least in this order of day and month."""


class _Dates(NamedTuple):
    times: Times
    depends_on_order: bool = False
    bare_hours: frozenset[int] = frozenset()
    """The hours, without AM or PM, of the dates whose year comes last."""


def read_times(name: str, spec: Spec, cells: Callable[[str], Iterator[pa.Array]] | None) -> Times:
    """`cells` is None if the files lack the spec's time column."""
    if cells is None or spec.time is None:
        raise UserError(_no_times(name, spec))
    column, key = spec.time, "dataset." if spec.custom else "the spec's "
    readings, faults = [], []
    for day_first in (True, False) if spec.day_first is None else (spec.day_first,):
        try:
            readings.append(_read(cells(column), column, day_first, spec.day_starts or 0))
        except _UnreadableError as fault:
            faults.append(fault)
        if readings and not readings[0].depends_on_order:
            break
    if not readings:
        raise UserError(str(faults[0]))
    if len(readings) > 1:
        raise UserError(
            f"The dates in {column} can be read with the day or with the month first. "
            f"Set {key}day_first to true or false."
        )
    times, _, hours = readings[0]
    if spec.day_starts is None and hours and 1 <= min(hours) < 7 < max(hours) <= 12:
        raise UserError(
            f"The hours in {column} run from {min(hours)} to {max(hours)}, as on a 12-hour clock "
            f"without AM or PM. Set {key}day_starts=7 if those before 7 are in the afternoon, as "
            "in the CIC files, or 0 if they are at night."
        )
    known = times[times != NO_TIME]
    if not len(known):
        raise UserError(f"No row of {name} has a time in {column}.")
    if np.median(known) > 10 * YEAR:
        times[times < YEAR] = NO_TIME  # 0, -1, or a clock that was never set.
    return times


def _read(chunks: Iterator[pa.Array], column: str, day_first: bool, day_starts: int) -> _Dates:
    parts, fractions, depends, hours = [], [], False, frozenset[int]()
    for chunk in chunks:
        encoded = chunk.dictionary_encode(null_encoding="encode")
        try:
            texts = encoded.dictionary.fill_null(b"").cast(pa.string())
            texts = _undressed(pc.ascii_lower(pc.utf8_trim_whitespace(texts)))
            is_number = _mask(pc.match_substring_regex(texts, _NUMBER))
            is_date = ~is_number & ~_mask(pc.is_in(texts, _NONE))
            dates = _dates(texts.filter(is_date), day_first, day_starts)
            whole, fraction = np.full(len(texts), NO_TIME), np.full(len(texts), NO_TIME)
            whole[is_number], fraction[is_number] = _numbers(texts.filter(is_number))
        except ValueError as error:
            raise _UnreadableError(
                f"The column {column} cannot be read as times: {error}. Write them as Unix times, "
                "or as in 2024-03-31 14:05:00 or 31/03/2024 14:05."
            ) from None
        whole[is_date] = dates.times
        depends, hours = depends or dates.depends_on_order, hours | dates.bare_hours
        parts.append(whole[encoded.indices])
        fractions.append(fraction[encoded.indices])
    times, fraction = np.concatenate(parts), np.concatenate(fractions)
    if (numbered := fraction != NO_TIME).any():
        unit = _units(times[numbered])
        times[numbered] = times[numbered] * unit + fraction[numbered] * unit // SECOND
    return _Dates(times, depends, hours)


def _undressed(texts: pa.Array) -> pa.Array:
    """Without what spreadsheets and Wireshark add: marks of thousands, and names of months."""
    if not _mask(pc.match_substring_regex(texts, r"^(\d{1,3}\D\d{3}\D|(\d\d?.)?[a-z]{3})")).any():
        return texts
    for mark in ",.' \xa0\u202f":
        grouped = pc.match_substring_regex(texts, rf"^\d{{1,3}}([{mark}]\d{{3}}){{2,}}([.,]\d+)?$")
        texts = pc.if_else(grouped, pc.replace_substring(texts, mark, ""), texts)
    for number, month in enumerate(_MONTHS, 1):
        for day_and_month in (rf"(\d\d?).{month}[a-z]*", rf"{month}[a-z]*\W+(\d\d?)"):
            if _mask(pc.match_substring(texts, month)).any():
                form = rf"^{day_and_month}\W+(\d{{4}})"
                texts = pc.replace_substring_regex(texts, form, rf"\2-{number}-\1")
    return texts


def _numbers(texts: pa.Array) -> tuple[Times, Times]:
    """The whole part and the billionths. A float64 would round the nanoseconds away."""
    exact = pc.replace_substring(texts, ",", ".").cast(pa.decimal128(38, 9), safe=False)
    whole = exact.cast(pa.decimal128(38, 0), safe=False).cast(pa.int64()).to_numpy()
    low_words = np.frombuffer(exact.buffers()[1] or b"", np.int64)[: 2 * len(exact) : 2]
    return whole, low_words - whole * SECOND  # Both overflow alike.


def _units(values: Times) -> Times:
    """Nanoseconds in each value's unit. Its size tells that of a Unix time; others share one."""
    units = SECOND // 1000 ** np.searchsorted([9 * 10**9, 9 * 10**12, 9 * 10**15], abs(values))
    are_unix_times = ((values <= 0) | (values * units > 10 * YEAR)).all()
    return units if are_unix_times else units.min(keepdims=True)


def _dates(texts: pa.Array, day_first: bool, day_starts: int) -> _Dates:
    for kind in (pa.timestamp("ns"), pa.timestamp("ns", "UTC")):
        with suppress(pa.ArrowInvalid):
            pc.ascii_upper(texts[:1]).cast(kind)  # A failing cast is slow, so one cell goes first.
            return _Dates(pc.ascii_upper(texts).cast(kind).cast(pa.int64()).to_numpy())
    found = pc.extract_regex(texts, _DATE)

    def number(name: str) -> Times:
        return pc.utf8_lpad(found.field(name), 1, "0").cast(pa.int64()).to_numpy()

    def says(name: str, text: str) -> NDArray[np.bool_]:
        return _mask(pc.equal(found.field(name), text))

    a, b, c, hour, minute, second = map(number, ("a", "b", "c", "hour", "minute", "second"))
    year_last, bare = a < 100, says("half", "")
    year = np.where(year_last, np.where(c < 100, 1969 + (c + 31) % 100, c), a)
    day, month = np.where(year_last, (a, b) if day_first else (b, a), (c, b))
    months = ((year - 1970) * 12 + month - 1).astype("M8[M]")
    days = months.astype("M8[D]") + (day - 1)
    valid = _mask(found.is_valid()) & (days.astype("M8[M]") == months) & (abs(year - 1970) < 290)
    valid &= (month >= 1) & (month <= 12) & (hour < 24) & (minute < 60) & (second <= 60)
    if not valid.all():
        raise ValueError(f"{texts[int(valid.argmin())].as_py()[:40]!r} is no time")

    unmarked = year_last & bare & ~says("hour", "")
    hours = frozenset(np.unique(hour[unmarked]).tolist())
    hour = np.where(bare | (hour > 12), hour, hour % 12 + 12 * says("half", "pm"))
    hour += 12 * (unmarked & (hour > 0) & (hour < day_starts))
    zone = (number("zh") * 60 + number("zm")) * np.where(says("sign", "-"), -1, 1)
    seconds = ((days.astype(np.int64) * 24 + hour) * 60 + minute - zone) * 60 + second
    part = pc.utf8_rpad(found.field("part"), 9, "0").cast(pa.int64()).to_numpy()
    return _Dates(seconds * SECOND + part, bool((year_last & (a != b)).any()), hours)


def _mask(flags: pa.Array) -> NDArray[np.bool_]:
    return flags.to_numpy(zero_copy_only=False)


def _no_times(name: str, spec: Spec) -> str:
    if spec.custom:
        return f"It is not known which column of {name} holds the time. Name it in dataset.time."
    if own := _timed_editions(spec):
        return f"These files of {name} have no column {spec.time}. The editions with times: {own}."
    specs = (load_spec(path.stem) for path in sorted(SPEC_DIR.glob("*.yaml")))
    others = [f"{s.name}: {_timed_editions(s)}" for s in specs if s.source and _timed_editions(s)]
    return f"{name} has no times. These editions have them. {'; '.join(others)}."


def _timed_editions(spec: Spec) -> str:
    return ", ".join(
        f"{spec.edition_of(layout)} ({len(names)} columns)"
        for layout, names in spec.layouts.items()
        if spec.time in names
    )
