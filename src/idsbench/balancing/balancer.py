"""Applies a sampler to a `TrainingSet`, whether it is ours or any of imbalanced-learn's."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import remember
from idsbench._runtime.memo.plug_ins import identify
from idsbench._runtime.progress import stage
from idsbench.balancing.external_sampler import resample
from idsbench.balancing.plan import Plan
from idsbench.balancing.sampler import Sampler
from idsbench.datasets.dataset import Column, Dataset
from idsbench.features.encoding import categorical_mask, encoded_rows
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.splits.stratify import Rows


@dataclass(frozen=True)
class Balancer:
    sampler: Any
    cache_dir: Path | None = None
    shrink: bool = True
    """False when the protocol has already let the sampler choose rows, before its split."""
    afresh: bool = False
    """Whether to do again what the cache holds."""

    @property
    def gives_weights(self) -> bool:
        return _plans(self.sampler) and self.sampler.weights(np.zeros(1, np.int32)) is not None

    def __call__(self, data: TrainingSet) -> Balanced:
        with stage("Balancing"):
            return self._planned(data) if _plans(self.sampler) else resample(self.sampler, data)

    def select(
        self, dataset: Dataset, columns: Sequence[Column], rows: Rows, y: NDArray[np.int32]
    ) -> Rows:
        """The sampler's choice among `rows`, whose classes are `y`."""
        if not _plans(self.sampler):
            raise UserError(
                f"This protocol lets the sampler choose rows before the split, which "
                f"{type(self.sampler).__name__} cannot do apart from its other work. "
                "Add eval.select_before_split=false."
            )
        X, features = encoded_rows(dataset, columns, rows)
        codes = np.unique(y, return_inverse=True)[1].astype(np.int32)
        return rows[self.sampler.plan(X, codes, categorical_mask(features), grow=False).source]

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
