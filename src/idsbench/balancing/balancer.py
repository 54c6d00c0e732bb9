"""Applies a sampler to a `TrainingSet`, whether it is ours or any of imbalanced-learn's."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import remember
from idsbench._runtime.memo.plug_ins import identify
from idsbench._runtime.progress import stage
from idsbench.balancing.external import resample
from idsbench.balancing.plan import Plan
from idsbench.balancing.sampler import Sampler
from idsbench.features.encoding import Feature, categorical_mask
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.splits.stratify import Rows


@dataclass
class Balancer:
    sampler: Any
    cache_dir: Path | None = None
    shrink: bool = True
    """False when the protocol has already let the sampler choose rows, before its split."""
    sizes: dict[int, NDArray[np.int64]] = field(default_factory=dict)
    """For each number of real rows that was balanced, the resulting rows by class."""
    afresh: bool = False
    """Whether to do again what the cache holds."""

    @property
    def gives_weights(self) -> bool:
        return _plans(self.sampler) and self.sampler.weights(np.zeros(1, np.int32)) is not None

    def __call__(self, data: TrainingSet) -> Balanced:
        with stage("Balancing"):
            balanced = self._planned(data) if _plans(self.sampler) else resample(self.sampler, data)
        self.sizes[len(data.y)] = np.bincount(balanced.y, minlength=data.n_classes)
        return balanced

    def select(
        self, X: NDArray[np.float32], y: NDArray[np.int32], features: tuple[Feature, ...]
    ) -> Rows:
        if not _plans(self.sampler):
            raise UserError(
                f"This protocol lets the sampler choose rows before the split, which "
                f"{type(self.sampler).__name__} cannot do apart from its other work. "
                "Add eval.select_before_split=false."
            )
        return self.sampler.select(X, y, categorical_mask(features))

    @property
    def key(self) -> Any:
        """Names what `select` chooses, for the cache of splits."""
        return uuid.uuid4().hex if self.afresh else identify(self.sampler)

    def _planned(self, data: TrainingSet) -> Balanced:
        arrays = remember(
            self.cache_dir if data.key else None,
            ("plan", data.key, identify(self.sampler), self.shrink),
            lambda: vars(self.sampler.plan(data.X, data.y, data.categorical, shrink=self.shrink)),
            afresh=self.afresh,
        )
        plan = Plan(**arrays)
        X: Any = plan.apply(data.X, data.categorical, self.sampler.n_jobs)
        y = data.y[plan.source]
        return Balanced(X, y, self.sampler.weights(y), plan.source)


def adds_rows(sampler: Any) -> bool:
    """False only for a sampler that is known neither to make nor to copy rows."""
    kind = type(sampler)
    if _plans(sampler):
        chooses = all(step.__module__.startswith("idsbench.") for step in (kind.plan, kind._keep))
        return not chooses or kind._final_sizes is not Sampler._final_sizes
    return (
        not kind.__module__.startswith("imblearn.under_sampling.")
        or kind.__name__ == "ClusterCentroids"
        or getattr(sampler, "replacement", False)
    )


def _plans(sampler: Any) -> bool:
    """Whether its plan is all that it does: a subclass may resample in a way of its own."""
    return isinstance(sampler, Sampler) and all(
        getattr(type(sampler), name) is getattr(Sampler, name)
        for name in ("fit_resample", "_fit_resample")
    )
