"""The tree engine against scikit-learn and scikit-learn-intelex, with equal settings."""

import argparse
from functools import partial
from importlib.util import find_spec
from statistics import geometric_mean

import numpy as np
import suite
from scipy.stats import sem
from sklearn import ensemble, tree
from sklearn.base import BaseEstimator, clone
from sklearn.metrics import f1_score
from timing import SUITE, THREADS, race, show

from idsbench import models

OURS, STOCK, INTELEX = "idsbench", "scikit-learn", "scikit-learn-intelex"
LARGE_ROWS = 1_000_000


def forests(trees: int = 100) -> dict:
    classes = {OURS: models.RandomForestClassifier, STOCK: ensemble.RandomForestClassifier}
    if find_spec("sklearnex"):
        from sklearnex.ensemble import RandomForestClassifier

        classes[INTELEX] = RandomForestClassifier
    return {name: cls(n_estimators=trees, n_jobs=THREADS) for name, cls in classes.items()}


def single_trees() -> dict:
    return {
        OURS: models.DecisionTreeClassifier(n_jobs=THREADS),
        STOCK: tree.DecisionTreeClassifier(),
    }


def boosters(rounds: int = 10, depth: int = 6) -> dict:
    settings = {"criterion": "gini", "max_depth": depth, "min_samples_leaf": 1}
    base = tree.DecisionTreeClassifier(**settings)
    boosting = {"n_estimators": rounds, "learning_rate": models.AdaBoostClassifier().learning_rate}
    return {
        OURS: models.AdaBoostClassifier(n_jobs=THREADS, **boosting, **settings),
        STOCK: ensemble.AdaBoostClassifier(base, **boosting),
    }


def macro_f1(model: BaseEstimator, data: suite.Arrays) -> float:
    predicted = model.predict(data.X_test)
    return f1_score(data.y_test, predicted, labels=np.unique(data.y_test), average="macro")


def contest(title: str, contestants: dict, data: suite.Arrays, seeds: int) -> dict[str, float]:
    """Print the times and macro-F1, and return each peer's time over ours."""
    small = slice(None, None, len(data.y) // 2000)
    for model in contestants.values():  # loads compiled code
        clone(model).fit(data.X[small], data.y[small]).predict(data.X[small])
    fitted = {name: [] for name in contestants}

    def fit(name: str) -> None:
        model = clone(contestants[name]).set_params(random_state=len(fitted[name]))
        fitted[name].append(model.fit(data.X, data.y))

    timings = race({name: partial(fit, name) for name in contestants}, seeds)
    show(title, timings)
    scores = {name: [macro_f1(model, data) for model in own] for name, own in fitted.items()}
    for count in sorted({min(seeds, 5), seeds}):
        listed = ", ".join(f"{name} {_mean(own[:count])}" for name, own in scores.items())
        print(f"  macro-F1 over {count} seeds: {listed}")
    return {name: timings[name].seconds / timings[OURS].seconds for name in list(timings)[1:]}


def _mean(scores: list[float]) -> str:
    """With its standard error."""
    return f"{np.mean(scores):.4f}" + (f" ± {sem(scores):.4f}" if len(scores) > 1 else "")


def on_suite(title: str, contestants: dict, seeds: int) -> None:
    ratios = [contest(f"{title}, {name}", contestants, suite.load(name), seeds) for name in SUITE]
    for peer in ratios[0]:
        mean = geometric_mean(ratio[peer] for ratio in ratios)
        print(f"{title}, geometric mean against {peer}: {mean:.1f}x", flush=True)


def over_splits(splits: int) -> None:
    """Seeds on one split cannot tell a worse model from one that those rows happen to disfavour."""
    print(f"Our macro-F1 minus scikit-learn's, over {splits} validation splits")
    pairs = {"single tree": single_trees(), "AdaBoost": boosters()}
    for name in SUITE:
        gaps = {title: [] for title in pairs}
        for seed in range(splits):
            data = suite.load(name, "validation", seed)
            for title, pair in pairs.items():
                ours, stock = (
                    macro_f1(model.set_params(random_state=seed).fit(data.X, data.y), data)
                    for model in pair.values()
                )
                gaps[title].append(ours - stock)
        listed = ", ".join(f"{title} {_mean(own)}" for title, own in gaps.items())
        print(f"  {name}: {listed}", flush=True)


def large() -> suite.Arrays:
    return suite.enlarge(suite.load("nsl_kdd"), LARGE_ROWS)


def prediction() -> None:
    data, X = suite.load("nsl_kdd"), large().X
    fitted = {
        name: model.set_params(random_state=0).fit(data.X, data.y)
        for name, model in forests().items()
    }
    timings = race({name: partial(model.predict, X) for name, model in fitted.items()}, 3)
    show("100-tree forest prediction, nsl_kdd enlarged to 1M rows", timings)


SECTIONS = {
    "forest": lambda seeds: on_suite("100-tree forest fit", forests(), seeds),
    # One tree's score swings too much with its seed for a few seeds to show a gap of 0.01.
    "tree": lambda seeds: on_suite("Single tree fit", single_trees(), 6 * seeds),
    "adaboost": lambda seeds: on_suite(
        "AdaBoost fit, 10 rounds at depth 6 (scikit-learn has only SAMME)", boosters(), seeds
    ),
    "splits": lambda seeds: over_splits(4 * seeds),
    "predict": lambda _: prediction(),
    "large": lambda _: contest(
        "100-tree forest fit, nsl_kdd enlarged to 1M rows, one run", forests(), large(), 1
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    for section in options.sections:
        SECTIONS[section](options.seeds)


if __name__ == "__main__":
    main()
