"""The one prediction vector that every metric comes from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from idsbench._runtime.kernels import stopwatch
from idsbench._runtime.progress import stage
from idsbench.datasets.labels import ATTACK
from idsbench.evaluation.metrics import Confusion
from idsbench.features.fold_inputs import encoded_blocks
from idsbench.features.training_set import TrainingSet
from idsbench.models.attack_score import UNKNOWN_ATTACK
from idsbench.models.base import Classifier
from idsbench.splits.split import Fold, Split


@dataclass(frozen=True)
class Predictions:
    """Per test row. Codes index `classes`: the split's, and then any further answer."""

    classes: tuple[str, ...]
    benign: str | None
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
        classes: tuple[str, ...] = (),
    ) -> "Predictions":
        rows, labels = fold.test_rows, split.dataset.labels
        types = labels.at(list(labels.names)[-1])[0]
        seen = np.bincount(types[fold.train_rows], minlength=types.max() + 1) > 0
        return cls(
            classes or split.classes,
            labels.benign,
            rows,
            np.full(len(rows), fold.number, np.int16),
            split.y[rows],
            predicted,
            probabilities,
            ~seen[types[rows]],
            np.isin(rows, fold.repeated_rows),
        )

    @classmethod
    def pooled(cls, parts: Sequence["Predictions"]) -> "Predictions":
        if len(parts) == 1:
            return parts[0]
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts])
            for name, value in vars(parts[0]).items()
            if isinstance(value, np.ndarray)
        }
        return replace(
            parts[0],
            **arrays,
            levels={k: np.concatenate([p.levels[k] for p in parts]) for k in parts[0].levels},
            seconds=sum(part.seconds for part in parts),
        )

    def again(self, fold: int) -> "Predictions":
        """For another fold with the same rows, at no cost."""
        return replace(self, fold=np.full_like(self.fold, fold), seconds=0.0)

    def confusion(self, rows: Any = slice(None)) -> Confusion:
        return Confusion.of(self.truth[rows], self.predicted[rows], self.classes, self.benign)

    def of_left_out(self, split: Split) -> NDArray[np.bool_]:
        """The rows of the class that their fold left out of training."""
        return self.truth == _positions(split.audit.left_out, split.classes)[self.fold - 1]

    def table(self, split: Split) -> pa.Table:
        columns = {
            "row": self.rows,
            "fold": self.fold,
            "true": _named(self.truth, self.classes),
            "predicted": _named(self.predicted, self.classes),
            "unseen_type": self.unseen,
            "in_training": self.repeated,
        }
        for level, codes in self.levels.items():
            truth, classes = split.dataset.labels.at(level)
            columns[f"true_{level}"] = _named(truth[self.rows], classes)
            columns[f"predicted_{level}"] = _named(codes, classes)
        for code, name in enumerate(self.classes):
            columns[f"p({name})"] = self.probabilities[:, code]
        return pa.table(columns)


def answer_names(model: Classifier, data: TrainingSet, split: Split) -> tuple[str, ...]:
    """The name of each of the model's codes. An attack that it cannot name is, in binary, right."""
    known = data.levels[split.level].classes
    if len(model.classes_) == len(known):
        return known
    others = (name for name in (*split.classes, ATTACK) if name != split.dataset.labels.benign)
    return (*known, next(others) if split.level == "binary" else UNKNOWN_ATTACK)


def predict_fold(model: Classifier, data: TrainingSet, split: Split, fold: Fold) -> Predictions:
    labels = split.dataset.labels
    rows = fold.test_rows
    # A model knows only the classes that it was trained on, under codes of its own.
    known = {k: _positions(at.classes, labels.codes(k)[1]) for k, at in data.levels.items()}
    answers = answer_names(model, data, split)
    classes = tuple(dict.fromkeys([*split.classes, *answers]))
    known[split.level] = _positions(answers, classes)
    predicted = np.empty(len(rows), np.int32)
    probabilities = np.zeros((len(rows), len(classes)), np.float32, order="F")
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
                codes, scores = model.choose(heads[split.level]), heads[split.level]
                levels[split.level][into] = known[split.level][codes]
            else:
                codes, scores = model.predict_with_proba(block)
            predicted[into] = known[split.level][codes]
            for code, column in zip(known[split.level], scores.T, strict=True):
                probabilities[into, code] += column
            done += len(block)
            advance(len(block))
    made = Predictions.of(split, fold, predicted, probabilities, classes)
    return replace(made, levels=levels, seconds=lap.seconds)


def _positions(names: Iterable[str], among: Sequence[str]) -> NDArray[np.int32]:
    return np.array([among.index(name) for name in names], np.int32)


def _named(codes: NDArray[np.int32], classes: Sequence[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes, list(classes))
