"""The functions that Hydra calls for each job, here or in a launcher's worker."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig

from idsbench._runtime.progress import showing_progress
from idsbench.cli import search
from idsbench.cli.collector import collect_after_job, freeze_libraries, relax_collector
from idsbench.cli.failures import describe
from idsbench.cli.interrupts import handle_interrupts
from idsbench.cli.outcomes import Outcome
from idsbench.config.composing import checked_job, plain
from idsbench.config.job import GROUPS, Job
from idsbench.config.roles import Role, role_of

if TYPE_CHECKING:
    from idsbench.experiment.tracked_job import Tracked

NAMED = tuple(f"{key}=" for key in (*GROUPS, "seed"))


class JobFailedError(Exception):
    """A job of a sweep failed, and has said why."""


def single_job(config: DictConfig) -> Exception | None:
    """Returns its error: Hydra would print a report of its own about one that is raised."""
    try:
        run, result = _run(_checked_job(config, HydraConfig.get()), resume=False)
        from idsbench.cli.run_summary import print_summary

        assert result is not None
        print_summary(run.info.run_name, run.info.run_id, result)
    except Exception as error:
        return error
    return None


def sweep_job(config: DictConfig) -> float | None:
    """Returns macro-F1 on validation rows to a search, and no score to any other sweep."""
    hydra = HydraConfig.get()
    is_search = search.is_search(hydra)
    changes = (o for o in hydra.overrides.task if role_of(o) in Role.RESULT or o.startswith(NAMED))
    name = " ".join(changes)
    try:
        job = _checked_job(config, hydra)
        job = search.on_validation_rows(job) if is_search else job
        outcome = Outcome.of(job, _run(job, resume=not job.config["rerun"]))
    except Exception as error:
        outcome = Outcome(name, "failed", "", {}, describe(error))
    collect_after_job()
    folder = Path(hydra.runtime.output_dir)
    try:
        outcome.record(folder)
        if is_search and not outcome.error:
            search.record_trial(config, hydra, outcome.scores["f1_macro"])
    except OSError:
        for record in folder.glob("*.json"):  # a full disk leaves it cut short
            record.unlink()
        raise
    if is_search:
        return search.WORST_SCORE if outcome.error else outcome.scores["f1_macro"]
    if outcome.error:
        # Raised out here: Hydra keeps the exception, and with it every frame that it passed.
        raise JobFailedError(outcome.error)
    return None


def _checked_job(config: DictConfig, hydra: Any) -> Job:
    job = checked_job(plain(config), hydra, cores=1)
    return replace(job, threads=job.config["threads"] or _share_of_cores(hydra))


def _run(job: Job, resume: bool) -> "Tracked":
    relax_collector()
    handle_interrupts()
    from idsbench.experiment.tracked_job import run_job

    freeze_libraries("imported at the start")
    with showing_progress():
        return run_job(job, resume)


def _share_of_cores(hydra: Any) -> int:
    from idsbench._runtime.threads import thread_count

    cores = thread_count(-1)
    launcher: Any = hydra.launcher if hydra.mode == RunMode.MULTIRUN else {}
    if "n_jobs" in launcher:
        return max(1, cores // thread_count(launcher.n_jobs))
    if "cpus_per_task" in launcher:
        return launcher.cpus_per_task or 1
    if "ray" in launcher:
        return max(1, int(launcher.ray.remote.get("num_cpus", 1)))
    return cores
