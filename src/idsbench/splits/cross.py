"""Two datasets as one, whose official split trains on the first and tests on the second."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import digest
from idsbench.datasets.dataset import Column, Dataset, Labels, ReadAudit
from idsbench.datasets.reading.categories import usual_spellings
from idsbench.splits.shared_columns import shared_columns
from idsbench.splits.split import checked_level


def join(train: Dataset, test: Dataset, level: str) -> Dataset:
    pairs, notes = shared_columns(train, test)
    checked_level(test, level)
    columns = {name: _merged(*pair) for name, pair in pairs.items()}
    test = replace(test, labels=_with_benign(test.labels, train.labels.benign))
    audit = _joined_audit(train, test)
    audit.notes += notes
    if not set(train.labels.names[level]) & set(test.labels.names[level]):
        raise UserError(
            f"{train.name} and {test.name} share none of their {level} classes. "
            "Try dataset.level=category or dataset.level=binary."
        )

    def blocks(names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        for position, side in enumerate((train, test)):
            own = {name: pair[position] for name, pair in pairs.items()}
            shifts = np.array([own[n].offset - columns[n].offset for n in names], np.float32)
            recoded = {
                index: _positions(own[name], *pairs[name])
                for index, name in enumerate(names)
                if own[name].categories is not None
            }
            for block in side.blocks([own[name].name for name in names]):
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
        fingerprint=digest(train.fingerprint, test.fingerprint, level, list(columns)),
        audit=audit,
        synthetic=train.synthetic or test.synthetic,
        complete=train.complete and test.complete,
        cells=lambda name: chain(train.cells(name), test.cells(pairs[name][1].name)),
        group_by=train.group_by if train.group_by in columns else None,
        edition=" to ".join(dict.fromkeys(filter(None, (train.edition, test.edition)))),
        lacking=tuple(dict.fromkeys(train.lacking + test.lacking)),
    )


def _with_benign(labels: Labels, benign: str | None) -> Labels:
    """One dataset's Normal is another's Benign."""
    if benign is None:
        return labels
    names = {
        level: tuple(benign if name == labels.benign else name for name in own)
        for level, own in labels.names.items()
    }
    return Labels(labels.leaves, names, benign)


def _categories(train: Column, test: Column) -> dict[str, str]:
    """Each value of either side to its one spelling."""
    values = {*(train.categories or ()), *(test.categories or ())}
    return {value: value for value in values} | usual_spellings(train.name, values)


def _merged(train: Column, test: Column) -> Column:
    if train.categories is None:
        return train
    return Column(train.name, tuple(sorted(set(_categories(train, test).values()))))


def _positions(own: Column, train: Column, test: Column) -> NDArray[np.float32]:
    """The last entry, which -1 indexes, keeps a missing value missing."""
    usual = _categories(train, test)
    position = {value: code for code, value in enumerate(sorted(set(usual.values())))}
    return np.array([*(position[usual[v]] for v in own.categories or ()), np.nan], np.float32)


def _joined_audit(train: Dataset, test: Dataset) -> ReadAudit:
    audit = ReadAudit()
    other = test.name if test.name != train.name else f"{test.name} to test on"
    for label, own in ((train.name, train.audit), (other, test.audit)):
        prefix = f"{label}: "
        audit.rows_read += own.rows_read
        for reason, count in own.dropped.items():
            audit.dropped[reason] = audit.dropped.get(reason, 0) + count
        audit.files_used |= {prefix + name: what for name, what in own.files_used.items()}
        audit.files_passed_over |= {prefix + n: why for n, why in own.files_passed_over.items()}
        audit.notes += [f"[{label}] {note}" for note in own.notes]
    return audit
