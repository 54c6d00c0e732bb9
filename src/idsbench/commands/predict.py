"""`idsbench predict`: one output row for each flow of a file."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from mlflow.exceptions import MlflowException
from numpy.typing import NDArray

from idsbench.commands.output import opened_output
from idsbench.console import err, showing_progress
from idsbench.datasets.dataset import Dataset
from idsbench.errors import UserError
from idsbench.evaluation.metrics import Confusion
from idsbench.plain_text import spreadsheet_text, terminal_text
from idsbench.predict import Predictor, trusted_by_environment
from idsbench.summary import HEADLINE
from idsbench.tracking.saved_model import SavedModel
from idsbench.tracking.store import open_store

SCHEMA = pa.schema({"class": pa.string(), "confidence": pa.float32()})


def main(
    run: str, file: Path, out: Path | None, overwrite: bool, trust: list[str], output_dir: Path
) -> None:
    if out is not None and out.exists() and file.exists() and out.samefile(file):
        raise UserError(f"--out names the input file, {file}.")
    sys.path.append(str(Path.cwd()))  # for a plugged-in class, as in `run`
    store = open_store(output_dir)
    found = store.find(run)
    with (
        opened_output(out, overwrite) as stream,
        tempfile.TemporaryDirectory(dir=output_dir if output_dir.is_dir() else None) as scratch,
    ):
        try:
            folder = store.client.download_artifacts(found.info.run_id, "model", scratch)
        except MlflowException as error:
            raise UserError(f"The files of run {found.info.run_id} are missing.") from error
        model = SavedModel.load(Path(folder), [*trust, *trusted_by_environment()])
        predictor = Predictor(model)
        names = pa.array(map(spreadsheet_text, model.classes))
        predicted = []
        with showing_progress():
            flows = predictor.read(file, Path(scratch) / "cache")
            with pyarrow.csv.CSVWriter(stream, SCHEMA) as writer:
                for codes, confidence in predictor.score(flows):
                    writer.write(pa.table([names.take(codes), confidence.round(6)], schema=SCHEMA))
                    predicted.append(codes.astype(np.int16))
    lines = [f"Scored {len(flows):,} flows with {found.info.run_name}."]
    lines += [f"Not flows: {count:,} {why}." for why, count in flows.audit.dropped.items()]
    lines += [f"Passed over {name}: {why}" for name, why in flows.audit.files_passed_over.items()]
    if predicted:
        lines += _scores(flows, model, np.concatenate(predicted))
    err.print(terminal_text("\n".join([*lines, *flows.audit.notes])))


def _scores(flows: Dataset, model: SavedModel, predicted: NDArray[np.int16]) -> list[str]:
    labelled = flows.labels.leaves >= 0
    if not labelled.any() or model.level not in flows.labels.names:
        return []
    truth, own = flows.labels.at(model.level)
    classes = (*own, *(name for name in model.classes if name not in own))
    position = np.array([classes.index(name) for name in model.classes])
    benign = flows.labels.benign
    scores = Confusion.of(truth[labelled], position[predicted[labelled]], classes, benign).scores()
    shown = ", ".join(
        f"{label} {scores[key]:.4f}" for key, label in HEADLINE.items() if key in scores
    )
    return [f"On its {labelled.sum():,} labelled flows: {shown}."]
