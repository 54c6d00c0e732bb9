"""One unpruned tree: CART with Gini impurity, ID3 with information gain."""

from idsbench.config.schema import TwoOrMore, parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.growing import grow_tree
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import Criterion, MaxFeatures, TreeModel


@parameters
class DecisionTreeClassifier(TreeModel):
    """One unpruned tree. Its other parameters are `TreeModel`'s.

    Parameters
    ----------
    criterion, min_samples_split, max_features
        As in scikit-learn; `gain_ratio` splits as C4.5 does.

    References
    ----------
    docs/methods.md, "The tree engine".
    """

    criterion: Criterion = "gini"
    min_samples_split: TwoOrMore = 2
    max_features: MaxFeatures = None

    def _train(self, data: TrainingSet) -> None:
        binned = bin_rows(data.balanced(), data.n_classes, self.n_jobs)
        self.trees_ = grow_tree(binned, self._rules(), self._seed())
