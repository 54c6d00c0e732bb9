"""Runs a splitter, samples its training sides, and audits what came of it."""

import json
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import Arrays
from idsbench.splits.audit import UNSAMPLED, UNUSED
from idsbench.splits.duplicates import occurs_in
from idsbench.splits.pool import Pool
from idsbench.splits.splitters import SPLITTERS
from idsbench.splits.stratify import Rows

MOST_OVERLAP = 0.1
"""Of a test file's rows that training has too."""
MOST_PUBLISHED_OVERLAP = 0.5
"""Publishers' splits share up to about a tenth, and are the standard. Past this, one is a copy."""


def assign_sides(pool: Pool) -> Arrays:
    """Sets of rows as bits, which are cheap to keep, with the split's keys and audit."""
    audit, size, trainable = pool.audit, len(pool.y), pool.trainable
    tested, used, shared = np.zeros((3, size), bool)
    folds = []
    for whole, test in SPLITTERS[pool.protocol.split](pool):
        if not len(whole) or not len(test):
            break
        train = pool.sampled(part := pool.share_of(whole))
        repeated = test[occurs_in(pool.row_hashes(test), pool.row_hashes(train))]
        trainable[whole] = tested[test] = used[train] = used[test] = True
        shared[repeated] = True
        folds.append([_packed(rows, size) for rows in (train, test, repeated)])
    if not folds:
        what = f"values of {pool.group_by}" if pool.group_by else "distinct rows"
        raise UserError(f"{pool.dataset.name} has too few {what} to both train and test on.")

    final = train
    if trainable.sum() > len(whole):
        final = pool.sampled(pool.share_of(np.flatnonzero(trainable)))
        used[final] = True
    audit.test_rows_in_train = int(shared.sum())
    if len(train) < len(part):
        pool.note_sample(len(train), len(part), "training rows. The test rows are whole")
    audit.drop(UNSAMPLED, int((trainable & ~used).sum()))
    audit.drop(UNUSED, int((~used).sum()) - sum(audit.dropped.values()))
    audit.train_fingerprint = pool.fingerprint(train)
    audit.test_fingerprint = pool.fingerprint(np.flatnonzero(tested))
    _audit_overlap(pool, train, test, int(tested.sum()))
    _note_lopsided_classes(pool, final, tested)
    return {
        "folds": np.array(folds),
        "final": _packed(final, size),
        "audit": np.array(json.dumps(asdict(audit))),
        **{name: keys for name, keys in vars(pool.keys).items() if keys is not None},
    }


def _packed(rows: Rows, size: int) -> NDArray[np.uint8]:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return np.packbits(mask)


def _audit_overlap(pool: Pool, train: Rows, test: Rows, tested: int) -> None:
    audit, groups = pool.audit, pool.keys.groups
    allowed = MOST_PUBLISHED_OVERLAP if pool.published else MOST_OVERLAP
    allowed = 1 if audit.repeats_are_natural else allowed * audit.untouched
    if audit.test_rows_in_train > allowed * tested:
        audit.leaks.append(
            f"{audit.test_rows_in_train:,} of {tested:,} test rows are also training rows."
        )
    # A column that we only guessed may count from zero again in the test file.
    if pool.protocol.group_by and groups is not None and audit.untouched:
        shared = int(occurs_in(groups[test], groups[train]).sum())
        if shared:
            audit.leaks.append(f"{shared:,} test rows share their {pool.group_by} with training.")


def _note_lopsided_classes(pool: Pool, train: Rows, test: NDArray[np.bool_]) -> None:
    trained, tested = (pool.class_sizes(rows) > 0 for rows in (train, test))
    for which, sentence in (
        (trained & ~tested, "Too small to split or absent from the test rows, so not scored"),
        (tested & ~trained, "Never seen in training, so never named"),
    ):
        if which.any():
            names = np.array(pool.classes, object)[which]
            pool.audit.notes.append(f"{sentence}: {', '.join(names)}.")
