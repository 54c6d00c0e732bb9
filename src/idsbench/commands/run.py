"""`idsbench run`: Hydra's own main, with presets before it and a summary after."""

import os
import re
import shlex
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from hydra.experimental.callback import Callback
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from idsbench import CONF_DIR
from idsbench.commands.hydra_job import JobFailedError, PastHydra, hydra_job
from idsbench.commands.preset_runs import expand_presets, only_shows
from idsbench.errors import UserError
from idsbench.outcome import print_outcomes, recorded_outcomes
from idsbench.settings.dataset import NAME_A_DATASET
from idsbench.settings.job import unknown_key
from idsbench.tracking.location import named_uri
from idsbench.yaml_file import invalid_yaml

_sweep_dirs: list[Path] = []


class SweepStart(Callback):
    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        _sweep_dirs.append(Path(config.hydra.sweep.dir))
        if "ray" not in config.hydra.launcher:
            return
        # Left to itself, Ray would start a head, which contacts the cloud providers.
        init = config.hydra.launcher.ray.init
        init["address"] = init.get("address") or "auto"
        if named_uri():
            # A cluster's workers do not inherit it, and would each start a store of their own.
            # As an interpolation, its credentials stay out of the files that Hydra saves.
            key = "hydra.launcher.ray.init.runtime_env.env_vars.MLFLOW_TRACKING_URI"
            OmegaConf.update(config, key, "${oc.env:MLFLOW_TRACKING_URI}", force_add=True)


def main(arguments: Sequence[str]) -> int:
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, and the message is ours to word
    if (uri := named_uri()) and not only_shows(arguments):
        from idsbench.tracking.reachability import require_reachable

        require_reachable(uri)  # once, and not in each job of a sweep
    failed = False
    _sweep_dirs.clear()
    try:
        for command in expand_presets(arguments):
            try:
                _hydra_main(command)
            except JobFailedError:
                failed = True
    finally:
        if outcomes := [o for folder in _sweep_dirs for o in recorded_outcomes(folder)]:
            print_outcomes(outcomes)
    return int(failed)


def _hydra_main(arguments: Sequence[str]) -> None:
    # Hydra's own folder name would be the same for two sweeps that start in one second.
    name = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(3).hex()}"
    folder = f"hydra.sweep.dir=${{output_dir}}/sweeps/{name}"
    # argparse needs the overrides side by side.
    first = next((i for i, a in enumerate(arguments) if "=" in a and a[0] != "-"), len(arguments))
    added = [] if only_shows(arguments) else [folder]
    sys.argv = ["idsbench run", *arguments[:first], *added, *arguments[first:]]
    try:
        hydra.main(os.fspath(CONF_DIR), "config", version_base="1.3")(hydra_job)()
    except PastHydra as carrier:
        raise carrier.__cause__ or carrier from None
    except (HydraException, OmegaConfBaseException) as error:
        raise _worded(error) from None
    except yaml.YAMLError as error:
        raise invalid_yaml(error) from None
    except UnicodeDecodeError as error:
        start = error.object[: error.end].decode(errors="replace")[-40:]
        raise UserError(f"Save your config files as UTF-8. One is not, at {start!r}.") from None


def _worded(error: Exception) -> UserError:
    text = str(error).partition("\nConfig search path")[0].strip()
    if isinstance(error, MissingConfigException) and error.options:
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        return UserError(f"There is no {group} {name!r}. Choose from: {', '.join(error.options)}.")
    if isinstance(error, OverrideParseException):
        return _needs_quotes(error.override)
    if ambiguous := re.match(r"Ambiguous value for argument '(.*)'", text):
        quoting = _needs_quotes(ambiguous[1])
        return UserError(f"To sweep over {ambiguous[1]}, add -m. If it is one value: {quoting}")
    parent = getattr(error.__cause__, "parent_node", None)
    if (key := re.match(r"Could not override '([^']+)'\.\nTo append", text)) and parent is not None:
        unknown = unknown_key(key[1], list(map(str, parent)))
        if not str(parent.get("_target_") or "idsbench.").startswith("idsbench."):
            return UserError(f"{unknown} For another parameter of that class, write +{key[1]}=")
        if key[1].startswith("dataset.") and parent.get("name") == "demo":
            return UserError(f"{unknown} Those are the demo's. {NAME_A_DATASET}")
        return unknown
    if text.startswith("Could not override 'spec'"):
        return UserError("A spec is a setting of the dataset. Write dataset.spec=")
    return UserError(text)


def _needs_quotes(override: str) -> UserError:
    key, equals, value = override.partition("=")
    if not equals:
        return UserError(f"Settings are written as key=value, and {override!r} is not.")
    if re.fullmatch(r"\[.*\]|\{.*\}", value):
        # In a list or a mapping it is the items that need them, and never a key.
        quoted = re.sub(r"(?<=[\[,:])\s*([^][{},:\s][^][{},:]*?)\s*(?=[],}])", r'"\1"', value)
    else:
        quoted = f'"{value}"'
    return UserError(f"Hydra needs quotes in this setting. Write {shlex.quote(f'{key}={quoted}')}")
