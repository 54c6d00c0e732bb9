"""Writes one job's result to its run."""

import json
import math
import re
import shutil
import time
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import yaml
from mlflow.entities import Dataset, DatasetInput, Metric, RunTag
from mlflow.exceptions import MlflowException

from idsbench._runtime.plain_text import csv_text
from idsbench.config.job import Job
from idsbench.config.roles import Role, role_of
from idsbench.datasets.spec_file import portable
from idsbench.evaluation.metrics import Confusion
from idsbench.evaluation.pictures import draw_run
from idsbench.evaluation.result import Result, sparing_scores
from idsbench.persistence.saved_model import SavedModel
from idsbench.tracking.findings import LONGEST_TAG, as_tag
from idsbench.tracking.identity import flag
from idsbench.tracking.names import safe_names
from idsbench.tracking.store import Store

MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
"""What MLflow would take for markup or a link. A backslash escapes only some of these there."""


def saved_model(result: Result) -> SavedModel:
    assert result.trained is not None
    split, given = result.split, result.job.config["dataset"]
    settings = {key: v for key, v in given.items() if role_of(f"dataset.{key}") in Role.SCORES}
    if settings.get("spec"):
        settings["spec"] = portable(settings["spec"])
    return SavedModel(*result.trained, split.level, settings, split.dataset.synthetic)


def write_artifacts(folder: Path, result: Result) -> None:
    if result.trained:  # first, since the audit says whether it failed
        with sparing_scores("The model is not saved", result.missing):
            saved_model(result).save(folder / "draft")
            (folder / "draft").rename(folder / "model")
        shutil.rmtree(folder / "draft", ignore_errors=True)
    job, synthetic = result.job, result.split.dataset.synthetic
    by_class = result.by_class
    texts = {
        "config.yaml": yaml.safe_dump(job.config, sort_keys=False, allow_unicode=True),
        "audit.json": json.dumps(result.audit(), indent=1, ensure_ascii=False),
        "confusion_matrix.csv": _confusion_table(result.confusion),
        "per_class.csv": csv_text(
            [["class", *next(iter(by_class.values()))]]
            + [[name, *scores.values()] for name, scores in by_class.items()]
        ),
    }
    if result.thresholds:
        curve = result.thresholds.curve()
        texts["attack_curve.csv"] = csv_text([curve, *np.column_stack([*curve.values()]).tolist()])
    if job.config["model"].get("features") or job.config["model"].get("without_features"):
        texts["features.csv"] = csv_text(
            [name] for name in ("feature", *result.split.audit.features)
        )
    for level, confusion in result.level_confusions.items():
        texts[f"confusion_matrix_{level}.csv"] = _confusion_table(confusion)
    pictures = draw_run(result, _final_name(result))
    files = {name: text.encode() for name, text in texts.items()} | pictures
    for name, content in (files | result.diagnostics.files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    table = result.predictions.table(result.split)
    table = table.replace_schema_metadata({"synthetic": flag(synthetic)})
    pq.write_table(table, folder / "predictions.parquet")


def log_result(store: Store, run_id: str, result: Result, extra: dict[str, float]) -> None:
    now = int(time.time() * 1000)
    values = result.metrics | extra
    safe_name = safe_names(result.by_class)
    for name, safe in safe_name.items():
        values |= {f"{key}/{safe}": value for key, value in result.by_class[name].items()}
    values |= {f"unseen_detection_rate/{safe_name[k]}": v for k, v in result.left_out_rates.items()}
    metrics = [Metric(k, value, now, 0) for k, value in values.items() if not math.isnan(value)]
    for key, curve in result.curves.items():
        steps = enumerate(curve, start=1)
        metrics += [Metric(key, value, now, step) for step, value in steps if not math.isnan(value)]
    audit = result.split.audit
    tags = {
        "leak_free": flag(audit.leak_free),
        "complete_edition": flag(result.complete),
        "trained_outside": flag(not result.trained),
        "leaks": as_tag(audit.leaks),
        "findings": as_tag(result.findings),
        "warnings": as_tag(result.warnings),
        "mlflow.runName": _final_name(result),
        "mlflow.note.content": _description(result),
        "level": result.split.level,
        "split": audit.description,
        "train_fingerprint": audit.train_fingerprint,
        "test_fingerprint": audit.test_fingerprint,
    } | {f"class/{safe}": name for name, safe in safe_name.items() if safe != name}
    store.client.log_batch(run_id, metrics, tags=[RunTag(k, value) for k, value in tags.items()])
    dataset = result.split.dataset
    shown = f"sample of {dataset.name}" if _is_sample(result) else dataset.name
    log_dataset(store, run_id, shown, dataset.fingerprint)


def log_dataset(store: Store, run_id: str, name: str, fingerprint: str) -> None:
    """Fills the Dataset column of MLflow's table of runs."""
    inputs = [DatasetInput(Dataset(name, fingerprint[:8], "code", "{}"), [])]
    try:
        store.client.log_inputs(run_id, inputs)
    except MlflowException:
        # MLflow looks for the dataset and then adds it. A parallel job did so in between.
        store.client.log_inputs(run_id, inputs)


def run_name(job: Job, synthetic: bool) -> str:
    return job.name[:220] + (" (synthetic)" if synthetic else "")


def _is_sample(result: Result) -> bool:
    """Generated data is no published edition, and no part of one either."""
    return result.split.audit.sampled if result.split.dataset.synthetic else not result.complete


def _final_name(result: Result) -> str:
    """The marks come first, since MLflow's list cuts names short."""
    marks = {"[leak] ": not result.split.audit.leak_free, "[sample] ": _is_sample(result)}
    name = run_name(result.job, result.split.dataset.synthetic)
    return "".join(mark for mark, applies in marks.items() if applies) + name


def _description(result: Result) -> str:
    """The reasons for the name's marks come first, since MLflow folds it after four lines."""
    dataset = result.split.dataset
    sentences = [f"Leak: {leak}" for leak in result.split.audit.leaks]
    if not (dataset.complete or dataset.synthetic):
        sentences.append(
            f"A sample: the files are not a whole published edition of {dataset.name} "
            f"({dataset.audit.rows_read:,} rows read)."
        )
    sentences += sorted([*result.warnings, *result.findings], key=lambda s: "A sample" not in s)
    lines = (MARKDOWN.sub(lambda m: f"&#{ord(m[0])};", " ".join(s.split())) for s in sentences)
    return "\n".join(f"- {line}" for line in lines)[:LONGEST_TAG]


def _confusion_table(confusion: Confusion) -> str:
    rows = zip(confusion.classes, confusion.counts.tolist(), strict=True)
    return csv_text([["true \\ predicted", *confusion.classes], *([n, *row] for n, row in rows)])
