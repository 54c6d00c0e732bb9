"""Paper presets: the jobs behind a table, beside its citation and published figures."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench._runtime.yaml_file import read_mapping

Grid = dict[str, list[Any]]
"""Config key to its values. The jobs are every combination."""


def load_preset(name: str, config_dirs: Sequence[Path] = ()) -> dict[str, Any]:
    folders = [folder / "experiment" for folder in (CONF_DIR, *config_dirs)]
    files = {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}
    if name not in files:
        raise UserError(f"There is no experiment {name!r}. Choose from: {', '.join(files)}.")
    preset = read_mapping(files[name])
    grids = preset.get("grids", [])
    if not isinstance(grids, list) or not all(isinstance(grid, dict) for grid in grids):
        raise UserError(f"In {files[name]}, grids must be a list of mappings, each after a dash.")
    return preset


def grids_of(preset: dict[str, Any]) -> list[Grid]:
    return [
        {key: _listed(values) for key, values in grid.items()} for grid in preset.get("grids", [])
    ]


def _listed(values: Any) -> list[Any]:
    if isinstance(values, str) and re.fullmatch(r"[^][{}()'\"]+,[^][{}()'\"]+", values):
        return [value.strip() for value in values.split(",")]  # Hydra would sweep over these
    return values if isinstance(values, list) else [values]
