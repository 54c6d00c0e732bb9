"""Paper presets: the jobs behind a table, beside its citation and published figures."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench._runtime.yaml_file import read_mapping

Grid = dict[str, list[Any]]
"""Config key to its values. The jobs are every combination."""

INHERITED = ("citation", "data", "grids", "settings")


def load_preset(
    name: str, config_dirs: Sequence[Path] = (), heirs: Sequence[str] = ()
) -> dict[str, Any]:
    folders = [folder / "experiment" for folder in (CONF_DIR, *config_dirs)]
    files = {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}
    if name not in files:
        raise UserError(f"There is no experiment {name!r}. Choose from: {', '.join(files)}.")
    if name in heirs:
        raise UserError(f"The experiment {name} extends itself.")
    preset = read_mapping(files[name])
    for key in ("grids", "settings"):
        entries = preset.get(key, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise UserError(
                f"In {files[name]}, {key} must be a list of mappings, each after a dash."
            )
    for entry in preset.get("settings", []):
        if {key: type(value) for key, value in entry.items()} != {"when": dict, "set": dict}:
            raise UserError(f"In {files[name]}, each of settings has the mappings when and set.")
    if "extends" not in preset:
        return preset
    base = load_preset(str(preset.pop("extends")), config_dirs, [*heirs, name])
    return {key: base[key] for key in INHERITED if key in base} | preset


def grids_of(preset: dict[str, Any]) -> list[Grid]:
    return list(map(_grid, preset.get("grids", [])))


def with_settings(
    grids: list[Grid], settings: Sequence[dict[str, Any]], given: Collection[str] = ()
) -> list[Grid]:
    """Cuts the grids so that the jobs that meet a `when` get its `set`, but no `given` key."""
    for entry in settings:
        when = _grid(entry["when"])
        added = {key: v for key, v in _grid(entry["set"]).items() if key.lstrip("+") not in given}
        grids = [part for grid in grids for part in _cut(grid, when, added)]
    return grids


def as_list(values: Any) -> list[Any]:
    if isinstance(values, str) and re.fullmatch(r"[^][{}()'\"]+,[^][{}()'\"]+", values):
        return [value.strip() for value in values.split(",")]  # Hydra would sweep over these
    return values if isinstance(values, list) else [values]


def _grid(mapping: dict[str, Any]) -> Grid:
    return {key: as_list(values) for key, values in mapping.items()}


def _cut(grid: Grid, when: Grid, added: Grid) -> list[Grid]:
    inside, outside = grid, []
    for key, wanted in when.items():
        values = grid.get(key, [])
        outside.append(inside | {key: [value for value in values if value not in wanted]})
        inside = inside | {key: [value for value in values if value in wanted]}
    if not added or not all(inside.values()):
        return [grid]
    # What a grid says itself is the more specific.
    return [inside | added | inside, *(part for part in outside if all(part.values()))]
