"""Expands `experiment=` into one Hydra sweep for each grid of each preset."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.terminal import out
from idsbench.config.composing import composed, plain
from idsbench.config.job import as_param
from idsbench.config.presets import Grid, grids_of, load_preset
from idsbench.datasets import is_available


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
            grids += _narrowed(grids_of(preset), given)
        else:
            # A plain Hydra overlay. Without -m, Hydra would skip its sweep without a word.
            has_sweep = "sweeper" in preset.get("hydra", {}) and given.get("hydra.mode") != "RUN"
            sweeps = flags.multirun or has_sweep
            commands.append([*folders, *["-m"] * sweeps, f"experiment={name}", *rest])
    for grid in _on_available_data(grids, rest, flags.config_dir):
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
        if known.issuperset(wanted):
            grids = [
                grid | {key: [v for v in grid[key] if as_param(v) in wanted]}
                if key in grid
                else grid
                for grid in grids
            ]
        else:
            grids = [grid | {key: [text]} if key in grid else grid for grid in grids]
    grids = [grid for grid in grids if all(grid.values())]
    if not grids:
        raise UserError("The preset has no job with this combination of values.")
    return grids


def _on_available_data(grids: list[Grid], arguments: list[str], folders: list[Path]) -> list[Grid]:
    names = {name for grid in grids for name in grid.get("dataset", []) if "," not in name}
    places = [
        a for a in arguments if a.startswith(("data_dir=", "dataset.path=", "dataset.download="))
    ]
    lacking = []
    for name in sorted(names - {"custom"}):  # whose path a grid may give
        config = plain(composed([f"dataset={name}", *places], folders))
        if not is_available(config["dataset"], Path(str(config["data_dir"])).expanduser()):
            lacking.append(name)
    if lacking:
        out.print(
            f"Not found, and left blank: {', '.join(lacking)}. "
            f"`idsbench run dataset={lacking[0]}` says where to get the files."
        )
    present = [
        grid | {"dataset": [name for name in grid["dataset"] if name not in lacking]}
        if "dataset" in grid
        else grid
        for grid in grids
    ]
    return [
        grid
        for index, grid in enumerate(present)
        if all(grid.values()) and grid not in present[:index]
    ]
