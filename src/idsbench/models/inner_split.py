"""The split on which tree models judge trees, masks and settings during training."""

import numpy as np

from idsbench.features.training_set import TrainingSet
from idsbench.splits import stratify


def inner_split(data: TrainingSet, share: float, max_rows: int) -> tuple[TrainingSet, TrainingSet]:
    """A side to fit and real rows to score on, of about `max_rows` together at most.

    With one row per class nothing can be held out, and the fitted rows are scored.
    """
    if data.weight is not None and not data.weight.all():  # or a side could weigh nothing
        data = data.take(np.flatnonzero(data.weight), "weighted")
    if len(data.y) > max_rows:
        rows, _ = stratify.holdout(data.y, 1 - max_rows / len(data.y), [data.seed, 3])
        data = data.take(rows, f"sample of {max_rows}")
    fit, held = data.holdout(share)
    return fit, held if len(held.y) else fit
