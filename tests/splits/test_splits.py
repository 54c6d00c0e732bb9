from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from tables import blobs, dataset

from idsbench._runtime.errors import UserError
from idsbench.config.protocol import Protocol
from idsbench.datasets.dataset import Column
from idsbench.features import shortcuts
from idsbench.features.encoding import Encoder, Feature
from idsbench.features.fold_inputs import encoded_blocks, training_set
from idsbench.features.giveaways import with_giveaways
from idsbench.splits import cross, stratify
from idsbench.splits.keys import Keys, group_codes
from idsbench.splits.sampling import Limits
from idsbench.splits.split import split_dataset


def split(data, seed=0, **rules):
    options = {
        key: rules.pop(key)
        for key in ("select", "cache_dir", "limits", "published")
        if key in rules
    }
    return split_dataset(data, Protocol(**rules), level=None, seed=seed, **options)


def sides(made):
    (fold,) = made.folds()
    return fold.train_rows, fold.test_rows


def coarse(seed):
    """Few distinct values and some gaps, so that many rows repeat."""
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (600, 3)).astype(np.float32)
    X[rng.random(X.shape) < 0.1] = np.nan
    return X, rng.choice(3, 600, p=[0.8, 0.15, 0.05])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["holdout", "cv", "validation", "auto"])
def test_own_splits_share_no_row_and_account_for_all(kind, seed):
    X, y = coarse(seed)
    ids = np.c_[np.arange(len(y), dtype=np.float32), X]
    columns = [Column("id", identifier=True), *(Column(name) for name in "abc")]
    made = split(dataset(ids, y, columns=columns), seed, split=kind)
    frame = pd.DataFrame(X).fillna(-1)
    assert made.audit.dropped["duplicate"] == frame.duplicated().sum()
    assert made.audit.conflicts == (frame.assign(y=y).groupby([0, 1, 2]).y.nunique() > 1).sum()
    assert made.audit.leak_free
    for fold in made.folds():
        assert frame.iloc[fold.train_rows].merge(frame.iloc[fold.test_rows]).empty
        assert np.isfinite(training_set(made, fold, None, 0).X).all()
        assert len(fold.train_rows) + len(fold.test_rows) + sum(made.audit.dropped.values()) == 600


def test_a_label_survives_as_often_as_it_occurs_and_a_thinned_class_is_named():
    X, y = np.repeat(np.arange(3000, dtype="f4"), 10)[:, None], np.tile([0] * 8 + [1, 2], 3000)
    made = split(dataset(X, y))
    kept = np.concatenate(sides(made))
    assert np.bincount(y[kept]) / 3000 == pytest.approx([0.8, 0.1, 0.1], abs=0.02)
    assert f"c1 ({(y[kept] == 1).sum()} of 3,000)" in " ".join(made.audit.notes)


@pytest.mark.parametrize("kind", ["holdout", "cv", "validation"])
def test_a_sample_leaves_the_test_rows_as_they_are(kind):
    data = dataset(*blobs([900, 97, 6]))
    whole, sample = split(data, split=kind), split(data, split=kind, limits=Limits(100))
    for every, few in zip(whole.folds(), sample.folds(), strict=True):
        assert np.array_equal(few.test_rows, every.test_rows)
        assert len(few.train_rows) == 100 and np.isin(few.train_rows, every.train_rows).all()
        assert (sample.y[few.train_rows] == 2).sum() == (whole.y[every.train_rows] == 2).sum()
    assert len(sample.whole().train_rows) == 100
    assert f"rare classes: 100 of {len(every.train_rows)} training rows" in sample.audit.notes[0]
    assert sample.audit.leak_free and sample.audit.test_fingerprint == whole.audit.test_fingerprint


@pytest.mark.parametrize("seed", range(30))
def test_groups_stay_whole_and_every_class_is_fitted(seed):
    rng = np.random.default_rng(seed)
    groups = rng.integers(0, rng.integers(6, 60), 300)
    y = np.where(rng.random(300) < 0.7, 0, rng.integers(0, 4, 60)[groups])
    keys = Keys(groups)
    for fit, held in (keys.holdout(y, 0.3, seed), *keys.folds(y, 4, seed)):
        assert len(held) and len(fit) + len(held) == 300
        assert set(groups[fit]).isdisjoint(groups[held])
        assert set(y[fit]) == set(y)


def test_rows_without_a_group_do_not_make_one():
    cells = pa.array([b"a", None, b"", b"-", b"a", None, b"", b"-"])
    data = replace(dataset(*blobs([4, 4])), cells=lambda name: iter([cells[:3], cells[3:]]))
    codes = group_codes(data, Column("uid", identifier=True))
    assert codes[0] == codes[4] and len(set(codes)) == 7


def sessions(label_of):
    """150 sessions of 10 near-equal rows."""
    rng = np.random.default_rng(0)
    centres = rng.normal(100, 30, (150, 4))
    X = centres.repeat(10, axis=0) + rng.normal(0, 0.01, (1500, 4))
    return dataset(X.astype("f4"), label_of(centres, rng).repeat(10))


def test_near_copies_are_a_leak_only_where_they_give_the_label_away():
    def leaks(data):
        made = split(data, published=False)
        rows = training_set(made, made.fold(1), None, 0)
        return with_giveaways(made, made.fold(1), rows, None).audit.leaks

    assert "near copy" in leaks(sessions(lambda centres, rng: rng.integers(0, 3, 150)))[0]
    assert not leaks(sessions(lambda centres, rng: (centres[:, 0] > 110).astype(int)))
    assert not leaks(dataset(*blobs([900, 300], spread=3)))


def test_the_official_split_is_untouched_and_its_overlap_counted():
    X, y = coarse(0)
    X[:, 0] += np.random.default_rng(0).integers(0, 30, len(y))
    made = split(dataset(X, y, parts={"train": np.arange(400), "test": np.arange(400, 600)}))
    rows = [(*np.nan_to_num(row, nan=-1), label) for row, label in zip(X, y, strict=True)]
    assert made.audit.test_rows_in_train == sum(row in set(rows[:400]) for row in rows[400:]) > 0
    assert made.audit.leak_free
    assert not made.audit.dropped


def test_a_test_file_that_copies_the_training_file_is_a_leak():
    X, y = blobs([50, 50])
    parts = {"train": np.arange(100), "test": np.arange(100, 200)}
    assert not split(dataset(np.r_[X, X], np.r_[y, y], parts=parts)).audit.leak_free


def test_validation_never_touches_the_rows_that_auto_tests():
    data = dataset(*blobs([200, 50, 9]))
    assert np.array_equal(
        np.union1d(*sides(split(data, split="validation"))), sides(split(data))[0]
    )


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"drop_duplicates": False}, "also training rows"),
        ({"drop_incomplete_rows": True}, "missing or infinite"),
        ({"thin_classes_above": 100, "thin_to_share": 0.2}, "thinned"),
        ({"select": lambda dataset, columns, rows, y: rows[::2]}, "sampler"),
    ],
)
def test_leaks_follow_from_what_a_rule_did(rules, reason):
    assert reason in " ".join(split(dataset(*coarse(0)), split="holdout", **rules).audit.leaks)


def test_a_paper_rule_that_changes_nothing_is_no_leak():
    rules = {"drop_duplicates": False, "drop_incomplete_rows": True, "paper_columns": ["port"]}
    assert split(dataset(*blobs([50, 20])), split="holdout", **rules).audit.leak_free


def test_a_class_of_one_row_stays_in_training_and_is_named():
    made = split(dataset(*blobs([50, 2, 1])))
    assert [np.bincount(made.y[rows]).tolist() for rows in sides(made)] == [[35, 1, 1], [15, 1]]
    assert "not scored: c2" in made.audit.notes[0]


def test_encoding_is_learnt_from_training_rows_alone():
    X = np.array([[1, 1], [3, 1], [9, 0], [np.nan, 2], [1000, np.nan]], np.float32)
    columns = [Column("size"), Column("proto", ("icmp", "tcp", "udp"))]
    parts = {"train": np.arange(3), "test": np.arange(3, 5)}
    made = split(dataset(X, np.array([0, 1, 1, 0, 1]), parts=parts, columns=columns))
    (fold,) = made.folds()
    features = training_set(made, fold, None, 0).features
    assert features[1].categories == ("tcp", "icmp")
    assert next(encoded_blocks(made, features, fold.test_rows)).tolist() == [[3, 2], [1000, 0]]


def test_a_damaged_remembered_split_is_made_again(tmp_path):
    data = dataset(*blobs([200, 50]))
    first = split(data, cache_dir=tmp_path)
    (stored,) = tmp_path.rglob("*.npz")
    whole = stored.read_bytes()
    for damaged in (b"", whole[:200], whole[:250] + b"\1" * 60 + whole[310:]):
        stored.write_bytes(damaged)
        assert (split(data, cache_dir=tmp_path).fold_bits == first.fold_bits).all()


@pytest.mark.parametrize("seed", range(20))
def test_fair_quotas_fill_the_total_from_the_small_groups_up(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(0, 50, 8)
    total = rng.integers(0, sizes.sum())
    quotas = stratify.fair_quotas(sizes, total)
    assert quotas.sum() == total
    assert (quotas <= sizes).all()
    assert (quotas[quotas < sizes] >= quotas.max() - 1).all()


def test_only_the_planted_shortcut_is_found():
    X, y = blobs([3000, 60, 40], spread=5)
    X[:, 2] = np.where(y == 0, np.random.default_rng(0).integers(0, 100, len(y)) * 2, 20 * y + 1)
    found = shortcuts.single_feature_scores(X, y) >= 0.9
    assert found.tolist() == [False, False, True, False]


def test_cross_keeps_shared_columns_and_every_row():
    first = dataset(
        np.array([[0, 5, 7], [1, 6, 7], [1, 7, 7]], np.float32),
        np.arange(3),
        columns=[Column("proto", ("tcp", "udp")), Column("size"), Column("own")],
    )
    second = dataset(
        np.array([[8, 1], [9, 0], [10, 0]], np.float32),
        np.arange(3),
        columns=[Column("size"), Column("proto", ("icmp", "tcp"))],
        names=("c2", "new", "c0"),
    )
    joined = cross.join(first, second, "attack")
    y, classes = joined.labels.at("attack")
    assert [classes[code] for code in y] == ["c0", "c1", "c2", "c2", "new", "c0"]
    assert joined.columns == (Column("proto", ("icmp", "tcp", "udp")), Column("size"))
    matrix = joined.matrix(["proto", "size"], np.arange(6))
    assert matrix.tolist() == [[1, 5], [2, 6], [2, 7], [1, 8], [0, 9], [0, 10]]


def test_test_21_alone_can_be_split():
    made = split(dataset(*blobs([20, 20]), parts={"test_21": np.arange(40)}))
    assert list(map(len, sides(made))) == [28, 12]


def test_official_without_its_files_says_what_to_do():
    with pytest.raises(UserError, match="eval=holdout"):
        split(dataset(*blobs([20, 20])), split="official")


def test_letter_case_counts_where_training_shows_that_it_does():
    def codes(categories, values):
        encoder = Encoder([Feature("history", categories)], [Column("history", values)])
        return encoder.encode_in_place(np.arange(len(values), dtype="f4")[:, None]).ravel().tolist()

    assert codes(("Sh", "D"), ("sh", "D", "x")) == [0, 1, 2]
    assert codes(("Sh", "D", "d"), ("sh", "D", "d")) == [3, 1, 2]
