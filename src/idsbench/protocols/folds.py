"""A dataset split by a protocol, served as encoded folds."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset
from idsbench.errors import UserError
from idsbench.memo import Arrays, digest, remember
from idsbench.protocols import shortcuts
from idsbench.protocols.audit import SplitAudit
from idsbench.protocols.encoding import Encoder, Feature, encoded_rows
from idsbench.protocols.pool import Selector
from idsbench.protocols.splitting import TRAIN, UNUSED, assign_sides, fold_rows
from idsbench.protocols.stratify import Rows
from idsbench.settings.protocol import Protocol

MOST_CLASSES = 200


@dataclass(frozen=True)
class Fold:
    train_rows: Rows
    test_rows: Rows
    X: NDArray[np.float32]
    """The training rows. Test rows are only ever streamed."""
    features: tuple[Feature, ...]
    key: str


@dataclass(frozen=True)
class Split:
    dataset: Dataset
    level: str
    y: NDArray[np.int32]
    """Every row's position in `classes`."""
    classes: tuple[str, ...]
    sides: NDArray[np.int8]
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
        return int(self.sides.max())

    def folds(self) -> Iterator[Fold]:
        for number, (train, test) in enumerate(fold_rows(self.sides)):
            yield self._fold(train, test, str(number))

    def whole(self) -> Fold:
        """Every row in use as training rows, for the model that cross-validation saves."""
        return self._fold(np.flatnonzero(self.sides != UNUSED), np.empty(0, np.int64), "whole")

    def test_blocks(self, fold: Fold, rows: Rows | None = None) -> Iterator[NDArray[np.float32]]:
        encoder = Encoder(fold.features, self.columns)
        chosen = fold.test_rows if rows is None else rows
        return map(encoder.encode_in_place, self.dataset.select(self.audit.features, chosen))

    def shortcut_notes(self, fold: Fold, cache_dir: Path | None) -> list[str]:
        y = self.y[fold.train_rows]
        targets = {"the class": y}
        if self.benign is not None and len(self.classes) > 2:
            targets["benign against attack"] = (y == self.benign).astype(np.int32)
        scores = remember(
            cache_dir,
            ("shortcuts", fold.key),
            lambda: {k: shortcuts.single_feature_scores(fold.X, v) for k, v in targets.items()},
        )
        notes = []
        for target, by_feature in scores.items():
            found = [
                f"{fold.features[index].name} ({by_feature[index]:.3f})"
                for index in np.argsort(-by_feature, kind="stable")
                if by_feature[index] >= shortcuts.ALMOST_DECIDES
            ]
            if found:
                notes.append(
                    f"One feature alone almost decides {target} (balanced accuracy): "
                    f"{', '.join(found)}."
                )
        return notes

    def _fold(self, train: Rows, test: Rows, name: str) -> Fold:
        X, features = encoded_rows(self.dataset, self.columns, train)
        return Fold(train, test, X, features, f"{self.key}/{name}")


def split_dataset(
    dataset: Dataset,
    protocol: Protocol,
    *,
    level: str | None,
    seed: int,
    cache_dir: Path | None = None,
    select: Selector | None = None,
    select_key: Any = None,
) -> Split:
    """`select` picks rows before the split, and `select_key` names its settings."""
    level = checked_level(dataset, level)
    y, classes = dataset.labels.at(level)
    _check_classes(dataset.name, level, y, classes)
    rules = {
        k: v for k, v in asdict(protocol).items() if not k.startswith(("explain", "test_path"))
    }
    key = digest(dataset.fingerprint, level, rules, seed, select_key if select else None)

    def compute() -> Arrays:
        sides, audit = assign_sides(dataset, y, protocol, seed, select)
        _note_lopsided_classes(audit, y, classes, sides)
        return {"sides": sides, "audit": np.array(json.dumps(asdict(audit)))}

    made = remember(cache_dir, ("split", key), compute)
    audit = SplitAudit(**json.loads(made["audit"].item()))
    return Split(dataset, level, y, classes, made["sides"], audit, key)


def checked_level(dataset: Dataset, level: str | None) -> str:
    levels = list(dataset.labels.names)
    if level is not None and level not in levels:
        raise UserError(
            f"{dataset.name} has no {level} level here; it has {', '.join(levels)}. "
            "`binary` needs a benign label, and `category` a hierarchy."
        )
    return level or levels[-1]


def _check_classes(name: str, level: str, y: NDArray[np.int32], classes: tuple[str, ...]) -> None:
    present = np.flatnonzero(np.bincount(y))
    if len(present) < 2:
        only = f"only the class {classes[present[0]]!r}" if len(present) else "no rows"
        raise UserError(f"{name} holds {only} at the {level} level, so there is nothing to learn.")
    if len(present) > MOST_CLASSES:
        raise UserError(
            f"The label of {name} has {len(present):,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Check that it is the right column."
        )


def _note_lopsided_classes(
    audit: SplitAudit, y: NDArray[np.int32], classes: tuple[str, ...], sides: NDArray[np.int8]
) -> None:
    tested = np.bincount(y[sides > TRAIN], minlength=len(classes)) > 0
    trained = np.bincount(y[next(fold_rows(sides))[0]], minlength=len(classes)) > 0
    if trained.sum() < 2:
        raise UserError("The training side holds a single class, so there is nothing to learn.")
    for which, sentence in (
        (trained & ~tested, "Too small to split or absent from the test rows, so not scored"),
        (tested & ~trained, "Never seen in training, so always missed"),
    ):
        if which.any():
            audit.notes.append(f"{sentence}: {', '.join(np.array(classes, object)[which])}.")
