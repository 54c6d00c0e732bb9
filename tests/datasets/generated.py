"""Made-up rows in the published layouts, and views of a loaded dataset."""

from collections import Counter

import numpy as np
import pandas as pd

from idsbench.datasets.spec import Kind
from idsbench.datasets.spec_file import load_spec


def flows(name, layout, labels, seed=0):
    """A table with one row per label. A label is a tuple where there are several label columns."""
    spec, random, rows = load_spec(name), np.random.default_rng(seed), len(labels)
    table = {}
    for position, column in enumerate(spec.layouts[layout]):
        if spec.kinds[column] is Kind.TEXT:
            table[column] = random.choice(["tcp", "udp", "e s", "-"], rows)
        elif position % 2:
            table[column] = random.integers(-1, 5000, rows)
        else:
            table[column] = random.exponential(900, rows).round(4)
    values = zip(*(x if isinstance(x, tuple) else (x,) for x in labels), strict=True)
    return pd.DataFrame(table | dict(zip(spec.label_columns, map(list, values), strict=False)))


def save(table, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(path, **{"index": False} | options)
    return path


def features(dataset):
    return [column.name for column in dataset.columns if not column.identifier]


def values(dataset, names=None):
    return dataset.matrix(names or features(dataset), np.arange(len(dataset)))


def classes(dataset, level="attack"):
    codes, names = dataset.labels.at(level)
    return [names[code] if code >= 0 else None for code in codes]


def counts(dataset, level="attack"):
    return dict(Counter(classes(dataset, level)))


def assert_same(dataset, expected):
    assert classes(dataset) == classes(expected)
    assert [c.categories for c in dataset.columns] == [c.categories for c in expected.columns]
    np.testing.assert_array_equal(values(dataset), values(expected))
    assert dataset.audit.rows_read == len(dataset) + sum(dataset.audit.dropped.values())
