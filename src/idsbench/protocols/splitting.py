"""Decides each row's side. The result depends only on the data, the protocol and the seed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.dataset import Dataset
from idsbench.errors import UserError
from idsbench.protocols import stratify
from idsbench.protocols.audit import SplitAudit
from idsbench.protocols.pool import Pool, Selector
from idsbench.protocols.row_hashes import count_shared
from idsbench.protocols.stratify import Rows
from idsbench.settings.protocol import Protocol

UNUSED, TRAIN = -1, 0
"""A row's side; from 1 up it is the number of the fold that tests the row."""

MOST_OFFICIAL_OVERLAP = 0.5
"""Published splits share up to a tenth of their test rows. Past this, one file copies the other."""


def assign_sides(
    dataset: Dataset, y: NDArray[np.int32], protocol: Protocol, seed: int, select: Selector | None
) -> tuple[NDArray[np.int8], SplitAudit]:
    official = _official_parts(dataset, protocol)
    pool = Pool(dataset, y, protocol)
    untouched = official is not None and protocol.split in ("auto", "official", "cross")
    if protocol.train_on_test_plus and {"train", "test", "test_21"} <= dataset.parts.keys():
        train, tests = _test_21_inside_training(pool, select, seed)
    elif official is not None and untouched:
        train, tests = official[0], [official[1]]
        pool.audit.description = "the official split, untouched"
        if protocol.split == "cross":
            pool.audit.description = f"tested on {protocol.test_dataset}"
    elif protocol.split == "validation":
        train, tests = _validation(pool, official, seed)
    else:
        train, tests = _own_split(pool, select, seed)
    if not len(train) or not tests or not all(map(len, tests)):
        raise UserError(f"{dataset.name} has too few distinct rows to both train and test on.")

    sides = np.full(len(y), UNUSED, np.int8)
    sides[train] = TRAIN
    for fold, test in enumerate(tests, start=1):
        sides[test] = fold
    if unused := int((sides == UNUSED).sum()) - sum(pool.audit.dropped.values()):
        pool.audit.dropped["not used by this protocol"] = unused
    _audit_overlap(pool, sides, untouched)
    return sides, pool.audit


def fold_rows(sides: NDArray[np.int8]) -> Iterator[tuple[Rows, Rows]]:
    for fold in range(1, int(sides.max()) + 1):
        yield np.flatnonzero((sides != UNUSED) & (sides != fold)), np.flatnonzero(sides == fold)


def _official_parts(dataset: Dataset, protocol: Protocol) -> tuple[Rows, Rows] | None:
    test = "test_21" if protocol.test == "test_21" else "test"
    missing = [part for part in ("train", test) if part not in dataset.parts]
    if not missing:
        return dataset.parts["train"], dataset.parts[test]
    if protocol.split == "official" or test == "test_21":
        raise UserError(
            f"The official split needs the {' and '.join(missing)} file, which this copy of "
            f"{dataset.name} does not have. Use eval=holdout to split the rows that are there."
        )
    return None


def _own_split(pool: Pool, select: Selector | None, seed: int) -> tuple[Rows, list[Rows]]:
    protocol = pool.protocol
    rows = pool.cleaned(_all_rows(pool), select, seed)
    if protocol.split == "cv":
        pool.audit.description = f"stratified {protocol.folds}-fold cross-validation"
        return rows, [rows[held] for _, held in stratify.folds(pool.y[rows], protocol.folds, seed)]
    strata = pool.y[rows] if protocol.stratify else np.zeros(len(rows), np.int32)
    fit, held = stratify.holdout(strata, protocol.test_share, seed)
    pool.audit.description = (
        f"a {'stratified' if protocol.stratify else 'random'} {_ratio(protocol.test_share)} split"
        + (", as the files hold no official one" if protocol.split == "auto" else "")
    )
    return rows[fit], [rows[held]]


def _validation(
    pool: Pool, official: tuple[Rows, Rows] | None, seed: int
) -> tuple[Rows, list[Rows]]:
    rows = (
        _own_split(pool, None, seed)[0]
        if official is None
        else pool.cleaned(official[0], None, seed)
    )
    share = pool.protocol.validation_share
    fit, held = stratify.holdout(pool.y[rows], share, [seed, 0])
    pool.audit.description = f"a stratified {_ratio(share)} split of the training side"
    return rows[fit], [rows[held]]


def _test_21_inside_training(
    pool: Pool, select: Selector | None, seed: int
) -> tuple[Rows, list[Rows]]:
    pool.audit.description = "trained on Train+ and Test+, tested on Test-21"
    pool.audit.leaks.append("Training includes Test+, which contains every row of Test-21.")
    return pool.cleaned(_all_rows(pool), select, seed), [pool.dataset.parts["test_21"]]


def _all_rows(pool: Pool) -> Rows:
    """Test-21 repeats rows of Test+, so it is left out beside it."""
    parts, rows = pool.dataset.parts, np.arange(len(pool.y))
    return np.delete(rows, parts["test_21"]) if {"test", "test_21"} <= parts.keys() else rows


def _audit_overlap(pool: Pool, sides: NDArray[np.int8], untouched: bool) -> None:
    audit = pool.audit
    for train, test in fold_rows(sides):
        audit.test_rows_in_train += count_shared(pool.hashes[test], pool.hashes[train])
    tested = np.flatnonzero(sides > TRAIN)
    audit.train_fingerprint = pool.fingerprint(train)
    audit.test_fingerprint = pool.fingerprint(tested)
    if audit.test_rows_in_train > (MOST_OFFICIAL_OVERLAP * len(tested) if untouched else 0):
        audit.leaks.append(
            f"{audit.test_rows_in_train:,} of {len(tested):,} test rows are also training rows."
        )


def _ratio(share: float) -> str:
    return f"{100 - 100 * share:g}/{100 * share:g}"
