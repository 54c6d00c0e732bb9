"""A job from its files to its result, with no store and no printing."""

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from idsbench._runtime.kernels import stopwatch
from idsbench._runtime.progress import stage
from idsbench.balancing.balancer import Balancer
from idsbench.config.job import Job
from idsbench.datasets.dataset import Dataset
from idsbench.evaluation.explanations import explain
from idsbench.evaluation.explanations.explained_rows import explained_rows
from idsbench.evaluation.predictions import Predictions, predict_fold
from idsbench.evaluation.result import Fit, Result, sparing_scores
from idsbench.experiment.building import build
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.features.fold_inputs import training_set
from idsbench.features.giveaways import with_giveaways
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.splits.split import Fold, Split


def evaluate(job: Job, dataset: Dataset | None = None) -> Result:
    balancer, model = build(job)
    split = split_rows(job, read_dataset(job) if dataset is None else dataset, balancer)
    if job.protocol.explain:
        explained_rows(job.protocol, split, split.fold(split.fold_count))  # fails before any fit
    fits, parts, missing, diagnostics = [], [], list[str](), Diagnostics()
    # BLAS adds in an order that depends on its threads, and results must not.
    with threadpool_limits({"blas": 1, "openmp": job.threads}):
        for fold in split.folds():
            fitted, data, fit = _train(job, model, balancer, split, fold)
            fits.append(fit)
            parts.append(predict_fold(fitted, data, split, fold))
        split = with_giveaways(split, fold, data, job.cache_dir)
        explained = Diagnostics()
        if job.protocol.explain:
            with sparing_scores("The explanations are missing", missing):
                explained = explain(job, fitted, data, split, parts[-1])
        if split.fold_count > 1:
            fitted, data, _ = _train(job, model, balancer, split, split.whole())
        with sparing_scores("The model's own files and curves are missing", missing):
            diagnostics = fitted.diagnostics(data)
    diagnostics.metrics |= explained.metrics
    diagnostics.files |= explained.files
    trained = fitted, data.features, data.levels[split.level].classes
    return Result(job, split, Predictions.pooled(parts), fits, trained, diagnostics, missing)


def _train(
    job: Job, model: Classifier, balancer: Balancer | None, split: Split, fold: Fold
) -> tuple[Classifier, TrainingSet, Fit]:
    balanced_sizes = {}

    def balance(side: TrainingSet) -> Balanced:
        assert balancer is not None
        rows = balancer(side)
        balanced_sizes[len(side.y)] = np.bincount(rows.y, minlength=side.n_classes)
        return rows

    data = training_set(split, fold, balance if balancer else None, job.seed)
    with stage(f"Training {job.choices['model']}"), stopwatch() as lap:
        fitted = clone(model).train(data)
    # Of the sets that a model had balanced, the largest is the one that it ends on.
    after = balanced_sizes[max(balanced_sizes)] if balanced_sizes else np.bincount(data.y)
    return fitted, data, Fit.of(data, after, lap.seconds)
