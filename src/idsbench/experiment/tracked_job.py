"""One job, from files to MLflow."""

import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from idsbench._runtime.memory import PeakMemory
from idsbench._runtime.progress import stage
from idsbench.cli.outcomes import Outcome
from idsbench.cli.run_summary import print_summary
from idsbench.config.job import Job
from idsbench.experiment.building import build_balancer, build_model
from idsbench.experiment.evaluating import Trainer, sparing_scores
from idsbench.experiment.job_data import read_dataset, split_rows
from idsbench.tracking import identity, lifecycle, logbook
from idsbench.tracking.store import open_store


def run_job(job: Job) -> Outcome:
    balancer = build_balancer(job)
    model = build_model(job, balancer)
    store = open_store(job.output_dir, create=True)
    with PeakMemory() as memory:
        with lifecycle.recording_failure(store, job.name, identity.params(job)):
            dataset = read_dataset(job)
        tags = identity.tags(job, dataset)
        name = logbook.run_name(job, dataset.synthetic)
        # A second sweep that reaches this job waits here, and then finds it done.
        with FileLock(job.cache_dir / "locks" / tags["job_key"]):
            lifecycle.close_abandoned_runs(store, tags["job_key"])
            if job.resume and (done := lifecycle.finished_run(store, tags["job_key"])):
                return Outcome.of(job, "skipped", done)
            with (
                lifecycle.tracked_run(store, name, identity.params(job), tags) as run_id,
                tempfile.TemporaryDirectory(dir=job.cache_dir, prefix="run-") as folder,
            ):
                split = split_rows(job, dataset, balancer)
                result, fitted = Trainer(job, split, balancer, model).run()
                with stage("Logging to MLflow"):
                    draft = Path(folder) / "draft"
                    with sparing_scores("The model is not saved", result.missing):
                        fitted.save(draft)
                        draft.rename(draft.with_name("model"))
                    shutil.rmtree(draft, ignore_errors=True)
                    logbook.write_artifacts(Path(folder), job, result)
                    store.client.log_artifacts(run_id, folder)
                    logbook.log_result(store, run_id, result, {"peak_memory_mb": memory.megabytes})
    if not job.in_sweep:
        print_summary(job, name, run_id, result)
    return Outcome.of(job, "finished", store.client.get_run(run_id))
