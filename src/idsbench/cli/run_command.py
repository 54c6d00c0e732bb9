"""`idsbench run`: Hydra runs the jobs, with presets before it and a summary after."""

import os
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# Hydra's public entry point reads `sys.argv`, returns nothing, and prints errors its own way.
from hydra import version
from hydra._internal.hydra import Hydra
from hydra._internal.utils import _run_hydra, create_config_search_path, get_args_parser
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.global_hydra import GlobalHydra
from hydra.types import RunMode
from omegaconf import DictConfig

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench.cli import search
from idsbench.cli.hydra_job import JobFailedError, single_job, sweep_job
from idsbench.cli.interrupts import handle_interrupts
from idsbench.cli.outcomes import print_outcomes, recorded_outcomes
from idsbench.cli.preset_runs import expand_presets
from idsbench.config.hydra_errors import rewording_config_errors
from idsbench.tracking.location import named_uri, store_exists


@dataclass
class Sweep:
    folder: Path
    is_search: bool
    flags: Sequence[str]
    """Those that find its config files."""
    failed: bool = False


def main(arguments: Sequence[str]) -> int:
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, and the message is ours to word
    version.setbase("1.3")
    parser = get_args_parser()
    parser.prog = "idsbench run"
    given = parser.parse_intermixed_args(arguments)
    if given.experimental_rerun:
        raise UserError("To repeat a sweep's finished jobs, add rerun=true.")
    if given.help or given.hydra_help or given.cfg or given.info or given.shell_completion:
        with rewording_config_errors():
            _run_hydra(given, parser, single_job, os.fspath(CONF_DIR), "config")
        return 0
    if uri := named_uri():
        from idsbench.tracking.reachability import require_reachable

        require_reachable(uri)  # once, and not in each job of a sweep
    handle_interrupts()
    sweeps: list[Sweep] = []
    try:
        for command in expand_presets(arguments):
            with rewording_config_errors():
                _launch(parser.parse_intermixed_args(command), sweeps)
    finally:
        GlobalHydra.instance().clear()
        if outcomes := [o for sweep in sweeps for o in recorded_outcomes(sweep.folder)]:
            print_outcomes(outcomes)
    for sweep in sweeps:
        if sweep.is_search:
            search.print_winner(sweep.folder, sweep.flags)
    return int(any(sweep.failed for sweep in sweeps))


def _launch(command: Namespace, sweeps: list[Sweep]) -> None:
    """Runs one job, or a sweep. That joins `sweeps` as it starts, since it may never end."""
    hydra, name = _hydra_for(command), command.config_name or "config"
    # Hydra's own folder name would be the same for two sweeps that start in one second.
    folder = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(3).hex()}"
    overrides = [f"hydra.sweep.dir=${{output_dir}}/sweeps/{folder}", *command.overrides]
    config = hydra.compose_config(name, overrides, RunMode.MULTIRUN)
    if not command.multirun and config.hydra.mode != RunMode.MULTIRUN:
        if error := hydra.run(name, single_job, [*overrides, "hydra.mode=RUN"]).return_value:
            raise error
        return
    overrides += ["hydra.mode=MULTIRUN", *ray_overrides(config)]
    is_search = search.is_search(config.hydra)
    if is_search:
        search.refuse_sight_of_test_rows(config)
        overrides += search.sweeper_overrides(config)
    finders = {key: vars(command)[f"config_{key}"] for key in ("dir", "path", "name")}
    flags = [f"--config-{key}={value}" for key, value in finders.items() if value]
    sweeps.append(sweep := Sweep(Path(config.hydra.sweep.dir), is_search, flags))
    try:
        hydra.multirun(name, sweep_job, overrides)
    except JobFailedError:
        sweep.failed = True
    except KeyboardInterrupt:
        _close_runs_of_killed_workers(Path(str(config.output_dir)).expanduser())
        raise


def _hydra_for(command: Namespace) -> Hydra:
    path = create_config_search_path(os.fspath(Path(command.config_path or CONF_DIR).absolute()))
    if command.config_dir:
        if not (folder := Path(command.config_dir).absolute()).is_dir():
            raise UserError(f"--config-dir names {command.config_dir}, which is no folder.")
        path.prepend("command-line", f"file://{folder}", SearchPathQuery(provider="schema"))
    GlobalHydra.instance().clear()
    return Hydra.create_main_hydra2("idsbench", path)


def ray_overrides(config: DictConfig) -> list[str]:
    if "ray" not in config.hydra.launcher:
        return []
    # Left to itself, Ray would start a head, which contacts the cloud providers.
    settings = [] if config.hydra.launcher.ray.init.get("address") else ["address=auto"]
    if named_uri():
        # A cluster's workers do not inherit it, and would each start a store of their own.
        # As an interpolation, its credentials stay out of the files that Hydra saves.
        settings.append("runtime_env.env_vars.MLFLOW_TRACKING_URI=${oc.env:MLFLOW_TRACKING_URI}")
    return [f"++hydra.launcher.ray.init.{setting}" for setting in settings]


def _close_runs_of_killed_workers(output_dir: Path) -> None:
    """An interrupted launcher kills its workers outright, so they cannot mark their own runs."""
    if store_exists(output_dir):
        from idsbench.tracking.lifecycle import close_abandoned_runs
        from idsbench.tracking.store import open_store

        with suppress(Exception):  # the next command tries again
            close_abandoned_runs(open_store(output_dir))
