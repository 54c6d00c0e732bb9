"""HNIDS (Sensors 22(16), 2022): EGA-PSO selects features for the improved random forest, IRF."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.forest import grow_forest
from idsbench.engines.trees.growing import Rules
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.ega_pso import EGAPSOSelector
from idsbench.models.forest_trials import ForestTrials
from idsbench.models.tree_model import TreeModel


class HNIDSClassifier(TreeModel):
    """The search's parameters are `EGAPSOSelector`'s; the rest are IRF's.

    Fitted: `search_`, the features that IRF kept as `features_`, and the grid's winners as
    `n_estimators_` and `max_features_`.
    """

    def __init__(
        self,
        *,
        population: int = 50,
        generations: int = 30,
        selected_share: float = 0.264,
        crossover_rate: float = 0.9,
        mutation_rate: float = 0.05,
        inertia: float = 0.9,
        attraction: float = 2.0,
        max_velocity: float = 4.0,
        tpr_weight: float = 0.5,
        fpr_weight: float = 0.45,
        size_weight: float = 0.05,
        fitness_trees: int = 10,
        fitness_depth: int | None = 10,
        holdout_share: float = 0.3,
        holdout_rows: int = 30_000,
        drop_share: float = 0.1,
        tolerance: float = 0.002,
        n_estimators: int = 1000,
        max_depth: int | None = 10,
        min_samples_split: int = 4,
        min_samples_leaf: int = 2,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.population = population
        self.generations = generations
        self.selected_share = selected_share
        self.crossover_rate = crossover_rate
        self.mutation_rate = mutation_rate
        self.inertia = inertia
        self.attraction = attraction
        self.max_velocity = max_velocity
        self.tpr_weight = tpr_weight
        self.fpr_weight = fpr_weight
        self.size_weight = size_weight
        self.fitness_trees = fitness_trees
        self.fitness_depth = fitness_depth
        self.holdout_share = holdout_share
        self.holdout_rows = holdout_rows
        self.drop_share = drop_share
        self.tolerance = tolerance
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _train(self, data: TrainingSet) -> None:
        seed = self._seed()
        trials = ForestTrials(data, self.holdout_share, self.holdout_rows, seed, self.n_jobs)
        shared = EGAPSOSelector().get_params().keys() & self.get_params().keys()
        selector = EGAPSOSelector(**{key: getattr(self, key) for key in shared})
        self.search_ = selector.search(trials).result_

        rules = self._rules(max_features="sqrt")
        sizes = sorted({max(1, self.n_estimators * tenths // 10) for tenths in (1, 3, 10)})
        self.features_ = self._drop_features(trials, rules, sizes[0])

        def score(point: tuple[int, str | float]) -> float:
            tried = replace(rules, max_features=point[1])
            return trials.rates(trials.run(self.features_, tried, point[0], self.n_jobs)[1])[2]

        # Of equal scores the first wins, which is the cheapest forest.
        widths: tuple[str | float, ...] = ("sqrt", 0.5)
        self.n_estimators_, self.max_features_ = max(product(sizes, widths), key=score)
        self.trees_ = grow_forest(
            bin_rows(data.balanced(), data.n_classes, self.n_jobs),
            replace(rules, max_features=self.max_features_),
            self.n_estimators_,
            seed,
            features=self.features_,
            n_jobs=self.n_jobs,
        )

    def _drop_features(self, trials: ForestTrials, rules: Rules, n_trees: int) -> NDArray[np.intp]:
        """Drop the least important features while macro-F1 stays near the best so far."""
        kept = tried = np.flatnonzero(self.search_.mask)
        best = -np.inf
        while len(tried):
            forest, predicted = trials.run(tried, rules, n_trees, self.n_jobs)
            score = trials.rates(predicted)[2]
            if score < best - self.tolerance:
                break
            kept, best = tried, max(best, score)
            ascending = kept[np.argsort(forest.importances()[kept], kind="stable")]
            tried = np.sort(ascending[max(1, int(self.drop_share * len(kept))) :])
        return kept

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(data)
        found.metrics |= {
            "masks_scored": self.search_.evaluations,
            "features_after_search": int(self.search_.mask.sum()),
            "features_chosen": len(self.features_),
        }
        found.curves |= {"fitness_best": self.search_.best, "fitness_mean": self.search_.mean}
        names = "".join(f"{data.features[feature].name}\n" for feature in self.features_)
        found.files["chosen_features.txt"] = names.encode()
        return found
