"""`idsbench.load`, `split`, `run` and `results`.

Positional strings are the command line's overrides, and keywords are short for them. `model` and
`balancing` also take an object, and `config_dir` names a folder of your own configs.
"""

from pathlib import Path
from typing import Any

import pandas as pd

from idsbench._runtime.progress import showing_progress
from idsbench.experiment.job_data import read_dataset
from idsbench.experiment.tracked_job import run_job
from idsbench.interface.arguments import job_of
from idsbench.interface.finished_run import FinishedRun
from idsbench.interface.frames import dataset_frame, runs_frame
from idsbench.interface.open_split import OpenSplit
from idsbench.tracking.store import open_store


def load(*overrides: str, **settings: Any) -> pd.DataFrame:
    """The cleaned rows: their features, and their class in `label`. Nothing is filled in."""
    job = job_of(overrides, settings)
    with showing_progress():
        return dataset_frame(job, read_dataset(job))


def split(*overrides: str, **settings: Any) -> OpenSplit:
    """The rows that `run` would train and test on, for a model that you train yourself."""
    with showing_progress():
        return OpenSplit.of(job_of(("balancing=none", *overrides), settings))


def run(*overrides: str, **settings: Any) -> FinishedRun:
    """Train, test and log one job, as `idsbench run` does."""
    with showing_progress():
        return FinishedRun.of(run_job(job_of(overrides, settings)))


def results(output_dir: str | Path = "outputs") -> pd.DataFrame:
    """The store's finished runs, newest first, with their settings and metrics."""
    return runs_frame(open_store(Path(output_dir).expanduser()).finished_runs())
