"""Small generated data, as arrays, in-memory datasets and files."""

import numpy as np
import pandas as pd

from idsbench.datasets.dataset import Column, Dataset, Labels, ReadAudit
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet


def blobs(sizes, features=4, seed=0, spread=1.0):
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(len(sizes)), sizes).astype(np.int32)
    centres = 2 * rng.normal(size=(len(sizes), features))
    return (centres[y] + spread * rng.normal(size=(len(y), features))).astype(np.float32), y


def training_set(X, y, **fields):
    return TrainingSet(X, y, tuple(Feature(f"x{i}") for i in range(X.shape[1])), **fields)


def dataset(X, y, *, parts=None, columns=None, names=None):
    columns = columns or [Column(f"x{index}") for index in range(X.shape[1])]
    position = {column.name: index for index, column in enumerate(columns)}

    def blocks(wanted):
        for start in range(0, len(X), 97):
            yield X[start : start + 97].take([position[name] for name in wanted], axis=1)

    names = names or tuple(f"c{code}" for code in range(y.max() + 1))
    return Dataset(
        "table",
        tuple(columns),
        Labels(y.astype(np.int32), {"attack": names}, "c0"),
        parts or {},
        blocks,
        fingerprint="",
        audit=ReadAudit(rows_read=len(y)),
    )


def flows(names=("ok", "scan", "flood"), sizes=(300, 80, 30), seed=0):
    X, y = blobs(sizes, seed=seed)
    frame = pd.DataFrame(X.round(3), columns=list("abcd")).astype(float).round(3)
    frame["proto"] = np.random.default_rng(seed).choice(["tcp", "udp", "icmp"], len(y))
    frame["label"] = np.array(names, object)[y]
    return frame.sample(frac=1, random_state=seed).reset_index(drop=True)


def custom(path, frame=None):
    """Writes `frame`, and returns the overrides that train on it."""
    (flows() if frame is None else frame).to_csv(path, index=False)
    return "dataset=custom", f"dataset.path='{path}'", "dataset.label=label"
