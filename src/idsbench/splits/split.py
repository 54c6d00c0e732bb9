"""A dataset split by a protocol."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import digest, remember
from idsbench.config.protocol import Protocol
from idsbench.config.roles import Role, role_of
from idsbench.datasets.dataset import Column, Dataset
from idsbench.splits.audit import SplitAudit
from idsbench.splits.keys import Keys
from idsbench.splits.pool import Pool, Selector
from idsbench.splits.sampling import Limits
from idsbench.splits.sides import assign_sides
from idsbench.splits.stratify import Rows

MOST_CLASSES = 200


@dataclass(frozen=True)
class Fold:
    number: int
    """From 1. The fit on every fold's training rows has 0."""
    train_rows: Rows
    test_rows: Rows
    repeated_rows: Rows
    """The test rows that training has too."""
    key: str

    def same_rows(self, other: "Fold") -> bool:
        pairs = (self.train_rows, other.train_rows), (self.test_rows, other.test_rows)
        return all(np.array_equal(*pair) for pair in pairs)


@dataclass(frozen=True)
class Split:
    dataset: Dataset
    level: str
    y: NDArray[np.int32]
    """Every row's position in `classes`."""
    classes: tuple[str, ...]
    fold_bits: NDArray[np.uint8]
    """Per fold, its three sets of rows, at one bit a row."""
    final_bits: NDArray[np.uint8]
    keys: Keys
    audit: SplitAudit
    key: str

    @property
    def columns(self) -> list[Column]:
        return [column for column in self.dataset.columns if column.name in self.audit.features]

    @property
    def benign(self) -> int | None:
        name = self.dataset.labels.benign
        return self.classes.index(name) if name in self.classes else None

    @property
    def fold_count(self) -> int:
        return len(self.fold_bits)

    def with_features(self, features: Sequence[Any]) -> "Split":
        """The same rows, for a model that takes only these."""
        return replace(self, audit=replace(self.audit, features=[f.name for f in features]))

    def folds(self) -> Iterator[Fold]:
        return map(self.fold, range(1, self.fold_count + 1))

    def fold(self, number: int) -> Fold:
        train, test, repeated = map(_unpacked, self.fold_bits[number - 1])
        return Fold(number, train, test, repeated, f"{self.key}/{number}")

    def whole(self) -> Fold:
        """The rows of the model that a run saves: no fold and no attack is left out."""
        none = np.empty(0, np.int64)
        return Fold(0, _unpacked(self.final_bits), none, none, f"{self.key}/whole")


def _unpacked(bits: NDArray[np.uint8]) -> Rows:
    return np.flatnonzero(np.unpackbits(bits).view(bool))


def split_dataset(
    dataset: Dataset,
    protocol: Protocol,
    *,
    level: str | None,
    seed: int,
    limits: Limits = Limits(),  # noqa: B008 - it is frozen
    published: bool = True,
    cache_dir: Path | None = None,
    select: Selector | None = None,
    select_key: Any = None,
) -> Split:
    """`select` picks rows before the split, and `select_key` names its settings."""
    level = checked_level(dataset, level)
    y, classes = dataset.labels.at(level)
    _check_classes(dataset.name, y)
    rules = {k: v for k, v in asdict(protocol).items() if role_of(f"eval.{k}") in Role.SCORES}
    chosen_by = select_key if select else None
    key = digest(
        dataset.fingerprint, dataset.group_by, level, rules, seed, limits, published, chosen_by
    )
    made = remember(
        cache_dir,
        ("split", key),
        lambda: assign_sides(Pool(dataset, y, classes, protocol, seed, limits, published, select)),
    )
    audit = SplitAudit(**json.loads(made.pop("audit").item()))
    bits = made.pop("folds"), made.pop("final")
    return Split(dataset, level, y, classes, *bits, Keys(**made), audit, key)


def checked_level(dataset: Dataset, level: str | None) -> str:
    levels = list(dataset.labels.names)
    if level is not None and level not in levels:
        raise UserError(
            f"{dataset.name} has no {level} level here; it has {', '.join(levels)}. "
            "`binary` needs a benign label, and `category` a hierarchy."
        )
    return level or levels[-1]


def _check_classes(name: str, y: NDArray[np.int32]) -> None:
    present = np.flatnonzero(np.bincount(y))
    if len(present) > MOST_CLASSES:
        raise UserError(
            f"The label of {name} has {len(present):,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Check that it is the right column."
        )
