"""A one-pass parser for the usual chunk: no quotes, no junk, and plain numbers.

Arrow stores every field before it converts any. This gives the same values, or declines.
"""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel

LF, CR, MINUS, PLUS, ZERO, NINE, LOWER_CASE, LETTER_E = b"\n\r-+09 e"
SPACE = ord(" ")
NO_ROOM = -2
SLOTS = 1024
"""Of the hash table of a column's categories. It is filled to a quarter at most."""
POWERS = np.array([float(10**n) for n in range(23)])
"""The powers of ten that float64 holds exactly."""
NOT_FINITE = tuple(int.from_bytes(word, "big") for word in (b"nan", b"inf", b"infinity"))

# Unsigned positions spare Numba a test for negative indices at every byte.
U = np.uint64
ONE, TEN = U(1), U(10)


def parse_plain(
    data: bytes,
    is_number: Sequence[bool],
    separator: str,
    decimal: str,
    categories: Collection[int] = (),
    three_spaces: bool = False,
) -> list[pa.Array] | None:
    """The columns, as float32 or as bytes. No missing or infinite number is finite.

    The fields in `categories` may come as dictionaries. `three_spaces` part fields as well.
    """
    if not data.endswith((b"\n", b"\r")):
        return None
    text, numeric = np.frombuffer(data, np.uint8), np.array(is_number)
    stops = np.zeros(256, bool)
    stops[[LF, CR, ord(separator), SPACE if three_spaces else LF]] = True
    # Fresh memory is slow to touch, so the room that the first lines suggest is tried first.
    likely = int(1.25 * data.count(b"\n", 0, 2**16) * max(len(data) / 2**16, 1))
    for most in (likely, len(data) // len(numeric)):
        numbers = np.empty((numeric.sum(), most), np.float32)
        spans = np.empty((len(numeric) - len(numbers), most + 1, 2), np.uint32)
        rows = _parse(text, numeric, stops, ord(separator), ord(decimal), numbers, spans)
        if rows != NO_ROOM:
            break
    if rows <= 0:
        return None
    floats = (pa.array(column[:rows]) for column in numbers)
    texts = (
        _texts(text, own[:rows], field in categories)
        for field, own in zip(np.flatnonzero(~numeric), spans, strict=True)
    )
    return [next(floats if number else texts) for number in is_number]


def _texts(text: NDArray[np.uint8], spans: NDArray[np.uint32], encode: bool) -> pa.Array:
    if encode:
        codes, distinct = _encode(text, spans)
        if len(distinct):
            return pa.DictionaryArray.from_arrays(codes, _texts(text, distinct, False), safe=False)
    buffers = [None, *map(pa.py_buffer, _gather(text, spans))]
    return pa.Array.from_buffers(pa.binary(), len(spans), buffers)


@kernel
def _parse(
    text: NDArray[np.uint8],
    numeric: NDArray[np.bool_],
    stops: NDArray[np.bool_],
    separator: int,
    decimal: int,
    numbers: NDArray[np.float32],
    spans: NDArray[np.uint32],
) -> int:
    """The number of rows, or below 0. Every scan stops at the line end that closes `text`."""
    at, row, last = U(0), 0, len(numeric) - 1
    while at < len(text):
        if text[at] == LF or text[at] == CR:
            at += ONE
            continue
        if row == numbers.shape[1]:
            return NO_ROOM
        row_start, number_column, text_column, unset = at, U(0), U(0), False
        for field in range(last + 1):
            if numeric[field]:
                # Written out here: a call that takes an array costs more than a short number.
                sign = 1.0
                if text[at] == MINUS:
                    sign, at = -1.0, at + ONE
                start, digits, places = at, U(0), U(0)
                while ZERO <= text[at] <= NINE:
                    digits, at = digits * TEN + U(text[at] - ZERO), at + ONE
                count = at - start
                if text[at] == decimal:
                    at += ONE
                    while ZERO <= text[at] <= NINE:
                        digits, at = digits * TEN + U(text[at] - ZERO), at + ONE
                        places += ONE
                    count += places
                if 0 < count < 16 and text[at] | LOWER_CASE != LETTER_E:
                    value = np.int64(digits) / POWERS[places]
                elif at == start and stops[text[at]]:  # Nothing, or Zeek's dash.
                    value, unset = np.nan, True
                else:
                    value, at, sure = _unusual_number(text, start, at, digits, count, places)
                    if not sure:
                        return -1
                numbers[number_column, U(row)] = sign * value
                number_column += ONE
            else:
                spans[text_column, row, 0] = at
                while not stops[text[at]]:
                    at += ONE
                spans[text_column, row, 1] = at
                text_column += ONE
            if field < last:
                if text[at] != separator:
                    if not (
                        stops[SPACE] and SPACE == text[at] == text[at + ONE] == text[at + U(2)]
                    ):
                        return -1
                    at += U(2)
                at += ONE
        if text[at] != LF and text[at] != CR:
            return -1
        if unset or at - row_start == last:
            while text[row_start] == separator or text[row_start] == MINUS:
                row_start += ONE
            if row_start == at:  # An empty row, or a rule of dashes.
                return -1
        row += 1
    return row


@kernel
def _unusual_number(
    text: NDArray[np.uint8], start: U, at: U, digits: U, count: U, places: U
) -> tuple[float, U, bool]:
    """A word, a long number or one with an exponent: its value, its end, and whether it is sure."""
    if count == 0:
        word, bare = 0, at == start
        while ord("a") <= text[at] | LOWER_CASE <= ord("z") and at - start < 8:
            word, at = word << 8 | int(text[at]) | LOWER_CASE, at + ONE
        return np.nan, at, bool(bare and word in NOT_FINITE)
    exponent = -int(np.int64(places))
    if text[at] | LOWER_CASE == LETTER_E:
        down = text[at + ONE] == MINUS
        first = at = at + ONE + U(down or text[at + ONE] == PLUS)
        power = 0
        while ZERO <= text[at] <= NINE and at - first < 3:
            power, at = power * 10 + int(text[at]) - ZERO, at + ONE
        if at == first:
            return np.nan, at, False
        exponent += -power if down else power
    if count > 18 or abs(exponent) >= len(POWERS):
        value = 0.0
        for place in range(start, start + count + U(places > 0)):
            if ZERO <= text[place] <= NINE:
                value = value * 10 + (text[place] - ZERO)
        value *= 10.0**exponent
        sure = count < 100 and np.float32(value * (1 - 1e-13)) == np.float32(value * (1 + 1e-13))
        return value, at, bool(sure)
    value = float(np.int64(digits))
    value = value / POWERS[-exponent] if exponent < 0 else value * POWERS[exponent]
    # Past 15 digits the value is rounded twice, which must not show in float32.
    sure = count < 16 or np.float32(value * (1 - 1e-15)) == np.float32(value * (1 + 1e-15))
    return value, at, bool(sure)


@kernel
def _encode(
    text: NDArray[np.uint8], spans: NDArray[np.uint32]
) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    """Each row's code, and the span of each code's text: none if there are too many."""
    codes, slots = np.empty(len(spans), np.int32), np.full(SLOTS, -1, np.int32)
    distinct, count = np.empty((SLOTS // 4, 2), np.uint32), 0
    keys = np.empty(SLOTS, U)
    for row in range(len(spans)):
        start, end = U(spans[row, 0]), U(spans[row, 1])
        key = U(0)  # The last 8 bytes.
        for place in range(start, end):
            key = key << U(8) | U(text[place])
        slot = (key * U(0x9E3779B97F4A7C15) >> U(40)) % U(SLOTS)
        while slots[slot] >= 0:
            if keys[slot] == key:
                first, at = U(distinct[slots[slot], 0]), start
                same = distinct[slots[slot], 1] - first == end - start
                while same and at + U(8) < end:
                    same, at, first = text[at] == text[first], at + ONE, first + ONE
                if same:
                    break
            slot = (slot + ONE) % U(SLOTS)
        if slots[slot] < 0:
            if count == len(distinct):
                return codes, distinct[:0]
            slots[slot], keys[slot], distinct[count] = count, key, spans[row]
            count += 1
        codes[row] = slots[slot]
    return codes, distinct[:count]


@kernel
def _gather(
    text: NDArray[np.uint8], spans: NDArray[np.uint32]
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """The offsets and the bytes of an Arrow column."""
    offsets = np.zeros(len(spans) + 1, np.int32)
    for row in range(len(spans)):
        offsets[row + 1] = offsets[row] + spans[row, 1] - spans[row, 0]
    joined, filled = np.empty(offsets[-1], np.uint8), U(0)
    for row in range(len(spans)):
        for at in range(spans[row, 0], spans[row, 1]):
            joined[filled] = text[at]
            filled += ONE
    return offsets, joined
