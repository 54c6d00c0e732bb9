"""Datasets and stored runs as DataFrames."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from mlflow.entities import Run

from idsbench._runtime.memory import require_memory
from idsbench.config.job import GROUPS, Job
from idsbench.datasets.dataset import Dataset
from idsbench.experiment.job_data import limits_of
from idsbench.splits.split import checked_level

FLAGS = ("leak_free", "complete_edition", "synthetic", "trained_outside")
FIRST = ["name", *GROUPS, "seed", "level", *FLAGS, "f1_macro", "accuracy"]


def dataset_frame(job: Job, dataset: Dataset) -> pd.DataFrame:
    """Its index is the `row` of a run's predictions."""
    rows = limits_of(job).sample(np.arange(len(dataset)), dataset.labels.leaves, job.seed)
    columns = [column for column in dataset.columns if not column.identifier]
    names = [column.name for column in columns]
    require_memory(8 * len(rows) * len(names), f"{len(rows):,} rows", "Set dataset.max_rows.")
    frame = pd.DataFrame(dataset.matrix(names, rows), pd.Index(rows, name="row"), names, copy=False)
    for column in columns:
        if column.categories is not None:
            codes = frame[column.name].fillna(-1).astype(int)
            frame[column.name] = pd.Categorical.from_codes(codes, column.categories)
        elif column.offset:
            frame[column.name] = frame[column.name].astype(float) + column.offset
    for column in (dataset.column(name, "eval.keep_columns") for name in job.protocol.keep_columns):
        if column.identifier:
            cells = pa.chunked_array(dataset.cells(column.name)).take(rows).to_pandas()
            frame[column.name] = cells.str.decode("utf-8", "replace").to_numpy()
    y, classes = dataset.labels.at(checked_level(dataset, job.config["dataset"]["level"]))
    frame = frame.rename(columns={"label": "label (feature)"})
    return frame.assign(
        label=pd.Categorical.from_codes(y[rows], classes).remove_unused_categories()
    )


def runs_frame(runs: Sequence[Run]) -> pd.DataFrame:
    records = [
        {
            "name": run.info.run_name,
            "started": pd.Timestamp(run.info.start_time, unit="ms", tz="UTC"),
            **dict(sorted(run.data.metrics.items())),
            **dict(sorted(run.data.params.items())),
            "seed": int(run.data.params["seed"]),
            **{key: run.data.tags.get(key) for key in ("level", "task_key", "method_key")},
            **{key: run.data.tags.get(key) == "true" for key in FLAGS},
        }
        for run in runs
    ]
    frame = pd.DataFrame(records, pd.Index([run.info.run_id for run in runs], name="run_id"))
    return frame.reindex(columns=list(dict.fromkeys([*FIRST, *frame]))).reset_index()
