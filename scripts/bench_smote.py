"""SMOTE against stock imbalanced-learn's, both on standardised features with 5 neighbours."""

import argparse
import statistics

import numpy as np
import suite
from imblearn.over_sampling import SMOTE
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits
from timing import SUITE, THREADS, race, show

from idsbench.balancing import SMOTESampler


def contest(title: str, data: suite.Arrays, repeats: int) -> float:
    # Stock SMOTE refuses a class with fewer rows than neighbours.
    large_enough = np.bincount(data.y)[data.y] > 5
    X, y = data.X[large_enough], data.y[large_enough]
    ours = SMOTESampler(categorical_features=data.categorical, random_state=0, n_jobs=THREADS)
    stock = SMOTE(random_state=0)
    timings = race(
        {
            "idsbench": lambda: len(ours.fit_resample(X, y)[1]),
            "imbalanced-learn": lambda: len(
                stock.fit_resample(StandardScaler().fit_transform(X), y)[1]
            ),
        },
        repeats,
    )
    assert timings["idsbench"].result == timings["imbalanced-learn"].result
    show(f"SMOTE, {title}: {len(y):,} to {timings['idsbench'].result:,} rows", timings)
    return timings["imbalanced-learn"].seconds / timings["idsbench"].seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--large", nargs="*", default=["unsw_nb15"], help="datasets for 1M rows")
    options = parser.parse_args()
    with threadpool_limits(THREADS):
        ratios = [contest(name, suite.load(name), options.repeats) for name in SUITE]
        print(f"Geometric mean over the suite: {statistics.geometric_mean(ratios):.1f}x")
        for name in options.large:
            contest(f"{name} enlarged", suite.enlarge(suite.load(name), 1_000_000), 1)


if __name__ == "__main__":
    main()
