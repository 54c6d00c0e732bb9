"""Whether to believe an explanation: the two checks of the raw multi-class paper."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.cloning import clone
from idsbench.evaluation.explanations.explained_rows import in_turns
from idsbench.evaluation.explanations.explainers import Effects, Explainer, MakeExplainer
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier

RANDOM_COLUMN = "(random column)"
REFIT_ROWS = 10_000
RANDOM_COLUMN_ROWS = 20
REPEATED_ROWS = 5
REPEATS = 4
TOP_FEATURES = 5


@dataclass(frozen=True)
class RandomColumn:
    """The model trained again with a last column of noise, which should rank last."""

    model: Classifier
    data: TrainingSet
    X: NDArray[np.float32]
    """The rows to explain, with noise of their own."""

    @classmethod
    def fit(
        cls, model: Classifier, data: TrainingSet, X: NDArray[np.float32], rng: np.random.Generator
    ) -> "RandomColumn":
        def with_noise(rows: NDArray[np.float32]) -> NDArray[np.float32]:
            return np.column_stack([rows, rng.random(len(rows), np.float32)])

        # By the finest level, so that a hierarchical model keeps every class of every level.
        finest = list(data.levels.values())[-1].y if data.levels else data.y
        few = data.take(np.sort(in_turns(finest, REFIT_ROWS, rng)), "")
        features = (*data.features, Feature(RANDOM_COLUMN))
        noisy = replace(few, X=with_noise(few.X), features=features, key="")
        return cls(clone(model).train(noisy), noisy, with_noise(X[:RANDOM_COLUMN_ROWS]))

    def importance(self, make_explainer: MakeExplainer, seed: int) -> NDArray[np.float64]:
        explainer = make_explainer(self.model, self.data)
        return np.abs(explainer.effects(self.X, self.model.predict(self.X), seed)).mean(axis=0)


def random_column_scores(importance: NDArray[np.float64]) -> dict[str, float]:
    """Rank 1 is the most important. A column that ties with others ranks behind them."""
    noise, total = importance[-1], importance.sum()
    return {
        "random_column_rank": int((importance >= noise).sum()),
        "random_column_share": float(noise / total) if total else 0.0,
    }


def stability(
    explainer: Explainer, X: NDArray[np.float32], classes: NDArray[Any], first: Effects, seed: int
) -> float:
    """The share of a row's top features that two explanations of it agree on, on average."""
    head = slice(REPEATED_ROWS)
    again = [explainer.effects(X[head], classes[head], seed + n) for n in range(1, REPEATS)]
    tops = [strongest_first(effects)[:, :TOP_FEATURES] for effects in (first[head], *again)]
    shares = [
        np.isin(one, other).mean()
        for pair in combinations(tops, 2)
        for one, other in zip(*pair, strict=True)
    ]
    return float(np.mean(shares))


def strongest_first(effects: Effects) -> NDArray[np.intp]:
    return np.argsort(-np.abs(effects), axis=-1, kind="stable")
