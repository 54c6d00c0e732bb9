"""AdaBoost for several classes: SAMME.R."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field
from scipy.special import softmax

from idsbench._runtime.progress import stage
from idsbench.config.schema import Count, ProperShare, parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.ensemble import join
from idsbench.engines.trees.growing import grow_tree
from idsbench.engines.trees.pruning import prune
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import Criterion, TreeModel

BLOCK = 2**17


@parameters
class AdaBoostClassifier(TreeModel):
    """Boosted C4.5 trees. Its other parameters are `TreeModel`'s.

    Parameters
    ----------
    n_estimators, learning_rate, criterion
        The rounds, the factor on each one's vote, and how its tree splits.
    min_probability
        A leaf's probabilities are raised to it, since the method takes their logarithm.
    confidence
        If set, trees are pruned as in `C45Classifier`.

    References
    ----------
    Zhu, Rosset, Zou and Hastie, "Multi-class AdaBoost", 2006, Algorithm 4.
    """

    n_estimators: Count = 50
    learning_rate: Annotated[float, Field(gt=0, le=2)] = 0.5
    min_probability: Annotated[float, Field(ge=1e-16, lt=0.5)] = 0.01
    criterion: Criterion = "gain_ratio"
    max_depth: Count | None = 20
    min_samples_leaf: Count = 2
    confidence: ProperShare | None = None

    def _train(self, data: TrainingSet) -> None:
        rows = data.balanced()
        binned = bin_rows(rows, data.n_classes, self.n_jobs)
        weight = binned.weight / binned.unit
        total = weight.sum()
        seeds = np.random.default_rng(self._seed()).integers(2**63, size=self.n_estimators)
        margin = np.empty(len(rows.y))
        trees = []
        with stage("Boosting", self.n_estimators) as advance:
            for seed in seeds:
                # Steps 2a and 2b: the class probabilities p of a tree on the weighted rows.
                tree = grow_tree(binned, self._rules(), seed)
                if self.confidence is not None:
                    tree = prune(tree, self.confidence)

                # Step 2c: h = (K - 1) (log p - mean log p). A constant cancels there, so leaves
                # keep log(p / floor), which is 0 for the classes that they do not hold.
                logs = np.log(np.maximum(tree.votes["value"] / self.min_probability, 1))
                tree = tree.with_vote_values(self.learning_rate * logs)
                trees.append(tree)

                # Steps 2d and 2e: (K - 1) / K y . log p is the true class's h / (K - 1).
                for start in range(0, len(margin), BLOCK):
                    block = slice(start, start + BLOCK)
                    scores = sum_votes(tree, rows.X[block], self.n_jobs)
                    own = scores[np.arange(len(scores)), rows.y[block]]
                    margin[block] = own - np.einsum("ij->i", scores) / data.n_classes
                weight *= np.exp(margin.min() - margin)[binned.rows]
                weight *= total / weight.sum()
                binned = binned.reweighted(weight)
                advance(1)
        self.trees_ = join(trees, np.full(len(trees), 1 / len(trees)))

    def class_scores(self, X: ArrayLike) -> NDArray[np.float32]:
        """The mean of the trees' h / (K - 1), but for a constant per row."""
        rows = self._checked_rows(X)
        return sum_votes(self.trees_, rows, self.n_jobs)

    def shap_trees(self) -> dict[str, Any]:
        """The model for `shap.TreeExplainer`. Its outputs add up to `class_scores`."""
        return super().shap_trees() | {"tree_output": "raw_value"}

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return softmax(sum_votes(self.trees_, X, self.n_jobs), axis=1)
