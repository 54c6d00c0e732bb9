"""Paper presets: the jobs behind a table, beside its citation and published figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from idsbench import CONF_DIR
from idsbench.errors import UserError

Grid = dict[str, list[Any]]
"""Config key to its values. The jobs are every combination."""


def load_preset(name: str, config_dirs: Sequence[Path] = ()) -> dict[str, Any]:
    folders = [folder / "experiment" for folder in (CONF_DIR, *config_dirs)]
    files = {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}
    if name not in files:
        raise UserError(f"There is no experiment {name!r}. Choose from: {', '.join(files)}.")
    try:
        return yaml.safe_load(files[name].read_bytes()) or {}
    except yaml.YAMLError as error:
        raise UserError(f"{files[name]} is not valid YAML: {error}") from error


def grids_of(preset: dict[str, Any]) -> list[Grid]:
    return [
        {key: values if isinstance(values, list) else [values] for key, values in grid.items()}
        for grid in preset.get("grids", [])
    ]
