"""Attacks that training never saw: `sentinel` against its peers, at a budget of 1% false alarms."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from pyod.models.knn import KNN
from suite import enlarge, job_of, load
from threadpoolctl import threadpool_limits
from timing import SUITE

from idsbench.config.job import Job
from idsbench.experiment.evaluating import evaluate
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models import ExternalDetector, RandomForestClassifier, SentinelClassifier

WIDE_SUITE = (*SUITE, "ton_iot", "nf_unsw_nb15", "nf_ton_iot")
MOST_TRAINING_ROWS = 40_000
SHARED = ("balancing=none", "model.false_alarm_budget=0.01", "threads=1")
METHODS = {
    "sentinel": ["model=sentinel"],
    "random_forest": ["model=random_forest"],
    "lightgbm": ["model=lightgbm"],
    "pyod_knn": ["model=majority", "model._target_=pyod.models.knn.KNN"],
    "pyod_ecod": ["model=majority", "model._target_=pyod.models.ecod.ECOD"],
    "pyod_iforest": ["model=majority", "model._target_=pyod.models.iforest.IForest"],
    "knn_distance": ["model=knn_distance"],
    "autoencoder": ["model=autoencoder"],
    "isolation_forest": ["model=isolation_forest"],
    "forest_no_budget": ["model=random_forest", "model.false_alarm_budget=null"],
}


def cell(folder: Path, name: str, job: Callable[[], Job]) -> dict[str, float]:
    """A job's metrics, kept so that a benchmark which was stopped can go on."""
    if not (path := folder / f"{name}.json").exists():
        path.write_text(json.dumps(evaluate(job()).metrics))
    return json.loads(path.read_text())


@cache
def train_share(folder: Path, dataset: str) -> float:
    job = job_of(str(folder), f"dataset={dataset}", "dataset.level=category")
    rows = len(split_rows(job, read_dataset(job), None).fold(1).train_rows)
    return min(1.0, MOST_TRAINING_ROWS / rows)


def scores(folder: Path, method: str, dataset: str, task: str, seed: int) -> dict[str, float]:
    def job() -> Job:
        own = ["dataset.level=binary"]
        if task != "binary":
            share = train_share(folder, dataset)
            own = ["dataset.level=category", f"eval={task}", f"eval.train_share={share}"]
        return job_of(
            str(folder), f"dataset={dataset}", f"seed={seed}", *own, *SHARED, *METHODS[method]
        )

    return cell(folder, f"{task} {method} {dataset} {seed}", job)


def table(
    options: argparse.Namespace, task: str, metric: str, methods: list[str], datasets: list[str]
) -> None:
    print(f"\n{metric} (false_alarm_rate), {task}, mean of {options.seeds} seeds")
    print(" " * 18 + "".join(f"{name:>17}" for name in (*datasets, "mean")))
    for method in filter(methods.__contains__, options.methods):
        runs = [
            [scores(options.keep, method, name, task, seed) for seed in range(options.seeds)]
            for name in datasets
        ]
        values = np.array([[(r[metric], r["false_alarm_rate"]) for r in own] for own in runs])
        means = values.mean(axis=1)
        cells = "".join(f"{f'{a:.3f} ({b:.4f})':>17}" for a, b in (*means, means.mean(axis=0)))
        print(f"{method:18}{cells}  by seed {values[..., 0].mean(axis=0).round(3)}", flush=True)


def cpu_seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def training_set(name: str, rows: int | None = None) -> tuple[TrainingSet, np.ndarray]:
    data = enlarge(load(name), rows) if rows else load(name)
    features = tuple(Feature("", () if flag else None) for flag in data.categorical)
    return TrainingSet(data.X, data.y, features, benign=data.benign), data.X_test


def speed(sizes: list[int]) -> None:
    sentinel, forest = (
        kind(random_state=0, n_jobs=1) for kind in (SentinelClassifier, RandomForestClassifier)
    )
    knn = ExternalDetector(KNN(), random_state=0)
    small, rows = training_set(SUITE[0], 2000)
    sentinel.train(small).predict(rows)  # loads the kernels
    print("\nCPU seconds on one thread: fits of sentinel and the forest; scoring by it and by KNN")
    for name in SUITE:
        data, rows = training_set(name)
        fits = [cpu_seconds(partial(model.train, data)) for model in (sentinel, forest)]
        knn.train(data)
        scored = [cpu_seconds(partial(model.predict, rows)) for model in (sentinel, knn)]
        pairs = (f"{a:8.2f}{b:8.2f}{max(a / b, b / a):6.1f}x" for a, b in (fits, scored))
        print(f"{name:18}", *pairs, flush=True)
    for size in sizes:
        seconds = cpu_seconds(partial(sentinel.train, training_set(SUITE[0], size)[0]))
        print(f"sentinel on {size:>9,} rows{seconds:8.1f}", flush=True)


def main() -> None:
    parts = ["unseen", "known", "test_plus", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--datasets", nargs="+", default=list(WIDE_SUITE))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sizes", nargs="*", type=int, default=[125_000, 500_000, 2_000_000])
    parser.add_argument("--keep", type=Path, help="a folder for finished jobs' scores, to reuse")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        options.keep = options.keep or Path(scratch)
        options.keep.mkdir(parents=True, exist_ok=True)
        if "unseen" in options.parts:
            budgeted = list(METHODS)[:-1]
            table(options, "unseen", "unseen_detection_macro", budgeted, options.datasets)
        if "known" in options.parts:
            forests = ["sentinel", "random_forest", "forest_no_budget"]
            table(options, "auto", "f1_macro", forests, options.datasets)
        if "test_plus" in options.parts:
            table(options, "binary", "accuracy", list(METHODS), ["nsl_kdd"])
        if "speed" in options.parts:
            speed(options.sizes)


if __name__ == "__main__":
    main()
