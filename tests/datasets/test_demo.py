import numpy as np
import pytest
from datasets.generated import counts, values


@pytest.mark.parametrize("rows", [20, 70_000])
def test_every_size_has_every_class(load, rows):
    demo = load("demo", rows=rows)
    assert [len(counts(demo, level)) for level in demo.labels.names] == [2, 5, 11]
    assert values(demo).shape == (rows, 17) and demo.synthetic


def test_only_its_own_seed_changes_the_rows(load):
    demo = load("demo", rows=500)
    assert np.array_equal(values(load("demo", rows=500)), values(demo))
    assert not np.array_equal(values(load("demo", rows=500, seed=1)), values(demo))
    assert np.array_equal(values(demo, ["state", "duration"]), values(demo)[:, [3, 0]])
