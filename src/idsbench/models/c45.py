"""Quinlan's C4.5, with binary splits."""

from idsbench.config.schema import Count, ProperShare, parameters
from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.growing import grow_tree
from idsbench.engines.trees.pruning import prune
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import TreeModel


@parameters
class C45Classifier(TreeModel):
    """A gain-ratio tree with error-based pruning. Its other parameters are `TreeModel`'s.

    Parameters
    ----------
    confidence
        Lower prunes more.

    References
    ----------
    docs/methods.md, "The tree engine".
    """

    confidence: ProperShare = 0.25
    min_samples_leaf: Count = 2

    def _train(self, data: TrainingSet) -> None:
        binned = bin_rows(data.balanced(), data.n_classes, self.n_jobs)
        tree = grow_tree(binned, self._rules(criterion="gain_ratio"), self._seed())
        self.trees_ = prune(tree, self.confidence)
