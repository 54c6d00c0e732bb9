"""Breiman's random forest."""

from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.forest import grow_forest
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import TreeModel


class RandomForestClassifier(TreeModel):
    """Parameters as in scikit-learn; `criterion="gain_ratio"` splits as C4.5 does."""

    def __init__(
        self,
        *,
        n_estimators: int = 100,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        max_features: str | int | float | None = "sqrt",
        bootstrap: bool = True,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.bootstrap = bootstrap
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _train(self, data: TrainingSet) -> None:
        self.trees_ = grow_forest(
            bin_rows(data.balanced(), data.n_classes, self.n_jobs),
            self._rules(),
            self.n_estimators,
            self._seed(),
            bootstrap=self.bootstrap,
            n_jobs=self.n_jobs,
        )
