"""The HNIDS paper's feature selection, as a scikit-learn selector."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import rankdata
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from idsbench.config.schema import Count, NonNegative, check_estimator, parameters
from idsbench.engines.trees.growing import Rules
from idsbench.models.base import checked_training_set
from idsbench.models.forest_trials import ForestTrials, TrialRules
from idsbench.models.mask_search import SearchRules, search_masks
from idsbench.splits.stratify import rows_by_class


@parameters
class SelectionRules(SearchRules, TrialRules):
    """What makes a mask fit. Its other parameters are `SearchRules`'s and `TrialRules`'s.

    Parameters
    ----------
    tpr_weight, fpr_weight, size_weight
        Fitness is the weighted sum of a forest's true-positive and true-negative rates on held-out
        rows, and of the share of features left out.
    fitness_trees, fitness_depth
        The size of that forest.
    """

    tpr_weight: NonNegative = 0.5
    fpr_weight: NonNegative = 0.45
    size_weight: NonNegative = 0.05
    fitness_trees: Count = 10
    fitness_depth: Count | None = 10


@parameters
class EGAPSOSelector(SelectionRules, SelectorMixin, BaseEstimator):
    """Searches masks by `SelectionRules`: a genetic algorithm whose rejects go through binary PSO.

    Fitted: `result_`, with the mask and the fitness curves.

    Parameters
    ----------
    benign
        The label of the negative class, if there is one.
    n_jobs, random_state
        As in scikit-learn.

    References
    ----------
    Sensors 22(16), 2022, Algorithm 1.
    """

    benign: Any = None
    n_jobs: int | None = None
    random_state: Any = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_estimator(self)
        data, _ = checked_training_set(self, X, y)
        return self.search(
            ForestTrials(data, self.holdout_share, self.holdout_rows, data.seed, self.n_jobs)
        )

    def search(self, trials: ForestTrials) -> Self:
        """Fit on rows that are already split and binned."""
        forest = Rules(max_depth=self.fitness_depth, max_features="sqrt")

        def fitness(mask: NDArray[np.bool_]) -> float:
            _, predicted = trials.run(np.flatnonzero(mask), forest, self.fitness_trees)
            tpr, fpr, _ = trials.rates(predicted)
            size = float(mask.mean())
            return (
                self.tpr_weight * tpr + self.fpr_weight * (1 - fpr) + self.size_weight * (1 - size)
            )

        self.n_features_in_ = trials.fit.X.shape[1]
        scores = discriminant_scores(trials.fit.X, trials.fit.y)
        self.result_ = search_masks(
            fitness,
            rankdata(scores) / (len(scores) + 1),  # ranks, since scores span many magnitudes
            self,
            np.random.default_rng(trials.seed),
            self.n_jobs,
        )
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.result_.mask

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def discriminant_scores(X: NDArray[np.float32], y: NDArray[np.int32]) -> NDArray[np.float64]:
    """Per feature, the share of its scatter that lies between the classes.

    It ranks as Fisher's criterion does, and no min-max scaling changes it.
    """
    centred = X - X.mean(axis=0, dtype=np.float64)
    between = sum(
        centred[rows].sum(axis=0) ** 2 / len(rows) for rows in rows_by_class(y) if len(rows)
    )
    total = (centred**2).sum(axis=0)
    return between / np.where(total > 0, total, 1)
