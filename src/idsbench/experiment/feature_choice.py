"""`model.features` and `model.without_features`. The sampler too sees only what is chosen."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError, listed
from idsbench._runtime.memo import Arrays, digest, remember
from idsbench.config.job import Job
from idsbench.datasets.spec import loose_key
from idsbench.features.training_set import TrainingSet
from idsbench.models.random_forest import RandomForestClassifier
from idsbench.splits import stratify

RANKING_ROWS = 100_000
RANKING_TREES = 50


def with_chosen_features(job: Job, data: TrainingSet) -> TrainingSet:
    wanted, unwanted = map(job.config["model"].get, ("features", "without_features"))
    if wanted is None and not unwanted:
        return data
    allowed = _named(data, "features", wanted) if isinstance(wanted, list) else True
    data = _narrowed(data, np.flatnonzero(allowed & ~_named(data, "without_features", unwanted)))
    if not isinstance(wanted, int) or wanted >= len(data.features):
        return data
    if data.n_classes < 2:
        raise UserError(
            "Ranking features needs attacks to learn from. List model.features by name."
        )
    ranked = remember(job.cache_dir, ("ranking", data.key), lambda: _ranking(data, job.threads))
    return _narrowed(data, np.sort(ranked["best_first"][:wanted]))


def _ranking(data: TrainingSet, threads: int) -> Arrays:
    """By a forest's importances, on rows that are shared equally among the classes."""
    quotas = stratify.fair_quotas(np.bincount(data.y), RANKING_ROWS)
    rows = stratify.sample(data.y, quotas, np.random.default_rng(data.seed))
    forest = RandomForestClassifier(
        n_estimators=RANKING_TREES, random_state=data.seed, n_jobs=threads
    )
    forest.fit(data.X[rows], data.y[rows], (quotas[data.y[rows]] ** -0.5))
    return {"best_first": np.argsort(-forest.feature_importances_, kind="stable")}


def _named(data: TrainingSet, key: str, names: list[str] | None) -> NDArray[np.bool_]:
    own = [feature.name for feature in data.features]
    mask = np.zeros(len(own), bool)
    for name in map(str, names or ()):
        alike = [at for at, other in enumerate(own) if loose_key(other) == loose_key(name)]
        if name not in own and len(alike) != 1:
            raise UserError(f"model.{key} names {name!r}. The features are: {listed(own, 100)}.")
        mask[own.index(name) if name in own else alike] = True
    return mask


def _narrowed(data: TrainingSet, positions: NDArray[np.intp]) -> TrainingSet:
    if not len(positions):
        raise UserError("model.features and model.without_features leave no feature.")
    if len(positions) == len(data.features):
        return data
    return replace(
        data,
        X=data.X.take(positions, axis=1),
        features=tuple(data.features[at] for at in positions),
        key=f"{data.key}/{digest(positions.tolist())}",
    )
