"""Breiman's random forest."""

from idsbench._runtime.errors import UserError
from idsbench.config.schema import Count, TwoOrMore, parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.forest import grow_forest, out_of_bag_accuracy
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Diagnostics
from idsbench.models.tree_model import Criterion, MaxFeatures, TreeModel


@parameters
class RandomForestClassifier(TreeModel):
    """Trees on random rows and features. Its other parameters are `TreeModel`'s.

    Parameters
    ----------
    n_estimators, criterion, min_samples_split, max_features, bootstrap
        As in scikit-learn; `gain_ratio` splits as C4.5 does.
    count_votes
        Each tree gives one vote to one class, as in Breiman's paper. Otherwise the trees'
        probabilities are averaged, as in scikit-learn.
    oob_score
        Whether to measure `oob_score_`, the accuracy of the trees on the rows that they did not
        draw. Synthetic rows count too, and flatter it.

    References
    ----------
    docs/methods.md, "The tree engine".
    """

    n_estimators: Count = 100
    criterion: Criterion = "gini"
    min_samples_split: TwoOrMore = 2
    max_features: MaxFeatures = "sqrt"
    bootstrap: bool = True
    count_votes: bool = False
    oob_score: bool = False

    def _train(self, data: TrainingSet) -> None:
        if self.oob_score and not self.bootstrap:
            raise UserError("oob_score needs bootstrap: without it no row is out of the bag.")
        rows, seed = data.balanced(), self._seed()
        binned = bin_rows(rows, data.n_classes, self.n_jobs)
        if not self.oob_score:
            del rows  # balanced, they can be most of memory
        self.trees_ = grow_forest(
            binned,
            self._rules(),
            self.n_estimators,
            seed,
            bootstrap=self.bootstrap,
            count_votes=self.count_votes,
            n_jobs=self.n_jobs,
        )
        if self.oob_score:
            self.oob_score_ = out_of_bag_accuracy(self.trees_, rows, binned, seed, self.n_jobs)

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        found = super().diagnostics(data)
        if self.oob_score:
            found.metrics["oob_accuracy"] = self.oob_score_
        return found
