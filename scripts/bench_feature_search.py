"""EGA-PSO on the tree engine against the same search on scikit-learn's forests."""

import argparse
from functools import partial

import suite
from sklearn.ensemble import RandomForestClassifier
from timing import THREADS, race, show

from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models import EGAPSOSelector
from idsbench.models.forest_trials import ForestTrials


class StockTrials(ForestTrials):
    def run(self, features, rules, n_trees, n_jobs=None):
        forest = RandomForestClassifier(
            n_trees,
            max_depth=rules.max_depth,
            max_features=rules.max_features,
            random_state=self.seed,
            n_jobs=n_jobs,
        ).fit(self.fit.X[:, features], self.fit.y)
        return forest, forest.predict(self.held.X[:, features])


def search(trials: type[ForestTrials], data: TrainingSet, generations: int):
    selector = EGAPSOSelector(generations=generations, n_jobs=THREADS)
    rows = trials(data, selector.holdout_share, selector.holdout_rows, 0, THREADS)
    return selector.search(rows).result_


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=5, help="a full search has 30")
    generations = parser.parse_args().generations
    arrays = suite.load("nsl_kdd")
    features = tuple(Feature(f"x{index}") for index in range(arrays.X.shape[1]))
    data = TrainingSet(arrays.X, arrays.y, features, benign=arrays.benign)
    search(ForestTrials, data, 1)  # loads compiled code
    contestants = {"idsbench": ForestTrials, "scikit-learn": StockTrials}
    timings = race({k: partial(search, v, data, generations) for k, v in contestants.items()}, 3)
    show(f"EGA-PSO on nsl_kdd, 50 individuals, {generations} generations", timings)
    for name, timing in timings.items():
        found = timing.result
        print(f"  {name}: fitness {found.best[-1]:.4f} after {found.evaluations} masks")


if __name__ == "__main__":
    main()
