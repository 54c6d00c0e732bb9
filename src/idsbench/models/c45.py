"""Quinlan's C4.5, with binary splits."""

from idsbench.engines.trees.binning import bin_rows
from idsbench.engines.trees.growing import grow_tree
from idsbench.engines.trees.pruning import prune
from idsbench.features.training_set import TrainingSet
from idsbench.models.tree_model import TreeModel


class C45Classifier(TreeModel):
    """A gain-ratio tree with error-based pruning. A lower `confidence` prunes more."""

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        max_depth: int | None = None,
        min_samples_leaf: int = 2,
        n_jobs: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.confidence = confidence
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _train(self, data: TrainingSet) -> None:
        binned = bin_rows(data.balanced(), data.n_classes, self.n_jobs)
        tree = grow_tree(binned, self._rules(criterion="gain_ratio"), self._seed())
        self.trees_ = prune(tree, self.confidence)
