"""One splitter for each protocol. Each yields (training rows, test rows), once for each fold."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from idsbench._runtime.errors import UserError
from idsbench.datasets.dataset import NO_TIME
from idsbench.splits.keys import moment_at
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
    if protocol.train_on_test_plus and {"train", "test", "test_21"} <= parts.keys():
        pool.audit.description = "trained on Train+ and Test+, tested on Test-21"
        pool.audit.leaks.append("Training includes Test+, which contains every row of Test-21.")
        if protocol.select_from_test_plus:
            yield pool.cleaned(_all_rows(pool)), parts["test_21"]
        else:
            yield np.union1d(pool.cleaned(parts["train"]), parts["test"]), parts["test_21"]
        return
    rows = pool.cleaned(_all_rows(pool))
    strata = pool.y[rows] if protocol.stratify else np.zeros(len(rows), np.int32)
    fit, held = pool.keys.take(rows).holdout(strata, protocol.test_share, pool.seed)
    kind = "stratified" if protocol.stratify else "random"
    pool.audit.description = f"a {kind} {_ratio(protocol.test_share)} split{_by_group(pool)}"
    yield rows[fit], rows[held]


def cross_validation(pool: Pool) -> Folds:
    rows = pool.cleaned(_all_rows(pool))
    count, untested = 0, len(rows)
    for fit, held in pool.keys.take(rows).folds(pool.y[rows], pool.protocol.folds, pool.seed):
        count, untested = count + 1, untested - len(held)
        yield rows[fit], rows[held]
    pool.audit.description = f"stratified {count}-fold cross-validation{_by_group(pool)}"
    if untested and pool.group_by:
        pool.audit.notes.append(
            f"Never tested, as a class needs their {pool.group_by} in training: "
            f"{untested:,} of {len(rows):,} rows."
        )


def validation(pool: Pool) -> Folds:
    parts, share = _given_parts(pool), pool.protocol.validation_share
    rows = next(holdout(pool))[0] if parts is None else pool.cleaned(parts[0])
    fit, held = pool.keys.take(rows).holdout(pool.y[rows], share, [pool.seed, 0])
    pool.audit.description = (
        f"a stratified {_ratio(share)} split of the training side{_by_group(pool)}"
    )
    yield rows[fit], rows[held]


def unseen(pool: Pool) -> Folds:
    train, test = next(auto(pool))
    pool.trainable[train] = True
    pool.audit.description += "; each attack left out of training in turn"
    benign, trained = pool.dataset.labels.benign, pool.class_sizes(train) > 0
    if benign not in pool.classes:
        raise UserError("eval=unseen needs benign rows. Name their label in dataset.benign.")
    tested = {pool.classes[code]: code for code in np.flatnonzero(pool.class_sizes(test))}
    attacks = [name for name in tested if name != benign]
    wanted = list(dict.fromkeys(map(str, pool.protocol.unseen_classes))) or attacks
    if not attacks or set(wanted) - set(attacks):
        raise UserError(
            "eval.unseen_classes takes the attacks that have test rows: "
            f"{', '.join(attacks) or 'there are none'}."
        )
    # Those that training never had come together, since one fit serves them all.
    for name in sorted(wanted, key=lambda name: trained[tested[name]]):
        pool.audit.left_out.append(name)
        yield train[pool.y[train] != tested[name]], test


def temporal(pool: Pool) -> Folds:
    """Duplicates stay: a flow that comes again later is one that a deployed model meets again."""
    audit, times, rows = pool.audit, pool.dataset.times(), _all_rows(pool)
    timed = rows[times[rows] != NO_TIME]
    audit.drop("no time", len(rows) - len(timed))
    if not len(timed) or np.ptp(times[timed]) == 0:
        raise UserError(
            f"eval=temporal needs rows at different times. {pool.dataset.name} has none."
        )
    pool.keys = replace(pool.keys, times=times)
    first = times[timed].min()
    moment = max(moment_at(times[timed], 1 - pool.protocol.test_share), first + 1)
    early, late = pool.keys.take(timed).around(moment)
    audit.drop(
        f"its {pool.group_by} goes on into the test period", len(timed) - len(early) - len(late)
    )
    audit.repeats_are_natural = True
    start = np.datetime64(int(times[timed[late]].min()), "ns").astype("datetime64[s]")
    audit.description = f"by time, tested from {start} on{_by_group(pool)}"
    yield timed[early], timed[late]


SPLITTERS: dict[str, Callable[[Pool], Folds]] = {
    "auto": auto,
    "official": official,
    "cross": cross,
    "holdout": holdout,
    "cv": cross_validation,
    "validation": validation,
    "unseen": unseen,
    "temporal": temporal,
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
    return f", with each {pool.group_by} on one side" if pool.group_by else ""


def _ratio(share: float) -> str:
    return f"{100 - 100 * share:g}/{100 * share:g}"
