"""Figures by class that a run keeps in its files, and not among its metrics."""

import csv
import io
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from mlflow.artifacts import load_text
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from idsbench._runtime.errors import UserError
from idsbench.datasets.spec_file import load_spec
from idsbench.reports.series import Series


def _train_support(run: Run, label: str) -> float:
    audit = json.loads(_text(run.info.artifact_uri, "audit.json"))
    return audit["class_rows_before_balancing"][label]


def _share_called_benign(run: Run, label: str) -> float:
    params = run.data.params
    benign: str | None = params.get("dataset.benign", "null")
    if benign == "null":
        benign = load_spec(params.get("dataset.spec", params["dataset.name"])).benign
    if benign in (None, label):
        raise KeyError(label)
    header, *rows = csv.reader(io.StringIO(_text(run.info.artifact_uri, "confusion_matrix.csv")))
    counts = {name: list(map(int, counts)) for name, *counts in rows}
    own = counts.get(label) or counts[f"'{label}"]  # as it is guarded for spreadsheets
    return dict(zip(header[1:], own, strict=True)).get(benign, 0) / sum(own)


STORED: dict[str, Callable[[Run, str], float]] = {
    "train_support": _train_support,
    "share_called_benign": _share_called_benign,
}


def stored_scores(series: Series, metric: str, label: str) -> dict[str, float]:
    """By seed, of the runs that have it. A store can be copied without its artifacts."""
    scores = {}
    for seed, run in series.runs.items():
        with suppress(MlflowException, OSError, UserError, KeyError, ZeroDivisionError):
            scores[seed] = STORED[metric](run, label)
    return scores


@cache
def _text(artifact_uri: str, name: str) -> str:
    return load_text(f"{artifact_uri}/{name}")
