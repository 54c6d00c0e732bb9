"""Expands `experiment=` into one Hydra sweep for each grid of each preset."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.terminal import out
from idsbench.config.composing import composed, plain
from idsbench.config.job import as_param
from idsbench.config.presets import Grid, as_list, grids_of, load_preset, with_settings
from idsbench.datasets.editions.paths import is_available


def expand_presets(arguments: Sequence[str]) -> list[list[str]]:
    given = dict(a.lstrip("+").split("=", 1) for a in arguments if "=" in a and a[0] != "-")
    if given.get("experiment", "null") == "null":
        return [list(arguments)]
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config-dir", "-cd", type=Path, action="append", default=[])
    parser.add_argument("--multirun", "-m", action="store_true")
    flags, rest = parser.parse_known_args(arguments)
    rest = [a for a in rest if not a.lstrip("+").startswith("experiment=")]
    folders = [f"--config-dir={folder}" for folder in flags.config_dir]
    commands, grids = [], []
    for name in given["experiment"].split(","):
        preset = load_preset(name, flags.config_dir)
        if "grids" in preset:
            narrowed = _narrowed(grids_of(preset), given)
            grids += with_settings(narrowed, preset.get("settings", []), given)
        else:
            # A plain Hydra overlay. Without -m, Hydra would skip its sweep without a word.
            has_sweep = "sweeper" in preset.get("hydra", {}) and given.get("hydra.mode") != "RUN"
            sweeps = flags.multirun or has_sweep
            commands.append([*folders, *["-m"] * sweeps, f"experiment={name}", *rest])
    for grid in _on_available_data(grids, given, flags.config_dir):
        own = [f"{key}={','.join(map(as_param, values))}" for key, values in grid.items()]
        others = [a for a in rest if a.lstrip("+").partition("=")[0] not in grid]
        commands.append([*folders, "-m", *own, *others])
    if not commands:
        raise UserError("Nothing is left to run: none of the preset's datasets is present.")
    return commands


def _narrowed(grids: list[Grid], given: dict[str, str]) -> list[Grid]:
    """Values that the preset has narrow it. Any other replaces the preset's, in every grid."""
    for key, text in given.items():
        wanted = text.split(",")
        known = {as_param(value) for grid in grids for value in grid.get(key, [])}
        for grid in grids:
            if key in grid:
                own = [value for value in grid[key] if as_param(value) in wanted]
                grid[key] = own if known.issuperset(wanted) else as_list(text)
    grids = [grid for grid in grids if all(grid.values())]
    if not grids:
        raise UserError("The preset has no job with this combination of values.")
    return grids


def _on_available_data(grids: list[Grid], given: dict[str, str], folders: list[Path]) -> list[Grid]:
    lacking: set[str] = set()
    for key, path in (("dataset", "dataset.path"), ("eval.test_dataset", "eval.test_path")):
        keys = {
            "data_dir": "data_dir",
            "dataset.download": "dataset.download",
            path: "dataset.path",
        }
        places = [f"{keys[own]}={text}" for own, text in given.items() if own in keys]
        # A grid may give the path itself, as it must for `custom`.
        pathless = [grid for grid in grids if key in grid and path not in grid]
        names = {name for grid in pathless for name in grid[key] if "," not in name}
        absent = {name for name in names - {"custom"} if not _is_present(name, places, folders)}
        lacking |= absent
        for grid in pathless:
            grid[key] = [name for name in grid[key] if name not in absent]
    if lacking:
        out.print(
            f"Not found, and left blank: {', '.join(sorted(lacking))}. "
            f"`idsbench run dataset={min(lacking)}` says where to get the files."
        )
    return [g for index, g in enumerate(grids) if all(g.values()) and g not in grids[:index]]


def _is_present(name: str, places: list[str], folders: list[Path]) -> bool:
    config = plain(composed([f"dataset={name}", *places], folders))
    return is_available(config["dataset"], Path(str(config["data_dir"])).expanduser())
