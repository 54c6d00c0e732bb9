"""The suite's datasets as arrays, split and encoded as a run would."""

import tempfile
from typing import NamedTuple

import numpy as np
from timing import DATA_DIR, THREADS

from idsbench.config.job import Job
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.features.fold_inputs import encoded_blocks, training_set
from idsbench.interface import arguments


class Arrays(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    X_test: np.ndarray
    y_test: np.ndarray
    categorical: np.ndarray
    benign: int | None


def job_of(output_dir: str, *overrides: str) -> Job:
    return arguments.job_of(
        overrides, {"data_dir": DATA_DIR, "output_dir": output_dir, "threads": THREADS}
    )


def load(name: str, protocol: str = "auto", seed: int = 0) -> Arrays:
    """Use the protocol `validation` to choose settings: it never touches the test rows."""
    with tempfile.TemporaryDirectory() as scratch:
        job = job_of(scratch, f"dataset={name}", f"eval={protocol}", f"seed={seed}")
        split = split_rows(job, read_dataset(job), None)
        fold = split.fold(1)
        data = training_set(split, fold, None, seed)
        return Arrays(
            data.X,
            split.y[fold.train_rows],
            np.concatenate(list(encoded_blocks(split, data.features, fold.test_rows))),
            split.y[fold.test_rows],
            data.categorical,
            split.benign,
        )


def enlarge(data: Arrays, rows: int, seed: int = 0) -> Arrays:
    """`rows` training rows drawn from the real ones, each measurement changed by about 1%.

    Exact copies would flatter code that merges duplicates. Categories, flags and zeros stay.
    """
    rng = np.random.default_rng(seed)
    picked = rng.integers(len(data.y), size=rows)
    X = data.X[picked]
    is_flag = np.isin(data.X, (0, 1)).all(axis=0)
    spread = np.where(data.categorical | is_flag, 0, 0.01).astype(np.float32)
    for start in range(0, rows, 65_536):
        block = X[start : start + 65_536]
        block *= 1 + spread * rng.standard_normal(block.shape, np.float32)
    return data._replace(X=X, y=data.y[picked])
