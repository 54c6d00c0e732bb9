"""A split handed out, for a model that is trained elsewhere and scored here."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.job import Job
from idsbench.config.roles import Role, role_of
from idsbench.evaluation.predictions import Predictions
from idsbench.evaluation.result import Fit, Result
from idsbench.experiment.building import build_balancer
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.experiment.tracked_job import track
from idsbench.features.fold_inputs import encoded_blocks, training_set
from idsbench.features.giveaways import with_giveaways
from idsbench.interface.finished_run import FinishedRun
from idsbench.splits.split import Split
from idsbench.tracking.store import open_store


@dataclass(frozen=True, repr=False, eq=False)
class OpenSplit:
    """Encoded rows, indexed as `idsbench.load` is. The test labels stay behind `score`.

    Attributes
    ----------
    X_train, X_test
        Finite float32 numbers, unscaled. A category is its position in `categories`.
    y_train
        Class names.
    sample_weight
        Per training row, where `balancing` gives weights.
    classes
        Those of `y_train`, sorted.
    categories
        For each text column, training's values. Any other value has the next code.
    """

    X_train: pd.DataFrame
    y_train: pd.Series
    X_test: pd.DataFrame
    sample_weight: NDArray[np.float64] | None
    classes: tuple[str, ...]
    categories: dict[str, tuple[str, ...]]
    _job: Job
    _split: Split
    _fit: Fit

    @classmethod
    def of(cls, job: Job) -> "OpenSplit":
        for key in job.overrides:
            if key.startswith("model.") or role_of(key) is Role.EXTRAS:
                raise UserError(f"{key} has no effect here, since the model is yours.")
        balancer = build_balancer(job)
        split = split_rows(job, read_dataset(job), balancer)
        if split.fold_count > 1:
            raise UserError(f"eval={job.choices['eval']} has several folds. Use idsbench.run.")
        fold = split.fold(1)
        data = training_set(split, fold, balancer, job.seed)
        rows, classes, names = (
            data.balanced(),
            data.levels[split.level].classes,
            split.audit.features,
        )
        index = pd.Index(fold.train_rows[rows.source], name="row")
        test = np.concatenate(list(encoded_blocks(split, data.features, fold.test_rows)))
        return cls(
            pd.DataFrame(rows.X, index, names, copy=False),
            pd.Series(np.array(classes, object)[rows.y], index, name="label"),
            pd.DataFrame(test, pd.Index(fold.test_rows, name="row"), names, copy=False),
            rows.weight,
            classes,
            {f.name: f.categories for f in data.features if f.categories is not None},
            job,
            with_giveaways(split, fold, data, job.cache_dir),
            Fit.of(data, np.bincount(rows.y), math.nan),
        )

    def score(self, predictions: Any, name: str) -> FinishedRun:
        """Log a run of `name`, marked as trained outside.

        `predictions` has a class name for each row of `X_test`, or its probabilities: a frame
        with the classes as columns, or an array in the order of `classes`.
        """
        job, split = self._job, self._split
        job = replace(
            job,
            config=job.config | {"model": {"_target_": None, "name": str(name)}},
            choices=job.choices | {"model": str(name)},
            objects={group: own for group, own in job.objects.items() if group != "model"},
        )
        made = Predictions.of(split, split.fold(1), *self._answers(self._in_order(predictions)))
        result = Result(job, split, made, [self._fit])
        store = open_store(job.output_dir, create=True)
        return FinishedRun.of(track(store, job, split.dataset, lambda: result))

    def __repr__(self) -> str:
        return (
            f"{self._split.dataset.name}, {self._split.audit.description}: {len(self.X_train):,} "
            f"training rows, {len(self.X_test):,} test rows, {self.X_test.shape[1]} features, "
            f"{len(self.classes)} classes"
        )

    def _in_order(self, predictions: Any) -> pd.DataFrame:
        is_pandas = isinstance(predictions, pd.Series | pd.DataFrame)
        values = predictions if is_pandas else np.asarray(predictions)
        if values.ndim not in (1, 2) or len(values) != len(self.X_test):
            raise UserError(
                f"The predictions have the shape {values.shape}, and there are "
                f"{len(self.X_test):,} test rows."
            )
        frame, rows = pd.DataFrame(values), self.X_test.index
        if frame.index.sort_values().equals(rows):
            return frame.loc[rows]
        if frame.index.name == rows.name or not frame.index.is_monotonic_increasing:
            raise UserError("The predictions' index is neither that of X_test nor in order.")
        return frame

    def _answers(self, frame: pd.DataFrame) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        classes = self._split.classes
        if frame.shape[1] == 1:
            unknown = np.full((len(frame), len(classes)), np.nan, np.float32)
            return self._codes(frame.iloc[:, 0]), unknown
        if isinstance(frame.columns, pd.RangeIndex) and frame.shape[1] == len(self.classes):
            frame = frame.set_axis(self.classes, axis=1)
        columns, values = self._codes(frame.columns), frame.to_numpy(np.float32)
        sums_to_one = np.allclose(values.sum(axis=1), 1, atol=0.02) and values.min() >= 0
        if not sums_to_one or len(set(columns)) < len(columns):
            raise UserError(
                "Probabilities need one column for each class, and add up to 1 in every row. "
                "Put logits through a softmax."
            )
        probabilities = np.zeros((len(frame), len(classes)), np.float32)
        probabilities[:, columns] = values
        return probabilities.argmax(axis=1).astype(np.int32), probabilities

    def _codes(self, names: Any) -> NDArray[np.int32]:
        texts = pd.Index(names).astype(str)
        codes = pd.Index(self._split.classes).get_indexer(texts)
        if codes.min() < 0:
            raise UserError(
                f"{texts[codes.argmin()]!r} is no class. They are: {', '.join(self.classes)}."
            )
        return codes.astype(np.int32)
