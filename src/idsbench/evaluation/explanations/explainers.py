"""The shap and lime libraries behind one interface. Each is imported only when it is used."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.evaluation.explanations.explained_rows import in_turns
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier
from idsbench.models.wrappers.wrapper import unwrapped

Effects = NDArray[np.float64]
"""Row by feature: how far the feature moved the row's score for its class."""

KERNEL_BACKGROUND_ROWS = 16
KERNEL_COALITIONS = 400
"""Beyond two for each feature."""
LIME_BACKGROUND_ROWS = 5000


class Explainer(ABC):
    unit = "probability"

    @abstractmethod
    def towards(self, X: NDArray[np.float32], codes: list[int], seed: int) -> Effects:
        """By row, feature, and class among `codes`."""

    def effects(self, X: NDArray[np.float32], classes: NDArray[Any], seed: int) -> Effects:
        effects = np.empty(X.shape)
        for code in np.unique(classes).tolist():
            effects[classes == code] = self.towards(X[classes == code], [code], seed)[:, :, 0]
        return effects


class TreeShap(Explainer):
    """Exact, from the trees' own counts of training rows."""

    def __init__(self, trees: Any, unit: str) -> None:
        import shap

        self._explainer = shap.TreeExplainer(trees)
        self.unit = unit

    def towards(self, X: NDArray[np.float32], codes: list[int], seed: int) -> Effects:
        return self._explainer.shap_values(X)[:, :, codes]


class KernelShap(Explainer):
    """Sampled, for any model."""

    def __init__(self, model: Classifier, data: TrainingSet) -> None:
        self._model = model
        # Of every class: against the commonest alone, its own rows would need no explanation.
        rows = in_turns(data.y, KERNEL_BACKGROUND_ROWS, np.random.default_rng(data.seed))
        self._background = data.X[rows]

    def towards(self, X: NDArray[np.float32], codes: list[int], seed: int) -> Effects:
        import shap

        # By default shap keeps ten features, and would report every other as exactly zero.
        options = {"nsamples": 2 * X.shape[1] + KERNEL_COALITIONS, "l1_reg": False, "silent": True}
        with _numpy_seeded(seed):
            explainer = shap.KernelExplainer(partial(self._score, codes), self._background)
            return explainer.shap_values(X, **options).reshape(*X.shape, len(codes))

    def _score(self, codes: list[int], X: NDArray[np.floating]) -> NDArray[np.floating]:
        return self._model.predict_proba(X)[:, codes]


class Lime(Explainer):
    def __init__(self, model: Classifier, data: TrainingSet) -> None:
        self._model = model
        self._categorical = np.flatnonzero(data.categorical).tolist()
        rows = np.random.default_rng(data.seed).permutation(len(data.y))[:LIME_BACKGROUND_ROWS]
        self._background = data.X[rows].astype(np.float64)

    def towards(self, X: NDArray[np.float32], codes: list[int], seed: int) -> Effects:
        from lime.lime_tabular import LimeTabularExplainer

        explainer = LimeTabularExplainer(
            self._background,
            categorical_features=self._categorical,
            feature_selection="none",
            random_state=seed,
        )
        effects = np.zeros((*X.shape, len(codes)))
        for row, into in zip(X.astype(np.float64), effects, strict=True):
            explanation = explainer.explain_instance(row, self._model.predict_proba, labels=codes)
            for at, code in enumerate(codes):
                for feature, weight in explanation.as_map()[code]:
                    into[feature, at] = weight
        return effects


def shap_for(model: Classifier, data: TrainingSet) -> Explainer:
    inner = unwrapped(model)
    before = "" if inner is model else " of the inner model"
    if hasattr(inner, "shap_trees"):
        trees = inner.shap_trees()
        unit = "probability" if trees["tree_output"] == "probability" else "raw score"
        return TreeShap(trees, unit + before)
    if hasattr(inner, "booster"):
        return TreeShap(inner.booster(), "raw score" + before)
    return KernelShap(model, data)


MakeExplainer = Callable[[Classifier, TrainingSet], Explainer]
EXPLAINERS: dict[str, MakeExplainer] = {"shap": shap_for, "lime": Lime}


@contextmanager
def _numpy_seeded(seed: int) -> Iterator[None]:
    """KernelExplainer takes no generator, and draws from NumPy's global one."""
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002
