"""The compiled parser agrees with Python's `float`, or declines."""

import numpy as np
import pytest

from idsbench.datasets.reading.plain_rows import parse_plain


def test_numbers_of_every_form_are_exact():
    random = np.random.default_rng(0)
    values = (random.choice([-1, 1], 5000) * 10 ** random.uniform(-4, 12, 5000)).tolist()
    rows = [
        [repr(v), f"{v:.0f}", f"{v:.3f}", f"{v:.9E}", f"n{i}" * (i % 3)]
        for i, v in enumerate(values)
    ]
    data = "".join(",".join(row) + random.choice(["\n", "\r\n", "\r"]) for row in rows).encode()
    *numbers, texts = parse_plain(data, [True] * 4 + [False], ",", ".")
    expected = np.float32([[float(value) for value in row[:4]] for row in rows])
    np.testing.assert_array_equal(np.transpose(numbers), expected)
    assert texts.to_pylist() == [row[4].encode() for row in rows]


def test_random_text_is_never_misread():
    random, accepted = np.random.default_rng(0), 0
    pieces = ["0", "1", "97", "000", "123456789", ".", "e", "-", "+", "x", " ", "NaN", "Infinity"]
    texts = ["".join(random.choice(pieces, random.integers(7))) for _ in range(5000)]
    # The last one is barely above the midpoint of two float32 values.
    for text in [*texts, "16777217.000000004"]:
        if columns := parse_plain(f"{text},a\n".encode(), [True, False], ",", "."):
            with np.errstate(over="ignore"):
                expected = np.float32(float(text if text.strip("-") else "nan"))
            value = columns[0][0].as_py()
            assert value == expected or not (np.isfinite(value) or np.isfinite(expected)), text
            accepted += 1
    assert accepted > 500


def test_the_long_numbers_of_netflow_and_zeeks_dash_are_read():
    texts = ["2.8e+47", "1.5e30", "1" + "7" * 30 + ".0", "0." + "0" * 25 + "3", "4" * 48]
    data = "".join(f"{text}\t-   a\n" for text in texts).encode()
    numbers, unset, _ = parse_plain(data, [True, True, False], "\t", ".", three_spaces=True)
    with np.errstate(over="ignore"):
        np.testing.assert_array_equal(numbers, np.float32(list(map(float, texts))))
    assert np.isnan(unset).all()


@pytest.mark.parametrize("distinct", [1, 40, 256, 257])
def test_categories_are_told_apart_by_every_byte(distinct):
    words = [f"{n}" * (n % 4 + 1) + "same end"[: n % 12] if n else "" for n in range(distinct)]
    texts = [word.encode() for word in np.random.default_rng(0).permutation(words * 3)]
    data = b"".join(b"1," + text + b"\n" for text in texts)
    assert parse_plain(data, [True, False], ",", ".", categories=[1])[1].to_pylist() == texts


@pytest.mark.parametrize(
    "data", [b"-,-\n", b"1,a", b"1\n", b"1,a,b\n", b",\n", b"size,kind\n", b"1,a\n2\n"]
)
def test_anything_but_whole_rows_is_declined(data):
    assert parse_plain(data, [True, False], ",", ".") is None
