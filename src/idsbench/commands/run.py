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
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from hydra.experimental.callback import Callback
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from idsbench import CONF_DIR
from idsbench.commands.hydra_job import JobFailedError, hydra_job
from idsbench.commands.preset_runs import expand_presets
from idsbench.errors import UserError
from idsbench.outcome import print_outcomes, recorded_outcomes
from idsbench.settings.job import unknown_key

_sweep_dirs: list[Path] = []


class NoteSweepFolder(Callback):
    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        _sweep_dirs.append(Path(config.hydra.sweep.dir))


def main(arguments: Sequence[str]) -> int:
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, and the message is ours to word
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
    # Two sweeps that start in the same second must not share a folder.
    os.environ["IDSBENCH_SWEEP"] = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(3).hex()}"
    sys.argv = ["idsbench run", *arguments]
    try:
        hydra.main(os.fspath(CONF_DIR), "config", version_base="1.3")(hydra_job)()
    except (HydraException, OmegaConfBaseException) as error:
        raise _worded(error) from None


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
        return unknown_key(key[1], list(map(str, parent)))
    return UserError(text)


def _needs_quotes(override: str) -> UserError:
    key, equals, value = override.partition("=")
    if not equals:
        return UserError(f"Settings are written as key=value, and {override!r} is not.")
    quoted = shlex.quote(f'{key}="{value}"')
    return UserError(f"Hydra needs quotes around this value. Write {quoted}")
