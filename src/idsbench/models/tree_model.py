"""What the models on the tree engine share."""

from dataclasses import field, fields
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from idsbench.config.schema import Count, Share, parameters
from idsbench.engines.trees.ensemble import LEAF, Ensemble
from idsbench.engines.trees.growing import Rules
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics

Criterion = Literal["gini", "entropy", "gain_ratio"]
MaxFeatures = Literal["sqrt", "log2"] | Count | Share | None


@parameters
class TreeModel(Classifier):
    """Subclasses' `_train` sets `trees_`.

    Parameters
    ----------
    max_depth, min_samples_leaf, n_jobs, random_state
        As in scikit-learn, but limits on rows count their weight.
    """

    max_depth: Count | None = None
    min_samples_leaf: Count = 1
    n_jobs: int | None = None
    random_state: Any = None
    trees_: Ensemble = field(init=False)

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each feature's share of a tree's fall in impurity, averaged over the trees."""
        check_is_fitted(self)
        return self.trees_.importances()

    def shap_trees(self) -> dict[str, Any]:
        """The model for `shap.TreeExplainer`. Its outputs add up to `predict_proba`."""
        check_is_fitted(self)
        return {
            "trees": self.trees_.shap_trees(),
            "base_offset": np.zeros(self.trees_.n_classes),
            "tree_output": "probability",
            "input_dtype": np.float32,
            "internal_dtype": np.float64,
        }

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        leaves = np.count_nonzero(self.trees_.nodes["feature"] == LEAF)
        return Diagnostics({"trees": len(self.trees_), "leaves": int(leaves)})

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        scores = sum_votes(self.trees_, X, self.n_jobs)
        scores /= np.einsum("ij->i", scores)[:, None]  # rounding must not lift a sum above 1
        return scores

    def _rules(self, **fixed: Any) -> Rules:
        """The parameters that are rules of growth, and the rules that the model fixes."""
        own = self.get_params(deep=False)
        return Rules(**{f.name: own[f.name] for f in fields(Rules) if f.name in own} | fixed)
