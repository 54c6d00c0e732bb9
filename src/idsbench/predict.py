"""Scores new flows with a saved model."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench.console import stage
from idsbench.datasets import load_flows
from idsbench.datasets.dataset import Column, Dataset
from idsbench.models.base import Classifier
from idsbench.protocols.encoding import Encoder
from idsbench.threads import single_threaded_blas, thread_count
from idsbench.tracking.saved_model import SavedModel


class Predictor:
    def __init__(self, model: SavedModel) -> None:
        self.model = model
        _use_every_core(model.estimator)

    def read(self, path: Path, cache_dir: Path) -> Dataset:
        columns = [
            Column(f.name, f.categories, f.identifier, f.offset) for f in self.model.features
        ]
        return load_flows(
            self.model.dataset, path, columns, cache_dir=cache_dir, threads=thread_count(-1)
        )

    def score(self, flows: Dataset) -> Iterator[tuple[NDArray[np.intp], NDArray[np.floating]]]:
        """Block by block, in order: each flow's position in `classes`, and its probability."""
        names = [feature.name for feature in self.model.features]
        columns = {column.name: column for column in flows.columns}
        encoder = Encoder(self.model.features, [columns[name] for name in names])
        with stage("Predicting", len(flows)) as advance, single_threaded_blas():
            for block in filter(len, flows.blocks(names)):
                inputs = encoder.encode_in_place(block)
                codes, probabilities = self.model.estimator.predict_with_proba(inputs)
                yield codes, probabilities[np.arange(len(codes)), codes]
                advance(len(block))

    def predict(self, model_input: pd.DataFrame) -> pd.DataFrame:
        """MLflow's pyfunc interface. The frame goes through the same reader as a file."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "flows.parquet"
            pd.DataFrame(model_input).rename(columns=str).to_parquet(path, index=False)
            blocks = list(self.score(self.read(path, Path(folder) / "cache")))
        codes, confidence = map(np.concatenate, zip(*blocks, strict=True))
        classes = np.array(self.model.classes, object)[codes]
        index = getattr(model_input, "index", None)
        return pd.DataFrame({"class": classes, "confidence": confidence}, index)


def _use_every_core(estimator: Classifier) -> None:
    """A model, and each of its members, remembers the threads of the machine that trained it."""
    if "n_jobs" in estimator.get_params(deep=False):
        estimator.set_params(n_jobs=-1)
    for value in vars(estimator).values():
        for member in value if isinstance(value, list) else [value]:
            if isinstance(member, Classifier):
                _use_every_core(member)


def trusted_by_environment() -> list[str]:
    return os.environ.get("IDSBENCH_TRUST", "").replace(",", " ").split()


def _load_pyfunc(description: str) -> Predictor:
    """MLflow calls this by name, with the path of model.json."""
    return Predictor(SavedModel.load(Path(description).parent, trusted_by_environment()))
