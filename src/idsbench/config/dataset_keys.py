"""Valid settings of the `dataset` group."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from idsbench._runtime.errors import UserError
from idsbench.config.schema import Count, Schema

# Hydra reads `dataset.benign=0` as a number, and `true` as a truth value.
Name = str | int | float | bool

NAME_A_DATASET = "Name the dataset too, as in dataset=custom or dataset=nsl_kdd."

_DESCRIBE_FILES: Schema = {
    "label": Name | None,
    "benign": Name | None,
    "merge_spellings": bool | None,
    "ignore": list[Name],
    "text": list[Name],
    "features": list[Name],
    "hierarchy": dict[str, list[Name]] | None,
    "time": Name | None,
    "day_first": bool | None,
    "day_starts": Annotated[int, Field(ge=0, le=12)] | None,
    "encoding": str,
    "decimal": Literal[".", ","] | None,
}
"""Those of `custom` that a spec file says in their place."""

SCHEMA: Schema = {
    "name": str,
    "spec": str | None,
    "path": str | None,
    "level": Literal["binary", "category", "attack"],
    "max_rows": Count | None,
    "max_rows_per_class": Count | None,
    "download": bool,
    # demo
    "rows": Annotated[int, Field(ge=20)],
    "seed": Annotated[int, Field(ge=0)],
    # custom
    "test_path": str | None,
    **_DESCRIBE_FILES,
}


def refuse_idle_keys(settings: Mapping[str, Any]) -> None:
    """A key without effect would still name the run, as if a column had been left out."""
    name = settings["name"]
    given = [key for key, value in settings.items() if value is not None and value != []]
    has_spec = name != "custom" or "spec" in given
    for key in given:
        if key in ("rows", "seed") and name != "demo":
            raise UserError(f"dataset.{key} is for dataset=demo. dataset.max_rows takes a sample.")
        if key in ("spec", "path", "test_path", *_DESCRIBE_FILES) and name == "demo":
            raise UserError(f"dataset=demo reads no files. {NAME_A_DATASET}")
        if key in _DESCRIBE_FILES and has_spec and (key, settings[key]) != ("encoding", "utf-8"):
            raise UserError(
                f"dataset.{key} is for dataset=custom with no spec file. Set it in a spec file "
                f"(dataset.spec=), which can extend a shipped one: see docs/datasets.md."
            )
