from dataclasses import replace

import numpy as np
import pytest
from tables import blobs, dataset

from idsbench import UserError
from idsbench.config.protocol import Protocol
from idsbench.features.fold_inputs import training_set
from idsbench.splits.keys import Keys
from idsbench.splits.split import split_dataset

NOW = 1_700_000_000 * 10**9


def split(data, **rules):
    return split_dataset(data, Protocol(**rules), level=None, seed=0)


@pytest.mark.parametrize("seed", range(25))
def test_no_training_row_is_as_late_as_a_test_row_at_any_depth(seed):
    rng = np.random.default_rng(seed)
    # Nanoseconds apart, with ties: no floating-point number tells them apart.
    times = NOW + rng.integers(0, rng.integers(8, 900), 400)
    y = np.minimum(rng.integers(0, 4, 400), 5 * (times - NOW) // np.ptp(times))
    X = np.c_[times - NOW, (times - NOW) // 3 + rng.integers(0, 2, 400)].astype("f4")
    data = replace(dataset(X, y), times=lambda: times)
    grouped = seed % 2
    made = split(data, split="temporal", group_by="x1" if grouped else None)
    fold = made.fold(1)
    assert times[fold.train_rows].max() < times[fold.test_rows].min()
    assert len(fold.test_rows) == (times >= times[fold.test_rows].min()).sum()
    assert not grouped or set(X[fold.train_rows, 1]).isdisjoint(X[fold.test_rows, 1])
    assert made.audit.leak_free
    outer = training_set(made, fold, None, seed)
    inner = [outer.holdout(0.2), *outer.folds(3), outer.holdout(0.2)[0].holdout(0.3)]
    for fit, held in inner:
        assert set(fit.y) == set(outer.y)
        assert fit.X[:, 0].max() < held.X[:, 0].min(initial=np.inf)
        assert not grouped or set(fit.keys.groups).isdisjoint(held.keys.groups)


def test_growing_windows_hold_each_later_row_out_once():
    held = [rows for _, rows in Keys(times=np.arange(100)).folds(np.arange(100) % 2, 3, 0)]
    assert np.concatenate(held).tolist() == list(range(25, 100))


def test_rows_without_a_time_are_counted_and_one_moment_is_refused():
    data = dataset(*blobs([50, 50]))
    times = np.where(np.arange(100) < 7, np.iinfo(np.int64).min, NOW + np.arange(100) % 50)
    assert split(replace(data, times=lambda: times), split="temporal").audit.dropped == {
        "no time": 7
    }
    with pytest.raises(UserError, match="different times"):
        split(replace(data, times=lambda: np.full(100, NOW)), split="temporal")


def test_each_fold_lacks_one_attack_and_tests_on_autos_rows():
    data = dataset(*blobs([90, 30, 20, 1]))
    auto, made = split(data).fold(1), split(data, split="unseen")
    assert made.audit.left_out == ["c1", "c2"]
    for code, fold in enumerate(made.folds(), start=1):
        assert np.array_equal(fold.test_rows, auto.test_rows)
        assert np.array_equal(fold.train_rows, auto.train_rows[made.y[auto.train_rows] != code])
    assert np.array_equal(made.whole().train_rows, auto.train_rows)
    one = split(data, split="unseen", unseen_classes=["c2"])
    assert one.audit.left_out == ["c2"] and not one.audit.dropped
    assert np.array_equal(one.whole().train_rows, auto.train_rows)
    with pytest.raises(UserError, match="c1, c2"):
        split(data, split="unseen", unseen_classes=["c0"])


def test_shares_of_the_training_side_nest_and_keep_its_mix():
    data = dataset(*blobs([1000, 200, 3]))
    whole, half, tenth = (split(data, train_share=share).fold(1) for share in (1.0, 0.5, 0.1))
    assert set(tenth.train_rows) < set(half.train_rows) < set(whole.train_rows)
    assert np.bincount(data.labels.leaves[tenth.train_rows]).tolist() == [70, 14, 1]
    assert np.array_equal(tenth.test_rows, whole.test_rows)


def test_cross_validation_tells_of_the_groups_that_it_cannot_test():
    day = np.arange(120) // 30
    y = np.where(np.arange(120) % 2, np.where(day == 0, 2, 1), 0)
    made = split(dataset(np.c_[np.arange(120), day].astype("f4"), y), split="cv", group_by="x1")
    assert sum(len(fold.test_rows) for fold in made.folds()) == 90
    assert "3-fold" in made.audit.description and "30 of 120 rows" in made.audit.notes[0]
