"""`idsbench predict`: one output row for each flow of a file."""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from mlflow.exceptions import MlflowException
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError, listed
from idsbench._runtime.plain_text import spreadsheet_text, terminal_text
from idsbench._runtime.progress import err, showing_progress
from idsbench.cli.output import opened_output
from idsbench.config import dataset_keys
from idsbench.config.schema import check_values
from idsbench.datasets.dataset import Dataset
from idsbench.datasets.labels import spelling_key
from idsbench.evaluation.metrics import Confusion
from idsbench.evaluation.result import HEADLINE
from idsbench.features.encoding import unknown_values
from idsbench.persistence.predictor import Predictor, trusted_by_environment
from idsbench.persistence.saved_model import SavedModel
from idsbench.tracking.store import open_store


def main(
    run: str,
    file: Path,
    settings: list[str],
    out: Path | None,
    overwrite: bool,
    force: bool,
    trust: list[str],
    output_dir: Path,
) -> None:
    if out is not None and out.exists() and file.exists() and out.samefile(file):
        raise UserError(f"--out names the input file, {file}.")
    reading = _reading_settings(settings)
    sys.path.append(str(Path.cwd()))  # for a plugged-in class, as in `run`
    store = open_store(output_dir)
    found = store.find(run)
    with (
        opened_output(out, overwrite) as stream,
        tempfile.TemporaryDirectory(
            dir=output_dir if os.access(output_dir, os.W_OK) else None
        ) as scratch,
    ):
        try:
            folder = store.client.download_artifacts(found.info.run_id, "model", scratch)
        except MlflowException as error:
            why = "it has no saved model" if store.has_files(found) else "its files are missing"
            raise UserError(f"Run {found.info.run_id} cannot predict: {why}.") from error
        model = SavedModel.load(Path(folder), [*trust, *trusted_by_environment()])
        if reading and (model.dataset["name"] != "custom" or model.dataset.get("spec")):
            raise UserError(f"{settings[0]} is for models of dataset=custom with no spec file.")
        predictor = Predictor(replace(model, dataset=model.dataset | reading), force)
        with showing_progress():
            flows, notes = predictor.read(file, Path(scratch) / "cache", remedy="add --force")
            predicted = _write(predictor, flows, stream)
    lines = [f"Scored {len(flows):,} flows with {found.info.run_name}."]
    lines += [f"Not flows: {count:,} {why}." for why, count in flows.audit.dropped.items()]
    lines += [f"Passed over {name}: {why}" for name, why in flows.audit.files_passed_over.items()]
    lines += _new_categories(flows, model)
    lines += _scores(flows, model, predicted)
    err.print(terminal_text("\n".join([*lines, *flows.audit.notes, *notes])))


def _write(predictor: Predictor, flows: Dataset, stream: BinaryIO) -> NDArray[np.int16]:
    """Returns each flow's position among the model's distinct classes."""
    classes = pa.array(dict.fromkeys(predictor.model.classes).keys())
    files = pa.array(name for name, _ in flows.files)
    ends, places = np.cumsum([rows for _, rows in flows.files]), flows.places()
    first, second, *others = predictor.model.answers
    origin = [("row", pa.int64()), *[("file", pa.string())] * (len(files) > 1)]
    schema = pa.schema([first, second.with_type(pa.float32()), *origin, *others])
    predicted, start = np.empty(len(flows), np.int16), 0
    with pyarrow.csv.CSVWriter(stream, schema) as writer:
        for answers in predictor.score(flows):
            rows = np.arange(start, start + len(answers))
            columns = dict(zip(answers.column_names, answers.columns, strict=True)) | {
                "confidence": answers["confidence"].to_numpy().round(6),
                "row": places[rows],
                "file": files.take(np.searchsorted(ends, rows, side="right")),
            }
            for name in (column.name for column in schema if column.type == pa.string()):
                columns[name] = _for_spreadsheets(columns[name])
            writer.write(pa.table(columns, schema=schema))
            predicted[rows] = pc.index_in(answers["class"], classes)
            start += len(answers)
    return predicted


def _for_spreadsheets(texts: pa.Array) -> pa.Array:
    distinct = texts.unique()
    return pa.array(map(spreadsheet_text, distinct.to_pylist())).take(pc.index_in(texts, distinct))


def _reading_settings(settings: list[str]) -> dict[str, str]:
    values = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if key not in ("dataset.encoding", "dataset.decimal"):
            raise UserError(
                f"After its one file, predict takes dataset.encoding= and dataset.decimal=, "
                f"and not {setting}."
            )
        values[key.removeprefix("dataset.")] = value
    check_values(values, dataset_keys.SCHEMA, "dataset.")
    return values


def _new_categories(flows: Dataset, model: SavedModel) -> list[str]:
    values = {column.name: column.categories or () for column in flows.columns}
    return [
        f"Values of {feature.name} that training never saw: {listed(unknown)}."
        for feature in model.features
        if feature.categories is not None
        and (unknown := unknown_values(feature.categories, values[feature.name]))
    ]


def _scores(flows: Dataset, model: SavedModel, predicted: NDArray[np.int16]) -> list[str]:
    labelled = flows.labels.leaves >= 0
    if not labelled.any() or model.level not in flows.labels.names:
        return []
    truth, own = flows.labels.at(model.level)
    # A label in another letter case is the model's class, and no class that it missed.
    known = {spelling_key(name): name for name in model.classes}
    named = [name if name in model.classes else known.get(spelling_key(name), name) for name in own]
    classes = tuple(dict.fromkeys([*model.classes, *named]))
    truth = np.array([classes.index(name) for name in named])[truth[labelled]]
    benign = flows.labels.benign
    scores = Confusion.of(truth, predicted[labelled], classes, benign).scores()
    shown = ", ".join(
        f"{label} {scores[key]:.4f}" for key, label in HEADLINE.items() if key in scores
    )
    return [f"On its {labelled.sum():,} labelled flows: {shown}."]
