"""Reads a spec from conf/spec/, or from a user's own file."""

import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench._runtime.yaml_file import read_mapping
from idsbench.datasets.spec import Spec

SPEC_DIR = CONF_DIR / "spec"
ADDED_UP = ("text", "identifiers", "ignored")
"""Under `extends`. Replaced, they would quietly turn the parent's identifiers into features."""
EDITION: dict[str, Any] = {"layouts": list[str], "rows": list[int]}
PART: dict[str, Any] = {"rows": int, "name": re.Pattern, "starts": dict, "layouts": list[str]}
UNITS: dict[str, Any] = {"duration": str, "rate": str, "caveat": str} | dict.fromkeys(
    ("packets", "times", "rates"), list[str]
)


def load_spec(name: str) -> Spec:
    """A spec of conf/spec/ by its name, or a user's own by its path."""
    try:
        keys = _read_keys(name)
        if not keys["layouts"] or not keys.get("label"):
            raise ValueError("It needs `layouts` and `label`.")
        return Spec(**keys)
    except OSError as error:
        known = ", ".join(sorted(path.stem for path in SPEC_DIR.glob("*.yaml")))
        problem = f"{error.strerror}: {error.filename}. Give a file's path, or one of: {known}."
    except RecursionError:
        problem = "Its `extends` lead in a circle."
    except ValueError as error:
        problem = str(error)
    raise UserError(f"dataset.spec={name} cannot be used. {problem}")


def portable(name: str) -> str | dict[str, Any]:
    """A spec as a saved model holds it. A user's own file may be moved or changed later."""
    return name if _is_built_in(name) else _read_keys(name)


def _is_built_in(name: str) -> bool:
    return name.isidentifier()


def _read_keys(name: str, folder: Path = Path()) -> dict[str, Any]:
    path = SPEC_DIR / f"{name}.yaml" if _is_built_in(name) else folder / Path(name).expanduser()
    own = read_mapping(path)
    own.pop("groups", None)  # Only there to hold YAML anchors.
    parent = _read_keys(str(own.pop("extends")), path.parent) if "extends" in own else {}
    if isinstance(own.get("layouts"), dict):
        own["layouts"] = {name: list(_flatten(names)) for name, names in own["layouts"].items()}
    if isinstance(own.get("classes"), str):
        own["classes"] = _read_keys(own["classes"], path.parent).get("classes", {})
    keys: dict[str, Any] = {"layouts": {}} | parent | own
    if not _is_built_in(name):
        _check(own, keys)
    keys |= {key: parent[key] + own[key] for key in ADDED_UP if key in parent and key in own}
    if "editions" in keys:
        used = (layout for about in keys["editions"].values() for layout in about["layouts"])
        keys["layouts"] = {layout: keys["layouts"][layout] for layout in used}
    return keys | {"name": path.stem}


def _check(own: dict[str, Any], keys: dict[str, Any]) -> None:
    from idsbench.config.schema import check_values

    schema = {key.name: key.type for key in fields(Spec)}
    if unknown := [key for key in own if key not in schema]:
        raise ValueError(f"It has the unknown key {unknown[0]}.")
    check_values(own, schema)
    # A misspelt identifier would leave the real one among the features.
    columns = {column for layout in keys["layouts"].values() for column in layout}
    naming = {key: own.get(key) for key in (*ADDED_UP, "label", "flag", "time", "aliases")}
    for edition, said in own.get("meanings", {}).items():
        naming[f"meanings.{edition}"] = [column for named in said.values() for column in named]
    if units := own.get("units"):
        if unknown := [key for key in units if key not in UNITS]:
            raise ValueError(f"Its `units` have the unknown key {unknown[0]}.")
        check_values(dict.fromkeys(("duration", "rate", "packets")) | units, UNITS, "units.")
        naming |= {f"units.{key}": named for key, named in units.items() if key != "caveat"}
    for key, named in naming.items():
        for column in [named] if isinstance(named, str) else named or []:
            if column not in columns:
                raise ValueError(f"{column!r} is under `{key}`, but no layout spells a column so.")
    for edition, about in keys.get("editions", {}).items():
        check_values({"layouts": None} | about, EDITION, f"editions.{edition}.")
        if lacking := [layout for layout in about["layouts"] if layout not in keys["layouts"]]:
            raise ValueError(f"Its `editions` name {lacking[0]}, which is not under `layouts`.")
    for part, about in own.get("parts", {}).items():
        check_values({"rows": None, "name": None} | about, PART, f"parts.{part}.")


def _flatten(names: Any) -> Iterator[Any]:
    if not isinstance(names, list):
        yield names
        return
    for name in names:
        yield from _flatten(name)
