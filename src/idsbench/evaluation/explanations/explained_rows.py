"""The test rows to explain, as the model sees them and as a person reads them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.protocol import Protocol
from idsbench.datasets.dataset import Column
from idsbench.evaluation.predictions import Predictions
from idsbench.features.encoding import Feature
from idsbench.features.fold_inputs import encoded_blocks
from idsbench.splits import stratify
from idsbench.splits.split import Fold, Split
from idsbench.splits.stratify import Rows


@dataclass(frozen=True)
class Sample:
    rows: Rows
    """The `row` of each in predictions.parquet. Misclassified rows come first."""
    true: list[str]
    predicted: list[str]
    features: list[str]
    X: NDArray[np.float32]
    values: list[list[str]]
    """`X` as it stood in the file."""

    @classmethod
    def draw(
        cls,
        split: Split,
        features: Sequence[Feature],
        made: Predictions,
        among: NDArray[np.bool_],
        count: int,
        rng: np.random.Generator,
    ) -> "Sample":
        wrong = made.truth != made.predicted
        misses, hits = np.flatnonzero(among & wrong), np.flatnonzero(among & ~wrong)
        # Half are misses, and either kind makes up for a lack of the other.
        missed = min(len(misses), max((count + 1) // 2, count - len(hits)))
        chosen = np.concatenate(
            [
                rows[in_turns(made.truth[rows], share, rng)]
                for rows, share in ((misses, missed), (hits, count - missed))
                if len(rows) and share
            ]
        )
        # A dataset serves rows only in ascending order.
        ascending, places = np.unique(made.rows[chosen], return_inverse=True)
        raw = split.dataset.matrix(split.audit.features, ascending)[places]
        return cls(
            made.rows[chosen],
            [split.classes[code] for code in made.truth[chosen]],
            [made.classes[code] for code in made.predicted[chosen]],
            split.audit.features,
            np.concatenate(list(encoded_blocks(split, features, ascending)))[places],
            [list(map(_readable, row, split.columns)) for row in raw],
        )


def explained_rows(protocol: Protocol, split: Split, fold: Fold) -> NDArray[np.bool_]:
    """Which of the fold's test rows are of `explain_classes`."""
    truth = split.y[fold.test_rows]
    tested = {split.classes[code]: code for code in np.flatnonzero(np.bincount(truth))}
    wanted = list(map(str, protocol.explain_classes)) or list(tested)
    if unknown := [name for name in wanted if name not in tested]:
        rows = "last fold's test rows" if split.fold_count > 1 else "test rows"
        raise UserError(
            f"eval.explain_classes names {unknown[0]!r}. The {rows} have: {', '.join(tested)}."
        )
    return np.isin(truth, [tested[name] for name in wanted])


def in_turns(y: NDArray[np.int32], count: int, rng: np.random.Generator) -> Rows:
    """At most `count` random rows, one of each class in turn, so that any head is varied."""
    turn = np.empty(len(y), np.int64)
    for rows in stratify.rows_by_class(y):
        turn[rows] = rng.permutation(len(rows))
    return np.argsort(turn, kind="stable")[:count]


def _readable(value: np.float32, column: Column) -> str:
    if np.isnan(value):
        return "missing"
    if column.categories is not None:
        return column.categories[int(value)]
    return np.format_float_positional(value, trim="-")
