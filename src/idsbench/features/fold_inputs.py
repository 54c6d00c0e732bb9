"""A fold's rows as a model sees them."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from idsbench.features.encoding import Encoder, Feature, encoded_rows
from idsbench.features.training_set import Balanced, Level, TrainingSet
from idsbench.splits.split import Fold, Split
from idsbench.splits.stratify import Rows


def training_set(
    split: Split, fold: Fold, balancer: Callable[[TrainingSet], Balanced] | None, seed: int
) -> TrainingSet:
    X, features = encoded_rows(split.dataset, split.columns, fold.train_rows)
    labels = split.dataset.labels.take(fold.train_rows)
    levels = {level: Level(*labels.at(level)) for level in labels.names}
    own = levels[split.level]
    return TrainingSet(
        X,
        own.y,
        features,
        benign=own.classes.index(labels.benign) if labels.benign in own.classes else None,
        levels=levels,
        level=split.level,
        balancer=balancer,
        seed=seed,
        key=fold.key,
        keys=split.keys.take(fold.train_rows),
    )


def encoded_blocks(
    split: Split, features: Sequence[Feature], rows: Rows
) -> Iterator[NDArray[np.float32]]:
    """Test rows are only ever streamed."""
    split = split.with_features(features)
    encoder = Encoder(features, split.columns)
    return map(encoder.encode_in_place, split.dataset.select(split.audit.features, rows))
