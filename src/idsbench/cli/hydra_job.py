"""The functions that Hydra calls for each job, here or in a launcher's worker."""

import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any, cast

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import showing_progress
from idsbench.cli import search
from idsbench.cli.collector import collect_after_job, freeze_libraries, relax_collector
from idsbench.cli.failures import describe
from idsbench.cli.outcomes import Outcome
from idsbench.config.job import GROUPS, PLACES, Job, changed_settings, check_config


class JobFailedError(Exception):
    """A job of a sweep failed, and has said why."""


def single_job(config: DictConfig) -> Exception | None:
    """Returns its error: Hydra would print a report of its own about one that is raised."""
    try:
        _run(_checked_job(config, HydraConfig.get()))
    except Exception as error:
        return error
    return None


def sweep_job(config: DictConfig) -> float | None:
    """Returns macro-F1 on validation rows to a search, and no score to any other sweep."""
    hydra = HydraConfig.get()
    is_search = search.is_search(hydra)
    name = " ".join(o for o in hydra.overrides.task if o.partition("=")[0] not in PLACES)
    try:
        job = _checked_job(config, hydra)
        outcome = _run(search.on_validation_rows(job) if is_search else job)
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


def interrupt_on_sigterm() -> None:
    """A scheduler's polite kill then stops the workers and marks the runs, as Ctrl-C does."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, signal.default_int_handler)


def _checked_job(config: DictConfig, hydra: Any) -> Job:
    if missing := OmegaConf.missing_keys(config):
        raise UserError(f"Give a value for {', '.join(sorted(missing))}.")
    plain = cast(dict[str, Any], OmegaConf.to_container(config, resolve=True))
    check_config(plain)
    return Job(
        plain,
        choices={group: str(hydra.runtime.choices[group]) for group in GROUPS},
        overrides=changed_settings(hydra.overrides.task),
        threads=plain["threads"] or _share_of_cores(hydra),
        in_sweep=hydra.mode == RunMode.MULTIRUN,
    )


def _run(job: Job) -> Outcome:
    _prepare_process()
    from idsbench.experiment.tracked_job import run_job

    freeze_libraries("imported at the start")
    with showing_progress():
        return run_job(job)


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


def _prepare_process() -> None:
    relax_collector()
    # `_target_` may name a module in the working folder; last, so that it shadows nothing.
    if (folder := os.fspath(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    interrupt_on_sigterm()
