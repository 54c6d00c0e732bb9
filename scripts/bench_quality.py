"""Macro-F1 on the suite: `blend` against its peers, and TreeHive under each balancing."""

import argparse
import itertools
import tempfile

import numpy as np
from suite import job_of
from timing import SUITE

from idsbench.config.job import Job
from idsbench.experiment.evaluating import evaluate


def plugged_in(target: str) -> list[str]:
    return ["balancing=none", "model=majority", f"model._target_={target}", "+model.scale=false"]


CONTESTS = {
    "blend": {
        "blend": ["model=blend"],
        "scikit-learn forest": plugged_in("sklearn.ensemble.RandomForestClassifier"),
        "XGBoost": plugged_in("xgboost.XGBClassifier"),
        "LightGBM": ["model=lightgbm", "balancing=none"],
        "LightGBM, class weights": ["model=lightgbm", "balancing=class_weight"],
    },
    "balancing": {
        f"TreeHive, {name}": [f"balancing={name}"]
        for name in ("coverage", "none", "smote", "informative")
    },
}


def scores(job: Job) -> tuple[float, float]:
    """Macro-F1 and false-alarm rate, by the steps of `idsbench run` but without a store."""
    metrics = evaluate(job).metrics
    return metrics["f1_macro"], metrics["false_alarm_rate"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contests", nargs="+", choices=CONTESTS, default=list(CONTESTS))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--eval", default="auto", help="use `validation` to choose settings")
    options = parser.parse_args()
    print(f"Macro-F1 (false-alarm rate), mean of {options.seeds} seeds, eval={options.eval}")
    print(" " * 26 + "".join(f"{name:>18}" for name in (*SUITE, "mean")))
    with tempfile.TemporaryDirectory() as scratch:
        for contest in options.contests:
            for name, own in CONTESTS[contest].items():
                jobs = itertools.product(SUITE, range(options.seeds))
                fixed = scratch, f"eval={options.eval}", *own
                found = [scores(job_of(*fixed, f"dataset={d}", f"seed={s}")) for d, s in jobs]
                means = np.reshape(found, (len(SUITE), -1, 2)).mean(axis=1)
                cells = [f"{f1:.4f} ({alarms:.4f})" for f1, alarms in (*means, means.mean(axis=0))]
                print(f"{name:26}" + "".join(f"{cell:>18}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
