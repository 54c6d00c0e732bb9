"""One splitter for each protocol. Each yields (training rows, test rows), once for each fold."""

from collections.abc import Callable, Iterator

import numpy as np

from idsbench._runtime.errors import UserError
from idsbench.splits.pool import Pool
from idsbench.splits.stratify import Rows

Folds = Iterator[tuple[Rows, Rows]]


def auto(pool: Pool) -> Folds:
    if _given_parts(pool) is not None:
        yield from official(pool)
    else:
        yield from holdout(pool)
        pool.audit.description += ", as the files hold no official one"


def official(pool: Pool) -> Folds:
    parts = _given_parts(pool, required=True)
    assert parts is not None
    pool.audit.untouched = True
    pool.audit.description = (
        "the official split, untouched" if pool.published else "your own test file, untouched"
    )
    yield parts


def cross(pool: Pool) -> Folds:
    yield from official(pool)
    pool.audit.description = f"tested on {pool.protocol.test_dataset}"


def holdout(pool: Pool) -> Folds:
    protocol, parts = pool.protocol, pool.dataset.parts
    rows = pool.cleaned(_all_rows(pool))
    if protocol.train_on_test_plus and {"train", "test", "test_21"} <= parts.keys():
        pool.audit.description = "trained on Train+ and Test+, tested on Test-21"
        pool.audit.leaks.append("Training includes Test+, which contains every row of Test-21.")
        yield rows, parts["test_21"]
        return
    strata = pool.y[rows] if protocol.stratify else np.zeros(len(rows), np.int32)
    fit, held = pool.keys.take(rows).holdout(strata, protocol.test_share, pool.seed)
    kind = "stratified" if protocol.stratify else "random"
    pool.audit.description = f"a {kind} {_ratio(protocol.test_share)} split{_by_group(pool)}"
    yield rows[fit], rows[held]


def cross_validation(pool: Pool) -> Folds:
    count, rows = pool.protocol.folds, pool.cleaned(_all_rows(pool))
    pool.audit.description = f"stratified {count}-fold cross-validation{_by_group(pool)}"
    for fit, held in pool.keys.take(rows).folds(pool.y[rows], count, pool.seed):
        yield rows[fit], rows[held]


def validation(pool: Pool) -> Folds:
    parts, share = _given_parts(pool), pool.protocol.validation_share
    rows = next(holdout(pool))[0] if parts is None else pool.cleaned(parts[0])
    fit, held = pool.keys.take(rows).holdout(pool.y[rows], share, [pool.seed, 0])
    pool.audit.description = (
        f"a stratified {_ratio(share)} split of the training side{_by_group(pool)}"
    )
    yield rows[fit], rows[held]


SPLITTERS: dict[str, Callable[[Pool], Folds]] = {
    "auto": auto,
    "official": official,
    "cross": cross,
    "holdout": holdout,
    "cv": cross_validation,
    "validation": validation,
}
"""By the value of `eval.split`."""


def _given_parts(pool: Pool, required: bool = False) -> tuple[Rows, Rows] | None:
    """The rows of the training file and of the test file."""
    dataset = pool.dataset
    test = "test_21" if pool.protocol.test == "test_21" else "test"
    missing = [part for part in ("train", test) if part not in dataset.parts]
    if not missing:
        return dataset.parts["train"], dataset.parts[test]
    if required or test == "test_21":
        raise UserError(
            f"The official split needs the {' and '.join(missing)} file, which this copy of "
            f"{dataset.name} does not have. Use eval=holdout to split the rows that are there."
        )
    return None


def _all_rows(pool: Pool) -> Rows:
    """Test-21 repeats rows of Test+, so it is left out beside it."""
    parts, rows = pool.dataset.parts, np.arange(len(pool.y))
    return np.delete(rows, parts["test_21"]) if {"test", "test_21"} <= parts.keys() else rows


def _by_group(pool: Pool) -> str:
    return f" that keeps each {pool.group_by} on one side" if pool.group_by else ""


def _ratio(share: float) -> str:
    return f"{100 - 100 * share:g}/{100 * share:g}"
