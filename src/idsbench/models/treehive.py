"""Adaptive TreeHive. Comments name the lines of the paper's algorithm."""

import json
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from idsbench._runtime.progress import stage
from idsbench._runtime.threads import thread_map
from idsbench.config.schema import Count, Probability, ProperShare, Share, TwoOrMore, parameters
from idsbench.engines.trees.binning import Binned, bin_rows
from idsbench.engines.trees.ensemble import Ensemble, join
from idsbench.engines.trees.gain_ratio import gain_ratios
from idsbench.engines.trees.growing import grow_tree
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.inner_split import inner_split
from idsbench.models.tree_model import TreeModel


@parameters
class TreeHiveClassifier(TreeModel):
    """A `TreeModel` of Gini trees on groups of features, which vote by their accuracy's log-odds.

    Fitted, per group: `groups_` (its features), `accuracies_` and `weights_` (0 if dropped).

    Parameters
    ----------
    n_estimators, feature_share
        The number of groups, and the share of the features in each.
    min_accuracy, min_error
        The paper's phi, which a tree must exceed to stay, and the floor under a tree's error.
    score_on, holdout_share, holdout_rows
        `"training"` measures accuracy on the fitted rows, as the paper does. `"holdout"` measures a
        twin of each tree on that share of at most so many real rows, which the twin did not see.
        The voting trees see every row.
    min_samples_split
        As in scikit-learn.

    References
    ----------
    Sobhani, Rodela and Farid, PLoS One 20(9): e0331307, 2025, Algorithm 2.
    """

    n_estimators: Count = 30
    feature_share: Share = 0.35
    min_accuracy: Probability = 0.5
    min_error: Annotated[float, Field(gt=0, lt=0.5)] = 1e-6
    score_on: Literal["training", "holdout"] = "holdout"
    holdout_share: ProperShare = 0.2
    holdout_rows: TwoOrMore = 200_000
    min_samples_split: TwoOrMore = 2

    def _train(self, data: TrainingSet) -> None:
        rng = np.random.default_rng(self._seed())
        binned = bin_rows(data.balanced(), data.n_classes, self.n_jobs)

        # Line 7: feature groups by gain ratio.
        self.gain_ratios_ = gain_ratios(binned, self.n_jobs)
        self.groups_ = feature_groups(self.gain_ratios_, self.feature_share, self.n_estimators, rng)

        # Lines 9 and 10: a tree per group, and its accuracy.
        seeds = rng.integers(2**63, size=self.n_estimators)
        trees = self._grow(binned, seeds, "Growing trees")
        del binned
        if self.score_on == "training":
            self.accuracies_ = np.array([tree.training_accuracy() for tree in trees])
        else:
            self.accuracies_ = self._holdout_accuracies(data, seeds)

        # Lines 11 to 14: keep and weigh. Line 18, the vote, is the sum over `trees_`.
        self.weights_ = vote_weights(self.accuracies_, self.min_accuracy, self.min_error)
        kept = np.flatnonzero(self.weights_)
        trees = [trees[at] for at in kept]
        self.trees_ = join(trees, self.weights_[kept] / self.weights_.sum())

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(data)
        groups = [
            {
                "accuracy": float(accuracy),
                "weight": float(weight),
                "features": [data.features[feature].name for feature in group],
            }
            for group, accuracy, weight in zip(
                self.groups_, self.accuracies_, self.weights_, strict=True
            )
        ]
        found.files["feature_groups.json"] = json.dumps(groups, indent=1).encode()
        return found

    def _grow(self, binned: Binned, seeds: NDArray[np.int64], title: str) -> list[Ensemble]:
        rules = self._rules(criterion="gini")
        with stage(title, len(seeds)) as advance:

            def grow(at: int) -> Ensemble:
                tree = grow_tree(binned, rules, seeds[at], self.groups_[at])
                advance(1)
                return tree

            return thread_map(grow, range(len(seeds)), self.n_jobs)

    def _holdout_accuracies(
        self, data: TrainingSet, seeds: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        fit, held = inner_split(data, self.holdout_share, self.holdout_rows)
        binned = bin_rows(fit.balanced(), data.n_classes, self.n_jobs)

        def accuracy(twin: Ensemble) -> float:
            right = sum_votes(twin, held.X).argmax(axis=1) == held.y
            return float(np.average(right, weights=held.weight))

        twins = self._grow(binned, seeds, "Scoring trees")
        return np.array(thread_map(accuracy, twins, self.n_jobs))


def feature_groups(
    ratios: NDArray[np.float64], share: float, count: int, rng: np.random.Generator
) -> NDArray[np.intp]:
    """Runs down the ranking, which cover every feature; runs up it; then random subsets."""
    ranking = np.argsort(-ratios, kind="stable")
    size = max(1, round(share * len(ranking)))
    last = len(ranking) - size
    downwards = [min(start, last) for start in range(0, len(ranking), size)]
    upwards = [last - start for start in downwards]
    groups = [ranking[start : start + size] for start in dict.fromkeys(downwards + upwards)]
    groups += [rng.choice(ranking, size, replace=False) for _ in range(count - len(groups))]
    return np.sort(groups[:count], axis=1)


def vote_weights(
    accuracies: NDArray[np.float64], min_accuracy: float, min_error: float
) -> NDArray[np.float64]:
    """`log((1 - e) / e)` for the trees above `min_accuracy`. With none, the best votes alone."""
    errors = np.clip(1 - accuracies, min_error, 0.5)  # beyond a half the vote would be negative
    weights = np.where(accuracies > min_accuracy, np.log((1 - errors) / errors), 0.0)
    if not weights.any():
        weights[accuracies.argmax()] = 1.0
    return weights
