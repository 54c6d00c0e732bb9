from dataclasses import replace

import numpy as np
import pytest
from tables import dataset

from idsbench.datasets.dataset import Column
from idsbench.features.encoding import encoded_rows
from idsbench.features.familiarity import oddities

COLUMNS = [
    *map(Column, ["even", "tailed", "gappy", "sparse", "not_in_scans", "constant"]),
    Column("time", identifier=True),
    Column("proto", ("6", "tcp", "udp")),
    Column("url", tuple(map(str, range(4000)))),
]
NAMES = [column.name for column in COLUMNS]


def table(rows, seed=0):
    rng = np.random.default_rng(seed)
    y = (np.arange(rows) % 10 == 9).astype(np.int32)
    columns = [
        rng.uniform(3, 12, rows),
        rng.lognormal(1, 2, rows),
        np.where(rng.random(rows) < 0.05, np.nan, rng.random(rows)),
        np.where(rng.random(rows) < 0.8, np.nan, rng.random(rows)),
        np.where(y, np.nan, rng.random(rows)),
        np.zeros(rows),
        seed * 1e6 + np.arange(rows),
        rng.integers(1, 3, rows),
        seed * 2000 + np.arange(rows),
    ]
    return np.column_stack(columns).astype(np.float32), y


@pytest.fixture(scope="module")
def features():
    return encoded_rows(dataset(*table(2000), columns=COLUMNS), COLUMNS, np.arange(2000))[1]


def faults(features, *files):
    X = np.concatenate(files)
    sizes = tuple((f"file {number}", len(file)) for number, file in enumerate(files))
    flows = replace(dataset(X, np.zeros(len(X), int), columns=COLUMNS), files=sizes)
    return [oddity.text for oddity in oddities(flows, features, None) if oddity.grave]


def changed(rows, name, change):
    X, _ = table(rows, seed=1)
    X[:, NAMES.index(name)] = change(X[:, NAMES.index(name)])
    return X


def test_bounds_are_those_of_every_training_row():
    X = np.random.default_rng(0).normal(size=(100_002, 2)).astype(np.float32)
    X[1], X[3], X[5, 1] = 99, -99, np.nan
    data = dataset(X, np.zeros(len(X), int))
    _, features = encoded_rows(data, data.columns, np.arange(len(X)))
    assert [feature.bounds for feature in features] == [(-99, 99)] * 2


def test_sound_files_pass_whole_by_class_and_row_by_row(features):
    X, y = table(500, seed=1)
    assert not faults(features, X, X[y == 1], *np.split(X, 500))


@pytest.mark.parametrize(
    ("rows", "name", "change"),
    [
        (1, "even", lambda x: np.nan),
        (200, "gappy", lambda x: np.nan),
        (200, "even", lambda x: np.where(np.arange(200) < 3, x, np.nan)),
        (200, "even", lambda x: x * 1e3),
        (200, "even", lambda x: x / 1e3),
        (200, "even", lambda x: x - 1e3),
        (200, "even", lambda x: np.where(np.arange(200) < 80, x, x * 1e3)),
        (5, "even", lambda x: x * 1e6),
        (200, "tailed", lambda x: x * 1e6),
        (200, "proto", lambda x: 0),
    ],
)
def test_a_broken_column_is_named_even_beside_a_large_sound_file(features, rows, name, change):
    (fault,) = faults(features, table(2000, seed=1)[0], changed(rows, name, change))
    assert fault.startswith(f"In file 1, {name} ")


@pytest.mark.parametrize(
    ("rows", "name", "change"),
    [
        (2, "gappy", lambda x: np.nan),
        (200, "sparse", lambda x: np.nan),
        (200, "even", lambda x: x * 3),
        (200, "even", lambda x: np.where(np.arange(200) < 120, x, x * 1e3)),
        (1, "even", lambda x: x * 1e6),
        (200, "tailed", lambda x: 40 * np.nanmax(table(2000)[0][:, 1])),
        (200, "constant", lambda x: 1e9),
        (1, "proto", lambda x: 0),
    ],
)
def test_what_sound_traffic_can_do_is_no_fault(features, rows, name, change):
    assert not faults(features, changed(rows, name, change))
