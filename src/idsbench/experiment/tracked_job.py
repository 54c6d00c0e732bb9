"""A job as a run in MLflow."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from mlflow.entities import Run

from idsbench._runtime.memory import PeakMemory
from idsbench._runtime.progress import stage
from idsbench.config.job import Job
from idsbench.datasets.dataset import Dataset
from idsbench.evaluation.result import Result
from idsbench.experiment.building import build
from idsbench.experiment.evaluating import evaluate
from idsbench.experiment.job_data import read_dataset
from idsbench.tracking import identity, lifecycle, logbook
from idsbench.tracking.store import Store, open_store


class Tracked(NamedTuple):
    run: Run
    result: Result | None
    """None where an earlier run stands for the job."""


def run_job(job: Job, resume: bool = False) -> Tracked:
    build(job)  # a wrong setting leaves no run, and reads no data
    store = open_store(job.output_dir, create=True)
    with PeakMemory() as memory:
        with lifecycle.recording_failure(store, job.name, identity.params(job)):
            dataset = read_dataset(job)
        return track(store, job, dataset, lambda: evaluate(job, dataset), memory, resume)


def track(
    store: Store,
    job: Job,
    dataset: Dataset,
    compute: Callable[[], Result],
    memory: PeakMemory | None = None,
    resume: bool = False,
) -> Tracked:
    tags, name = identity.tags(job, dataset), logbook.run_name(job, dataset.synthetic)
    # A second sweep that reaches this job waits here, and then finds it done.
    with FileLock(job.cache_dir / "locks" / tags["job_key"]):
        lifecycle.close_abandoned_runs(store, tags["job_key"])
        if resume and (done := lifecycle.finished_run(store, tags["job_key"])):
            return Tracked(done, None)
        with lifecycle.tracked_run(store, name, identity.params(job), tags) as run_id:
            result = compute()
            scratch = tempfile.TemporaryDirectory(dir=job.cache_dir, prefix="run-")
            with stage("Logging to MLflow"), scratch as folder:
                logbook.write_artifacts(Path(folder), result)
                store.client.log_artifacts(run_id, folder)
            cost = {"peak_memory_mb": memory.megabytes} if memory else {}
            logbook.log_result(store, run_id, result, cost)
    return Tracked(store.client.get_run(run_id), result)
