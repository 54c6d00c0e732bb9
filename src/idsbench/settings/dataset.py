"""Valid settings of the `dataset` group."""

from typing import Annotated, Literal

from pydantic import Field

from idsbench.settings.kinds import Count, Schema

# Hydra reads `dataset.benign=0` as a number, and `true` as a truth value.
Name = str | int | float | bool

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
    "label": Name | None,
    "benign": Name | None,
    "test_path": str | None,
    "merge_spellings": bool | None,
    "ignore": list[Name],
    "text": list[Name],
    "hierarchy": dict[str, list[Name]] | None,
    "encoding": str,
    "decimal": Literal[".", ","] | None,
}
