"""Fits a model on each fold of a split, and predicts the fold's test rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from idsbench._runtime.errors import UserError
from idsbench._runtime.kernels import stopwatch
from idsbench._runtime.progress import stage
from idsbench.balancing.balancer import Balancer
from idsbench.config.job import Job
from idsbench.datasets.spec_file import portable
from idsbench.evaluation.explanations import explain
from idsbench.evaluation.explanations.explained_rows import explained_rows
from idsbench.evaluation.predictions import Predictions, predict_fold
from idsbench.evaluation.result import Effort, Result
from idsbench.features.training_set import Level, TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.persistence.saved_model import SavedModel
from idsbench.splits.split import Fold, Split


@dataclass
class Trainer:
    job: Job
    split: Split
    balancer: Balancer | None
    model: Classifier

    def run(self) -> tuple[Result, SavedModel]:
        # BLAS adds in an order that depends on its threads, and results must not.
        with threadpool_limits({"blas": 1, "openmp": self.job.threads}):
            parts, efforts = [], []
            for number, fold in enumerate(self.split.folds(), start=1):
                if self.job.protocol.explain and number == self.split.fold_count:
                    explained_rows(self.job.protocol, self.split, fold)  # fails before the fit
                fitted, data, effort = self._fit(fold)
                with stopwatch() as lap:
                    parts.append(predict_fold(fitted, data, self.split, fold))
                efforts.append(replace(effort, predict_seconds=lap.seconds))
            missing: list[str] = []
            explained, diagnostics = Diagnostics(), Diagnostics()
            if self.job.protocol.explain:
                with sparing_scores("The explanations are missing", missing):
                    explained = explain(self.job, fitted, data, self.split, fold, parts[-1])
            if self.split.fold_count > 1:
                fold = self.split.whole()
                fitted, data, _ = self._fit(fold)
            with sparing_scores("The model's own files and curves are missing", missing):
                diagnostics = fitted.diagnostics(data)
        diagnostics.metrics |= explained.metrics
        diagnostics.files |= explained.files
        notes = self.split.shortcut_notes(fold, self.job.cache_dir)
        ceiling = self.job.config["model"]["max_false_alarm_rate"]
        made = Predictions.pooled(parts)
        result = Result(self.split, made, efforts, diagnostics, notes, ceiling, missing)
        level, dataset = self.split.level, self.split.dataset
        settings = {k: v for k, v in self.job.config["dataset"].items() if not k.endswith("path")}
        if settings.get("spec"):
            settings["spec"] = portable(settings["spec"])
        classes = data.levels[level].classes
        return result, SavedModel(
            fitted, fold.features, classes, level, settings, dataset.synthetic
        )

    def _fit(self, fold: Fold) -> tuple[Classifier, TrainingSet, Effort]:
        balancer = self.balancer and replace(self.balancer, sizes={})
        data = training_set(self.split, fold, balancer, self.job.seed)
        with stage(f"Training {self.job.choices['model']}"), stopwatch() as lap:
            fitted = clone(self.model).train(data)
        before = np.bincount(data.y)
        # Of the sets that a model had balanced, the largest is the one that it ends on.
        after = balancer.sizes[max(balancer.sizes)] if balancer and balancer.sizes else before
        classes = data.levels[self.split.level].classes
        named = (dict(zip(classes, sizes.tolist(), strict=True)) for sizes in (before, after))
        return fitted, data, Effort(next(named), next(named), lap.seconds, 0.0)


@contextmanager
def sparing_scores(loss: str, missing: list[str]) -> Iterator[None]:
    """For work after a fit, whose failure must not cost the scores. It is noted in `missing`."""
    try:
        yield
    except Exception as error:
        cause = "" if isinstance(error, UserError) else f"{type(error).__name__}: "
        missing.append(f"{loss}: {cause}{' '.join(str(error).split())[:300].rstrip('.')}.")


def training_set(split: Split, fold: Fold, balancer: Balancer | None, seed: int) -> TrainingSet:
    labels = split.dataset.labels
    levels = {}
    for level in labels.names:
        y, classes = labels.at(level)
        y = y[fold.train_rows]
        present = np.bincount(y, minlength=len(classes)) > 0
        codes = (np.cumsum(present, dtype=np.int32) - 1)[y]
        levels[level] = Level(codes, tuple(np.array(classes, object)[present]))
    own = levels[split.level]
    return TrainingSet(
        fold.X,
        own.y,
        fold.features,
        benign=own.classes.index(labels.benign) if labels.benign in own.classes else None,
        levels=levels,
        level=split.level,
        balancer=balancer,
        seed=seed,
        key=fold.key,
        keys=split.keys.take(fold.train_rows),
    )
