"""Fitted trees, as plain arrays. A single tree is an ensemble of one."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

LEAF = -1
NODE = np.dtype(
    [
        ("feature", np.int32),  # or LEAF
        ("threshold", np.float32),  # rows above it go to the second child
        ("first", np.uint32),  # the first of its children, or of a leaf's votes
        ("count", np.uint32),  # how many of them follow each other
    ],
    align=True,
)
VOTE = np.dtype([("label", np.uint32), ("value", np.float32)], align=True)
"""A leaf lists only the classes that it holds, which is mostly one."""


@dataclass(frozen=True)
class Ensemble:
    """A row's score for a class is the sum of the votes in the leaves that it reaches."""

    roots: NDArray[np.int64]
    nodes: NDArray[np.void]
    """Tree after tree; children come after their parent."""
    votes: NDArray[np.void]
    weight: NDArray[np.float64]
    """Per node, the weight of its training rows."""
    gain: NDArray[np.float64]
    """Per node, the fall in impurity times that weight."""
    n_features: int
    n_classes: int

    def __len__(self) -> int:
        return len(self.roots)

    def with_vote_values(self, values: NDArray[np.floating]) -> "Ensemble":
        votes = self.votes.copy()
        votes["value"] = values
        return replace(self, votes=votes)

    def with_whole_votes(self) -> "Ensemble":
        """Of one tree as grown. A leaf votes for its largest class alone, the first of equals."""
        values = self.votes["value"]
        starts = np.sort(self.nodes["first"][self.nodes["feature"] == LEAF]).astype(np.intp)
        leaf = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(values)))
        whole = np.zeros(len(values))
        whole[np.lexsort((self.votes["label"], -values, leaf))[starts]] = 1
        return self.with_vote_values(whole)

    def leaf_scores(self, start: int = 0, end: int | None = None) -> NDArray[np.float64]:
        """The votes of a range of nodes, by node and class; zero for inner nodes."""
        nodes = self.nodes[start:end]
        counts = np.where(nodes["feature"] == LEAF, nodes["count"], 0).astype(np.intp)
        owner = np.repeat(np.arange(len(nodes)), counts)
        within = np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
        votes = self.votes[nodes["first"][owner] + within]
        scores = np.zeros((len(nodes), self.n_classes))
        scores[owner, votes["label"]] = votes["value"]
        return scores

    def training_accuracy(self) -> float:
        """Of one tree as grown, whose votes are its leaves' class shares."""
        leaves = np.flatnonzero(self.nodes["feature"] == LEAF)
        leaves = leaves[np.argsort(self.nodes["first"][leaves])]
        majority = np.maximum.reduceat(self.votes["value"], self.nodes["first"][leaves])
        return float(np.average(majority, weights=self.weight[leaves]))

    def importances(self) -> NDArray[np.float64]:
        """Each feature's share of a tree's fall in impurity, averaged over the trees."""
        sizes = np.diff(self.roots, append=len(self.nodes))
        whole = np.repeat(np.add.reduceat(self.gain, self.roots), sizes)
        useful = self.gain > 0
        shares = np.bincount(
            self.nodes["feature"][useful], self.gain[useful] / whole[useful], self.n_features
        )
        return shares / (shares.sum() or 1.0)

    def shap_trees(self) -> list[dict[str, NDArray[Any]]]:
        trees = []
        for start, end in pairwise([*self.roots, len(self.nodes)]):
            nodes = self.nodes[start:end]
            is_leaf = nodes["feature"] == LEAF
            left = np.where(is_leaf, -1, nodes["first"].astype(np.int64) - start)
            trees.append(
                {
                    "children_left": left,
                    "children_right": np.where(is_leaf, -1, left + 1),
                    "children_default": left,
                    "features": nodes["feature"].copy(),
                    "thresholds": nodes["threshold"].astype(np.float64),
                    "values": self.leaf_scores(start, end),
                    "node_sample_weight": self.weight[start:end].copy(),
                }
            )
        return trees


def join(parts: list[Ensemble], scales: NDArray[np.float64]) -> Ensemble:
    """One ensemble of all trees, each part's votes multiplied by its scale.

    It empties `parts` as it goes, so that a large forest is never in memory twice.
    """
    n_features, n_classes = parts[0].n_features, parts[0].n_classes
    nodes = np.empty(sum(len(part.nodes) for part in parts), NODE)
    votes = np.empty(sum(len(part.votes) for part in parts), VOTE)
    weight, gain = np.empty(len(nodes)), np.empty(len(nodes))
    roots = []
    node_start = vote_start = 0
    for scale in scales:
        part = parts.pop(0)
        span = slice(node_start, node_start + len(part.nodes))
        weight[span], gain[span] = part.weight, part.gain
        own_nodes = nodes[span]
        own_votes = votes[vote_start : vote_start + len(part.votes)]
        own_nodes[:], own_votes[:] = part.nodes, part.votes
        is_leaf = own_nodes["feature"] == LEAF
        own_nodes["first"] += np.where(is_leaf, np.uint32(vote_start), np.uint32(node_start))
        own_votes["value"] *= scale
        roots.append(part.roots + node_start)
        node_start += len(part.nodes)
        vote_start += len(part.votes)
    return Ensemble(np.concatenate(roots), nodes, votes, weight, gain, n_features, n_classes)
