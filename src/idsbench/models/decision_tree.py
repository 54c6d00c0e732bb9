"""One unpruned tree: CART with Gini impurity, ID3 with information gain."""

from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.growing import grow_tree
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import TreeModel


class DecisionTreeClassifier(TreeModel):
    """Parameters as in scikit-learn; `criterion` may also be `gain_ratio`."""

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        max_features: str | int | float | None = None,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _train(self, data: TrainingSet) -> None:
        binned = bin_rows(data.balanced(), data.n_classes, self.n_jobs)
        self.trees_ = grow_tree(binned, self._rules(), self._seed())
