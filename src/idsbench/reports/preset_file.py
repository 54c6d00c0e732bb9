"""The part of a preset that describes its table, checked."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from idsbench._runtime.errors import UserError
from idsbench.config.job import GROUPS
from idsbench.config.presets import Grid, as_list, grids_of, load_preset, with_settings

PresetJob = dict[str, Any]
"""One combination of a grid: config key to value."""


def _as_hydra_reads(value: Any) -> Any:
    """To PyYAML 1e-4 is a string, and to Hydra a number."""
    if isinstance(value, list):
        return list(map(_as_hydra_reads, value))
    return float(value) if re.fullmatch(r"\d+(\.\d*)?[eE][-+]?\d+", str(value)) else value


Setting = Annotated[Any, AfterValidator(_as_hydra_reads)]


class TableShape(BaseModel, extra="forbid"):
    rows: Annotated[list[str], Field(min_length=1)]
    """The config keys that tell rows apart, or `level`, `class` or `metric`."""
    metrics: Annotated[list[str], Field(min_length=1)]
    levels: list[str] = []
    percent: bool = False
    decimals: Annotated[int, Field(ge=0, le=10)] = 2
    lines_along: str | None = None
    panels: Literal["bars", "against_support", "outcomes"] | None = None

    @property
    def keys(self) -> list[str]:
        return [key for key in self.rows if key != "metric"]

    @property
    def job_keys(self) -> list[str]:
        return [key for key in self.keys if key != "class"]


class PapersData(BaseModel, extra="forbid"):
    """What a paper had of one dataset."""

    edition: str | None = None
    rows: Annotated[list[int], BeforeValidator(as_list)] = []
    """Several, where protocols read different files of it."""
    features: int | None = None
    """Under the paper's protocol."""


class Published(BaseModel, extra="allow"):
    """Its other keys are metrics."""

    __pydantic_extra__: dict[str, float]

    row: list[Setting]
    derived: bool = False


class Preset(BaseModel, extra="forbid"):
    title: str
    citation: str = ""
    grids: Annotated[list[dict[str, Setting]], Field(min_length=1)]
    settings: list[dict[str, dict[str, Setting]]] = []
    data: dict[str, PapersData] = {}
    table: TableShape
    published: list[Published] = []
    notes: list[str] = []

    @property
    def jobs(self) -> list[PresetJob]:
        """Without their seeds, which a cell pools."""
        # One job at a time, so that they stay in the order of the grids.
        jobs = [job for grid in grids_of({"grids": self.grids}) for job in _combinations(grid)]
        alone = [{key: [value] for key, value in job.items()} for job in jobs]
        return [job for grid in with_settings(alone, self.settings) for job in _combinations(grid)]


def _combinations(grid: Grid) -> list[PresetJob]:
    grid = {key.lstrip("+"): values for key, values in grid.items() if key != "seed"}
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def read_preset(name: str, config_dirs: Sequence[Path]) -> Preset:
    content = load_preset(name, config_dirs)
    if "table" not in content:
        raise UserError(
            f"The experiment {name} describes no table. `idsbench report` ranks its runs."
        )
    try:
        preset = Preset.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise UserError(f"In the experiment {name}, {place}: {first['msg']}.") from None
    if fault := _fault(preset):
        raise UserError(f"In the experiment {name}, {fault}.")
    return preset


def _fault(preset: Preset) -> str | None:
    shape = preset.table
    for job in preset.jobs:
        named = {*job, "level"} if shape.levels or "dataset.level" in job else set(job)
        if lacking := [key for key in (*GROUPS, *shape.job_keys) if key not in named]:
            return f"every grid must name {lacking[0]}"
    if shape.lines_along not in (None, *shape.keys):
        return f"table.lines_along must be one of {', '.join(shape.keys)}"
    if shape.panels and "class" not in shape.rows:
        return "table.panels needs class in table.rows"
    for entry in preset.published:
        if len(entry.row) != len(shape.keys):
            return f"a published row must give {', '.join(shape.keys)}"
        if unknown := [key for key in entry.model_extra or {} if key not in shape.metrics]:
            return f"the published metric {unknown[0]} is not in table.metrics"
    return None
