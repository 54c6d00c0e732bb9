"""The one prediction vector that every metric comes from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench._runtime.kernels import stopwatch
from idsbench._runtime.progress import stage
from idsbench.features.fold_inputs import encoded_blocks
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier
from idsbench.splits.split import Fold, Split


@dataclass(frozen=True)
class Predictions:
    """Per test row. Codes index the split's classes."""

    rows: NDArray[np.int64]
    fold: NDArray[np.int16]
    truth: NDArray[np.int32]
    predicted: NDArray[np.int32]
    probabilities: NDArray[np.float32]
    unseen: NDArray[np.bool_]
    """Whether the row's attack type has no training row."""
    repeated: NDArray[np.bool_]
    """Whether training has the same row."""
    levels: dict[str, NDArray[np.int32]] = field(default_factory=dict)
    """A hierarchical model's answer at every level, as codes of `Labels.at`."""
    seconds: float = math.nan

    @classmethod
    def of(
        cls,
        split: Split,
        fold: Fold,
        predicted: NDArray[np.int32],
        probabilities: NDArray[np.float32],
    ) -> "Predictions":
        rows, labels = fold.test_rows, split.dataset.labels
        types = labels.at(list(labels.names)[-1])[0]
        seen = np.bincount(types[fold.train_rows], minlength=types.max() + 1) > 0
        number, repeated = (
            np.full(len(rows), fold.number, np.int16),
            np.isin(rows, fold.repeated_rows),
        )
        return cls(
            rows, number, split.y[rows], predicted, probabilities, ~seen[types[rows]], repeated
        )

    @classmethod
    def pooled(cls, parts: Sequence["Predictions"]) -> "Predictions":
        if len(parts) == 1:
            return parts[0]
        arrays = [f.name for f in fields(cls) if f.name not in ("levels", "seconds")]
        return cls(
            **{name: np.concatenate([getattr(part, name) for part in parts]) for name in arrays},
            levels={k: np.concatenate([p.levels[k] for p in parts]) for k in parts[0].levels},
            seconds=sum(part.seconds for part in parts),
        )

    def table(self, split: Split) -> pa.Table:
        columns = {
            "row": self.rows,
            "fold": self.fold,
            "true": _named(self.truth, split.classes),
            "predicted": _named(self.predicted, split.classes),
            "unseen_type": self.unseen,
            "in_training": self.repeated,
        }
        for level, codes in self.levels.items():
            truth, classes = split.dataset.labels.at(level)
            columns[f"true_{level}"] = _named(truth[self.rows], classes)
            columns[f"predicted_{level}"] = _named(codes, classes)
        for code, name in enumerate(split.classes):
            columns[f"p({name})"] = self.probabilities[:, code]
        return pa.table(columns)


def predict_fold(model: Classifier, data: TrainingSet, split: Split, fold: Fold) -> Predictions:
    labels = split.dataset.labels
    rows = fold.test_rows
    # A model knows only the classes that it was trained on, under codes of its own.
    known = {k: _positions(at.classes, labels.codes(k)[1]) for k, at in data.levels.items()}
    predicted = np.empty(len(rows), np.int32)
    probabilities = np.zeros((len(rows), len(split.classes)), np.float32, order="F")
    predict_heads = getattr(model, "predict_proba_levels", None)
    levels = {level: np.empty(len(rows), np.int32) for level in known if predict_heads}
    done = 0
    with stage("Predicting", len(rows)) as advance, stopwatch() as lap:
        for block in encoded_blocks(split, data.features, rows):
            into = slice(done, done + len(block))
            if predict_heads:
                heads = predict_heads(block)
                for level, head in heads.items():
                    levels[level][into] = known[level][head.argmax(axis=1)]
                codes, scores = heads[split.level].argmax(axis=1), heads[split.level]
            else:
                codes, scores = model.predict_with_proba(block)
            predicted[into] = known[split.level][codes]
            probabilities[into, known[split.level]] = scores
            done += len(block)
            advance(len(block))
    made = Predictions.of(split, fold, predicted, probabilities)
    return replace(made, levels=levels, seconds=lap.seconds)


def _positions(names: Iterable[str], among: Sequence[str]) -> NDArray[np.int32]:
    return np.array([among.index(name) for name in names], np.int32)


def _named(codes: NDArray[np.int32], classes: Sequence[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes, list(classes))
