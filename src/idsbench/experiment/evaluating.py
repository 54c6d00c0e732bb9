"""A job from its files to its result, with no store and no printing."""

from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from idsbench._runtime.cloning import clone
from idsbench._runtime.errors import UserError
from idsbench._runtime.kernels import stopwatch
from idsbench._runtime.progress import stage
from idsbench.balancing.balancer import Balancer
from idsbench.config.job import Job
from idsbench.datasets.dataset import Dataset
from idsbench.evaluation.explanations import explain
from idsbench.evaluation.explanations.explained_rows import explained_rows
from idsbench.evaluation.predictions import Predictions, answer_names, predict_fold
from idsbench.evaluation.result import Fit, Result, sparing_scores
from idsbench.experiment.building import build
from idsbench.experiment.feature_choice import with_chosen_features
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.features.fold_inputs import training_set
from idsbench.features.giveaways import with_giveaways
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.splits.split import Fold, Split


@dataclass(frozen=True)
class _Trained:
    model: Classifier
    data: TrainingSet
    fold: Fold
    fit: Fit


def evaluate(job: Job, dataset: Dataset | None = None) -> Result:
    balancer, model = build(job)
    split = split_rows(job, read_dataset(job) if dataset is None else dataset, balancer)
    if job.protocol.explain:
        explained_rows(job.protocol, split, split.fold(split.fold_count))  # fails before any fit
    fits, parts, missing = list[Fit](), list[Predictions](), list[str]()
    last, explained, diagnostics = None, Diagnostics(), Diagnostics()
    # BLAS adds in an order that depends on its threads, and results must not.
    with threadpool_limits({"blas": 1, "openmp": job.threads}):
        for fold in (_as_learnt_by(model, split, fold) for fold in split.folds()):
            if last and fold.same_rows(last.fold):
                parts.append(parts[-1].again(fold.number))
                continue
            last = _train(job, model, balancer, split, fold)
            fits.append(last.fit)
            parts.append(predict_fold(last.model, last.data, split, fold))
        assert last is not None
        split = with_giveaways(split, last.fold, last.data, job.cache_dir)
        if job.protocol.explain:
            with sparing_scores("The explanations are missing", missing):
                seen = split.with_features(last.data.features)
                explained = explain(job, last.model, last.data, seen, parts[-1])
        whole = _as_learnt_by(model, split, split.whole())
        if not np.array_equal(whole.train_rows, last.fold.train_rows):
            last = _train(job, model, balancer, split, whole)
        with sparing_scores("The model's own files and curves are missing", missing):
            diagnostics = last.model.diagnostics(last.data)
    diagnostics.metrics |= explained.metrics
    diagnostics.files |= explained.files
    split = split.with_features(last.data.features)
    trained = last.model, last.data.features, answer_names(last.model, last.data, split)
    return Result(job, split, Predictions.pooled(parts), fits, trained, diagnostics, missing)


def _as_learnt_by(model: Classifier, split: Split, fold: Fold) -> Fold:
    """A detector gets benign rows alone, for its encoding too."""
    if model.uses_attacks:
        return fold
    benign = fold.train_rows[split.y[fold.train_rows] == split.benign]
    if not len(benign):
        raise UserError("This model learns from benign rows, and has none. Set dataset.benign.")
    return replace(fold, train_rows=benign, key=f"{fold.key}/benign")


def _train(
    job: Job, model: Classifier, balancer: Balancer | None, split: Split, fold: Fold
) -> _Trained:
    balanced_sizes = {}

    def balance(side: TrainingSet) -> Balanced:
        assert balancer is not None
        rows = balancer(side)
        balanced_sizes[len(side.y)] = np.bincount(rows.y, minlength=side.n_classes)
        return rows

    data = training_set(split, fold, balance if balancer else None, job.seed)
    if data.n_classes < 2 and model.needs_attacks:
        raise UserError(
            f"The training rows hold only the class {data.levels[split.level].classes[0]!r} at the "
            f"{split.level} level, so model={job.choices['model']} has nothing to learn."
        )
    with stage(f"Training {job.choices['model']}"), stopwatch() as lap:
        data = with_chosen_features(job, data)
        fitted = clone(model).train(data)
    # Of the sets that a model had balanced, the largest is the one that it ends on.
    after = balanced_sizes[max(balanced_sizes)] if balanced_sizes else np.bincount(data.y)
    return _Trained(fitted, data, fold, Fit.of(data, after, lap.seconds))
