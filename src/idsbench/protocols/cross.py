"""Two datasets as one, whose official split trains on the first and tests on the second."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset, Labels, ReadAudit
from idsbench.errors import UserError
from idsbench.memo import digest


def join(train: Dataset, test: Dataset, level: str) -> Dataset:
    sides = (train, test)
    columns = _shared_columns(train, test)
    labels = [side.labels.at(level) for side in sides]
    present = [{classes[code] for code in np.unique(y)} for y, classes in labels]
    shared = present[0] & present[1]
    if len(shared) < 2:
        raise UserError(
            f"{train.name} and {test.name} share {len(shared)} of their {level} classes, and two "
            "are needed. Try dataset.level=category or dataset.level=binary."
        )
    rows = [np.flatnonzero(np.array([c in shared for c in classes])[y]) for y, classes in labels]

    def blocks(names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        for side, kept in zip(sides, rows, strict=True):
            own = {column.name: column.categories for column in side.columns}
            recoded = {
                index: _positions(own[name] or (), columns[name].categories or ())
                for index, name in enumerate(names)
                if own[name] is not None
            }
            for block in side.select(names, kept):
                for index, codes in recoded.items():
                    block[:, index] = codes[np.nan_to_num(block[:, index], nan=-1).astype(np.intp)]
                yield block

    leaves = train.labels.leaves[rows[0]], test.labels.leaves[rows[1]]
    offset = len(train.labels.names[level])
    audit = _joined_audit(train, test)
    if unshared := sorted(present[0] ^ present[1]):
        audit.dropped["class not in both datasets"] = len(train) + len(test) - sum(map(len, rows))
        audit.notes.append(
            f"Classes left out, as only one dataset has them: {', '.join(unshared)}."
        )
    return Dataset(
        name=f"{train.name} to {test.name}",
        columns=tuple(columns.values()),
        labels=Labels(
            np.concatenate([leaves[0], leaves[1] + offset]),
            {
                key: names + test.labels.names[key]
                for key, names in train.labels.names.items()
                if key in test.labels.names
            },
            train.labels.benign,
        ),
        parts={"train": np.arange(len(rows[0])), "test": np.arange(len(rows[1])) + len(rows[0])},
        blocks=blocks,
        fingerprint=digest(train.fingerprint, test.fingerprint, level),
        audit=audit,
        synthetic=train.synthetic or test.synthetic,
        complete=train.complete and test.complete,
    )


def _shared_columns(train: Dataset, test: Dataset) -> dict[str, Column]:
    others = {column.name: column for column in test.columns}
    shared = {}
    for column in train.columns:
        other = others.get(column.name)
        if other is None or column.identifier or other.identifier:
            continue
        if column.categories is None and other.categories is None:
            shared[column.name] = column
        elif column.categories is not None and other.categories is not None:
            values = tuple(sorted({*column.categories, *other.categories}))
            shared[column.name] = Column(column.name, values)
    if len(shared) < sum(not column.identifier for column in train.columns) / 2:
        raise UserError(
            f"{train.name} and {test.name} share only {len(shared)} features. eval=cross needs "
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
