"""One job, from files to MLflow."""

import tempfile
from pathlib import Path

import yaml
from filelock import FileLock

from idsbench import CONF_DIR
from idsbench.assembly import build_balancer, build_model
from idsbench.balancing.balancer import Balancer
from idsbench.console import stage
from idsbench.datasets import load_dataset
from idsbench.datasets.dataset import Dataset
from idsbench.errors import UserError
from idsbench.outcome import Outcome
from idsbench.protocols import cross
from idsbench.protocols.folds import Split, checked_level, split_dataset
from idsbench.resources import PeakMemory
from idsbench.settings.job import Job
from idsbench.summary import print_summary
from idsbench.tracking import identity, lifecycle, logbook
from idsbench.tracking.store import open_store
from idsbench.training import Trainer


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
                return Outcome.of(name, "skipped", done.info.run_id, done.data.metrics)
            with (
                lifecycle.tracked_run(store, name, identity.params(job), tags) as run_id,
                tempfile.TemporaryDirectory(dir=job.cache_dir, prefix="run-") as folder,
            ):
                split = split_rows(job, dataset, balancer)
                result, fitted = Trainer(job, split, balancer, model).run()
                with stage("Logging to MLflow"):
                    logbook.write_artifacts(Path(folder), job, result)
                    fitted.save(Path(folder) / "model")
                    store.client.log_artifacts(run_id, folder)
                    logbook.log_result(store, run_id, result, {"peak_memory_mb": memory.megabytes})
    if not job.in_sweep:
        print_summary(job, name, run_id, result)
    return Outcome.of(name, "finished", run_id, result.metrics)


def read_dataset(job: Job) -> Dataset:
    protocol, settings = job.protocol, job.config["dataset"]

    def load(settings: dict[str, object]) -> Dataset:
        return load_dataset(
            settings,
            data_dir=job.data_dir,
            cache_dir=job.cache_dir,
            seed=0,  # one sample for all seeds, so that their runs are on the same data
            threads=job.threads,
            without_parts=protocol.unused_parts,
        )

    if protocol.split != "cross":
        return load(settings)
    other = CONF_DIR / "dataset" / f"{protocol.test_dataset}.yaml"
    if not other.is_file():
        choices = ", ".join(sorted(path.stem for path in other.parent.glob("*.yaml")))
        raise UserError(f"eval.test_dataset={protocol.test_dataset} is not one of {choices}.")
    shared = {key: settings.get(key) for key in ("max_rows", "max_rows_per_class", "download")}
    own = yaml.safe_load(other.read_text("utf-8")) | shared | {"path": protocol.test_path}
    train = load(settings)
    return cross.join(train, load(own), checked_level(train, settings["level"]))


def split_rows(job: Job, dataset: Dataset, balancer: Balancer | None) -> Split:
    early = balancer if job.protocol.select_before_split else None
    return split_dataset(
        dataset,
        job.protocol,
        level=job.config["dataset"]["level"],
        seed=job.seed,
        cache_dir=job.cache_dir,
        select=early.select if early else None,
        select_key=early.key if early else None,
    )
