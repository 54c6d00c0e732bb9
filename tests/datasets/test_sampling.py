from types import SimpleNamespace

import numpy as np
import pytest
from datasets.generated import classes, counts, flows, save, values

from idsbench.datasets.sampling import quotas
from idsbench.errors import UserError

LABELS = ["normal"] * 900 + ["neptune"] * 97 + ["perl"] * 3


@pytest.fixture
def file(folder, small_chunks):
    table = flows("nsl_kdd", "txt", LABELS).assign(duration=range(len(LABELS)))
    return save(table, folder / "train.csv")


def test_quotas_are_exact_and_keep_every_class():
    random = np.random.default_rng(0)
    for _ in range(300):
        sizes = (10 ** random.uniform(0, 7.5, random.integers(1, 30))).astype(np.int64)
        most, per_class = (
            len(sizes) + int(10 ** random.uniform(0, 8)),
            int(10 ** random.uniform(0, 8)),
        )
        kept, capped = quotas(sizes, most, per_class), np.minimum(sizes, per_class)
        assert kept.sum() == min(most, capped.sum())
        assert ((kept >= 1) & (kept <= capped)).all()


def test_a_sample_is_spread_seeded_and_keeps_rare_classes(load, file):
    sample = load("nsl_kdd", file, max_rows=100)
    rows = values(sample, ["duration"]).ravel().astype(int)
    assert [LABELS[row] for row in rows] == [name.lower() for name in classes(sample)]
    assert counts(sample)["perl"] == 3
    assert 350 < rows[rows < 900].mean() < 550
    assert (sample.audit.rows_read, sample.audit.dropped) == (1000, {"not in the sample": 900})
    again, other = (load("nsl_kdd", file, max_rows=100, run_seed=seed) for seed in (0, 1))
    assert np.array_equal(values(again), values(sample))
    assert not np.array_equal(values(other), values(sample))
    assert again.fingerprint == sample.fingerprint != other.fingerprint


def test_an_official_test_set_is_never_sampled(load, file, folder):
    save(flows("nsl_kdd", "txt", LABELS[:50], 1), folder / "test.csv")
    dataset = load("nsl_kdd", folder, max_rows_per_class=10)
    assert {part: len(rows) for part, rows in dataset.parts.items()} == {"train": 23, "test": 50}


def test_a_load_that_cannot_fit_names_the_key(load, file, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10_000))
    with pytest.raises(UserError, match=r"dataset\.max_rows"):
        load("nsl_kdd", file)
    assert len(load("nsl_kdd", file, max_rows=100)) == 100
