"""Scores new flows with a saved model."""

import os
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench._runtime.threads import single_threaded_blas, thread_count
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.editions.paths import spec_of
from idsbench.datasets.flows import load_flows
from idsbench.datasets.units import UNITS, Clock, in_unit, powers
from idsbench.features.encoding import Encoder, Feature
from idsbench.features.familiarity import oddities
from idsbench.models.attack_score import attack_scores
from idsbench.models.detector import Detector
from idsbench.persistence.saved_model import SavedModel

MOST_FAULTS = 5


class Predictor:
    def __init__(self, model: SavedModel, force: bool = False) -> None:
        self.model, self.force = model, force

    def read(self, path: Path, cache_dir: Path, remedy: str) -> tuple[Dataset, list[str]]:
        """The flows in training's units, and what the user must know of them.

        Flows unlike training's are refused; `remedy` tells the caller's way to force them.
        """
        features, settings = self.model.features, self.model.dataset
        columns = [Column(f.name, f.categories, f.identifier, f.offset) for f in features]
        flows = load_flows(settings, path, columns, cache_dir=cache_dir, threads=thread_count(-1))
        clock, notes = Clock.of(columns, spec_of(settings)), list[str]()
        if clock and (unit := _training_unit(features, clock)) is not None:
            flows, notes = in_unit(flows, clock, unit)
        found = oddities(flows, features, clock)
        if not self.force and (faults := [oddity.text for oddity in found if oddity.grave]):
            raise UserError(
                f"These flows are unlike the model's training data. {_some(faults)} "
                f"Check the export and its units, or {remedy} to score them as they are."
            )
        return flows, [*notes, _some([oddity.text for oddity in found])] if found else notes

    def score(self, flows: Dataset) -> Iterator[pa.Table]:
        """The model's `answers`, block by block and in order."""
        names = [feature.name for feature in self.model.features]
        columns = {column.name: column for column in flows.columns}
        encoder = Encoder(self.model.features, [columns[name] for name in names])
        with stage("Predicting", len(flows)) as advance, single_threaded_blas():
            for block in filter(len, flows.blocks(names)):
                yield self._answers(encoder.encode_in_place(block))
                advance(len(block))

    def _answers(self, X: NDArray[np.float32]) -> pa.Table:
        model, estimator = self.model, self.model.estimator
        codes, probabilities = estimator.predict_with_proba(X)
        columns = [pa.array(model.classes).take(codes), probabilities[np.arange(len(X)), codes]]
        if (benign := estimator.benign_) is not None:
            columns += [attack_scores(probabilities, benign), codes != benign]
        if isinstance(estimator, Detector):
            reasons = np.full(len(X), "", object)
            if (unknown := codes == estimator.classes_[-1]).any():
                names = np.array([feature.name for feature in model.features], object)
                found = estimator.unusual_features(X[unknown])
                reasons[unknown] = ["; ".join(names[positions]) for positions in found]
            columns.append(reasons)
        return pa.table(columns, schema=model.answers)

    def predict(self, model_input: pd.DataFrame) -> pd.DataFrame:
        """Answers for raw flows. The frame goes through the same reader as a file.

        A row that is no flow, such as an empty one, keeps its place and gets no answer.
        """
        frame = pd.DataFrame(model_input).rename(columns=str)
        # Parquet has no column for numbers beside text, which is how JSON holds "Infinity".
        mixed = [name for name in frame if infer_dtype(frame[name]) in ("mixed", "mixed-integer")]
        frame = frame.astype(dict.fromkeys(mixed, "string"))
        filled = np.flatnonzero(frame.notna().any(axis=1))
        answers, places = self.model.answers.empty_table(), np.full(len(frame), -1)
        if len(filled):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "input"
                frame.iloc[filled].to_parquet(path, index=False)
                remedy = "load the model with model_config={'force': True}"
                flows, notes = self.read(path, Path(folder) / "cache", remedy)
                answers = pa.concat_tables(self.score(flows))
                places[filled[flows.places() - 1]] = np.arange(len(flows))
            if notes:
                warnings.warn(" ".join(notes), stacklevel=2)
        answers = answers.take(pa.array(places, mask=places < 0))
        return answers.to_pandas(types_mapper={pa.bool_(): pd.BooleanDtype()}.get).set_axis(
            frame.index
        )


def _training_unit(features: Sequence[Feature], clock: Clock) -> int | None:
    by_name = {feature.name: feature for feature in features}
    if (unit := by_name[clock.duration].unit) is not None:
        return unit
    # Where training noted none, its medians make a flow that tells it roughly.
    (power,) = powers(np.array([[by_name[name].fill for name in clock.evidence]], np.float32))
    return next((unit for unit in UNITS if abs(power - unit) <= 1), None)


def _some(sentences: Sequence[str]) -> str:
    more = len(sentences) - MOST_FAULTS
    return " ".join(sentences[:MOST_FAULTS]) + (f" And {more:,} more." if more > 0 else "")


def trusted_by_environment() -> list[str]:
    return os.environ.get("IDSBENCH_TRUST", "").replace(",", " ").split()
