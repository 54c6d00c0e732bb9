"""Applies a sampler to a `TrainingSet`, whether it is ours or any of imbalanced-learn's."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from idsbench.balancing.base import Sampler
from idsbench.balancing.neighbours import nearest
from idsbench.balancing.plan import Plan
from idsbench.balancing.training_set import Balanced, TrainingSet
from idsbench.console import stage
from idsbench.errors import UserError
from idsbench.memo import remember
from idsbench.protocols.encoding import Feature, categorical_mask
from idsbench.protocols.scaling import FlowScaler
from idsbench.protocols.stratify import Rows, rows_by_class


@dataclass
class Balancer:
    sampler: Any
    cache_dir: Path | None = None
    shrink: bool = True
    """False when the protocol has already let the sampler choose rows, before its split."""
    sizes: dict[int, NDArray[np.int64]] = field(default_factory=dict)
    """For each number of real rows that was balanced, the resulting rows by class."""

    @property
    def gives_weights(self) -> bool:
        ours = isinstance(self.sampler, Sampler)
        return ours and self.sampler.weights(np.zeros(1, np.int32)) is not None

    def __call__(self, data: TrainingSet) -> Balanced:
        with stage("Balancing"):
            ours = isinstance(self.sampler, Sampler)
            balanced = self._planned(data) if ours else self._external(data)
        self.sizes[len(data.y)] = np.bincount(balanced.y, minlength=data.n_classes)
        return balanced

    def select(
        self, X: NDArray[np.float32], y: NDArray[np.int32], features: tuple[Feature, ...]
    ) -> Rows:
        if not isinstance(self.sampler, Sampler):
            raise UserError(
                f"This protocol lets the sampler choose rows before the split, which "
                f"{type(self.sampler).__name__} cannot do apart from its other work. "
                "Add eval.select_before_split=false."
            )
        return self.sampler.select(X, y, categorical_mask(features))

    @property
    def key(self) -> Any:
        return type(self.sampler).__name__, self.sampler.get_params() | {"n_jobs": None}

    def _planned(self, data: TrainingSet) -> Balanced:
        arrays = remember(
            self.cache_dir if data.key else None,
            ("plan", data.key, self.key, self.shrink),
            lambda: vars(self.sampler.plan(data.X, data.y, data.categorical, shrink=self.shrink)),
        )
        plan = Plan(**arrays)
        X: Any = plan.apply(data.X, data.categorical, self.sampler.n_jobs)
        y = data.y[plan.source]
        return Balanced(X, y, self.sampler.weights(y), plan.source)

    def _external(self, data: TrainingSet) -> Balanced:
        """The sampler sees standardised columns; its rows take the nearest real row's codes."""
        scaler = FlowScaler.learn(data.X, np.zeros_like(data.categorical), tame_tails=False)
        standard = (data.X.astype(np.float64) - scaler.mean) / scaler.deviation
        sampler = clone(self.sampler)
        try:
            rows, y = sampler.fit_resample(standard, data.y)
        except (ValueError, RuntimeError) as error:
            raise UserError(f"{type(sampler).__name__} could not balance: {error}") from error
        source = np.empty(len(y), np.int64)
        for real, made in zip(rows_by_class(data.y), rows_by_class(y), strict=False):
            if len(made):
                closest = nearest(standard[real], rows[made], 1, getattr(sampler, "n_jobs", None))
                source[made] = real[closest[:, 0]]
        X = data.X[source]
        moved = (rows != standard[source]) & ~data.categorical
        X[moved] = (rows * scaler.deviation + scaler.mean)[moved]
        if len(np.unique(y)) < data.n_classes:
            raise UserError(f"{type(sampler).__name__} removed every row of a class.")
        return Balanced(X, y.astype(np.int32), None, source)
