"""The HNIDS paper's improved random forest."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import Count, NonNegative, ProperShare, TwoOrMore, parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.forest import grow_forest
from idsbench.engines.trees.growing import Rules
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.forest_trials import ForestTrials, TrialRules
from idsbench.models.tree_model import TreeModel


@parameters
class IRFClassifier(TrialRules, TreeModel):
    """A forest that drops its least important features, and then tunes its size and width.

    Fitted: the features kept as `features_`, and the grid's winners as `n_estimators_` and
    `max_features_`. Its other parameters are `TrialRules`'s and `TreeModel`'s.

    Parameters
    ----------
    drop_share, tolerance
        The share of the features dropped in a round, and the loss of macro-F1 that ends the rounds.
    n_estimators
        The most trees. The grid also tries 10% and 30% of them.
    min_samples_split
        As in scikit-learn.
    count_votes
        Whether the final forest counts its trees' votes, as the paper's Algorithm 2 does.

    References
    ----------
    Sensors 22(16), 2022.
    """

    drop_share: ProperShare = 0.1
    tolerance: NonNegative = 0.002
    n_estimators: Count = 1000
    max_depth: Count | None = 10
    min_samples_split: TwoOrMore = 4
    min_samples_leaf: Count = 2
    count_votes: bool = False

    def _train(self, data: TrainingSet) -> None:
        seed = self._seed()
        trials = ForestTrials(data, self.holdout_share, self.holdout_rows, seed, self.n_jobs)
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
            count_votes=self.count_votes,
            n_jobs=self.n_jobs,
        )

    def _candidates(self, trials: ForestTrials) -> NDArray[np.intp]:
        return np.arange(self.n_features_in_)

    def _drop_features(self, trials: ForestTrials, rules: Rules, n_trees: int) -> NDArray[np.intp]:
        """Drop the least important features while macro-F1 stays near the best so far."""
        kept = tried = self._candidates(trials)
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
        found.metrics["features_chosen"] = len(self.features_)
        names = "".join(f"{data.features[feature].name}\n" for feature in self.features_)
        found.files["chosen_features.txt"] = names.encode()
        return found
