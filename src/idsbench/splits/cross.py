"""Two datasets as one, whose official split trains on the first and tests on the second."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import digest
from idsbench.datasets.dataset import Column, Dataset, Labels, ReadAudit


def join(train: Dataset, test: Dataset, level: str) -> Dataset:
    sides = (train, test)
    columns = _shared_columns(train, test)
    if not set(train.labels.names[level]) & set(test.labels.names[level]):
        raise UserError(
            f"{train.name} and {test.name} share none of their {level} classes. "
            "Try dataset.level=category or dataset.level=binary."
        )

    def blocks(names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        for side in sides:
            own = {column.name: column for column in side.columns}
            shifts = np.array([own[n].offset - columns[n].offset for n in names], np.float32)
            recoded = {
                index: _positions(own[name].categories or (), columns[name].categories or ())
                for index, name in enumerate(names)
                if own[name].categories is not None
            }
            for block in side.blocks(names):
                for index, codes in recoded.items():
                    block[:, index] = codes[np.nan_to_num(block[:, index], nan=-1).astype(np.intp)]
                yield block + shifts if shifts.any() else block

    offset = len(train.labels.names[level])
    return Dataset(
        name=f"{train.name} to {test.name}",
        columns=tuple(columns.values()),
        labels=Labels(
            np.concatenate([train.labels.leaves, test.labels.leaves + offset]),
            {
                key: names + test.labels.names[key]
                for key, names in train.labels.names.items()
                if key in test.labels.names
            },
            train.labels.benign,
        ),
        parts={"train": np.arange(len(train)), "test": np.arange(len(test)) + len(train)},
        blocks=blocks,
        fingerprint=digest(train.fingerprint, test.fingerprint, level),
        audit=_joined_audit(train, test),
        synthetic=train.synthetic or test.synthetic,
        complete=train.complete and test.complete,
        cells=lambda name: chain(train.cells(name), test.cells(name)),
        group_by=train.group_by if train.group_by in columns else None,
    )


def _shared_columns(train: Dataset, test: Dataset) -> dict[str, Column]:
    others = {column.name: column for column in test.columns}
    shared = {}
    for column in train.columns:
        other = others.get(column.name)
        if other is None or column.identifier != other.identifier:
            continue
        if column.categories is None and other.categories is None:
            shared[column.name] = column
        elif column.categories is not None and other.categories is not None:
            values = tuple(sorted({*column.categories, *other.categories}))
            shared[column.name] = Column(column.name, values)
    features = sum(not column.identifier for column in shared.values())
    if features < sum(not column.identifier for column in train.columns) / 2:
        raise UserError(
            f"{train.name} and {test.name} share only {features} features. eval=cross needs "
            "two datasets of one kind, such as two of the CIC ones."
        )
    return shared


def _positions(values: Sequence[str], among: Sequence[str]) -> NDArray[np.float32]:
    """The last entry, which -1 indexes, keeps a missing value missing."""
    position = {value: code for code, value in enumerate(among)}
    return np.array([*(position[value] for value in values), np.nan], np.float32)


def _joined_audit(*sides: Dataset) -> ReadAudit:
    audit = ReadAudit()
    for side in sides:
        own, prefix = side.audit, f"{side.name}: "
        audit.rows_read += own.rows_read
        for reason, count in own.dropped.items():
            audit.dropped[reason] = audit.dropped.get(reason, 0) + count
        audit.files_used |= {prefix + name: what for name, what in own.files_used.items()}
        audit.files_passed_over |= {prefix + n: why for n, why in own.files_passed_over.items()}
        audit.notes += [prefix + note for note in own.notes]
    return audit
