"""Breiman's random forest."""

from idsbench.config.kinds import Count, TwoOrMore
from idsbench.config.schema import parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.forest import grow_forest
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import Criterion, MaxFeatures, TreeModel


@parameters
class RandomForestClassifier(TreeModel):
    """Trees on random rows and features. Its other parameters are `TreeModel`'s.

    Parameters
    ----------
    n_estimators, criterion, min_samples_split, max_features, bootstrap
        As in scikit-learn; `gain_ratio` splits as C4.5 does.

    References
    ----------
    docs/methods.md, "The tree engine".
    """

    n_estimators: Count = 100
    criterion: Criterion = "gini"
    min_samples_split: TwoOrMore = 2
    max_features: MaxFeatures = "sqrt"
    bootstrap: bool = True

    def _train(self, data: TrainingSet) -> None:
        self.trees_ = grow_forest(
            bin_rows(data.balanced(), data.n_classes, self.n_jobs),
            self._rules(),
            self.n_estimators,
            self._seed(),
            bootstrap=self.bootstrap,
            n_jobs=self.n_jobs,
        )
