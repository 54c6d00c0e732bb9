"""Trying out forests on held-out training rows, which are balanced and binned only once."""

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import ProperShare, TwoOrMore, parameters
from idsbench.engines.f1 import confusion_counts, macro_f1
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.ensemble import Ensemble
from idsbench.engines.trees.forest import grow_forest
from idsbench.engines.trees.growing import Rules
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import TrainingSet
from idsbench.models.inner_split import inner_split


@parameters
class TrialRules:
    """The rows on which forests are tried.

    Parameters
    ----------
    holdout_share, holdout_rows
        That share of at most so many real rows is held out.
    """

    holdout_share: ProperShare = 0.3
    holdout_rows: TwoOrMore = 30_000


class ForestTrials:
    """All trials share one seed, so they differ by their settings and not by their bootstraps."""

    def __init__(
        self, data: TrainingSet, share: float, max_rows: int, seed: int, n_jobs: int | None
    ) -> None:
        self.fit, self.held = inner_split(data, share, max_rows)
        self.seed = seed
        self._binned = bin_rows(self.fit.balanced(), data.n_classes, n_jobs)

    def run(
        self, features: NDArray[np.intp], rules: Rules, n_trees: int, n_jobs: int | None = None
    ) -> tuple[Ensemble, NDArray[np.intp]]:
        """A forest, and its predictions for the held rows."""
        forest = grow_forest(
            self._binned, rules, n_trees, self.seed, features=features, n_jobs=n_jobs
        )
        return forest, sum_votes(forest, self.held.X, n_jobs).argmax(axis=1)

    def rates(self, predicted: NDArray[np.intp]) -> tuple[float, float, float]:
        """The true-positive rate, the false-positive rate and macro-F1 on the held rows.

        The first is the attack classes' mean recall, the second the share of benign rows that
        raise an alarm. With no benign class, both are one-against-rest means over all classes.
        """
        size, benign = self.fit.n_classes, self.fit.benign
        cells = confusion_counts(self.held.y, predicted, size)
        right, actual, called = cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0)
        present = actual > 0
        recall = right / np.maximum(actual, 1)
        f1 = float(macro_f1(right, called, actual))
        if benign is not None and benign < size and present[benign] and present.sum() > 1:
            attacks = present & (np.arange(size) != benign)
            return float(recall[attacks].mean()), float(1 - recall[benign]), f1
        false_rate = (called - right) / np.maximum(actual.sum() - actual, 1)
        return float(recall[present].mean()), float(false_rate[present].mean()), f1
