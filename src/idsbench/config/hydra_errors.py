"""Hydra's and YAML's errors, reworded to say what to type."""

import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

import yaml
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from omegaconf.errors import OmegaConfBaseException

from idsbench._runtime.errors import UserError
from idsbench._runtime.yaml_file import invalid_yaml
from idsbench.config.dataset_keys import NAME_A_DATASET
from idsbench.config.job import unknown_key

EXTRAS = {
    "hydra/sweeper/optuna": "optuna",
    "hydra/launcher/ray": "ray",
    "hydra/launcher/submitit_local": "slurm",
    "hydra/launcher/submitit_slurm": "slurm",
}
"""The extra that brings each of Hydra's plug-ins."""


@contextmanager
def rewording_config_errors() -> Iterator[None]:
    try:
        yield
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
        if extra := EXTRAS.get(f"{group}/{name}"):
            return UserError(f"{group}={name} is not installed. Run: pip install '.[{extra}]'")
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
