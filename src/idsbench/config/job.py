"""One job's composed config, checked before any data is read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from pydantic import Field

from idsbench._runtime.errors import UserError
from idsbench.config import dataset_keys, protocol
from idsbench.config.kinds import Count, Probability, Schema
from idsbench.config.protocol import Protocol
from idsbench.config.schema import SCHEMAS, check_values

GROUPS = ("dataset", "balancing", "model", "eval")

ROOT: Schema = dict.fromkeys(GROUPS, dict) | {
    "experiment": Any,
    "seed": Annotated[int, Field(ge=0, lt=2**31)],
    "threads": Count | None,
    "data_dir": str | int,  # Hydra reads a folder named 2024 as a number
    "output_dir": str | int,
    "rerun": bool,
}
EVERY_MODEL: Schema = {
    "decision_weights": bool,
    "max_false_alarm_rate": Probability | None,
    "scale": bool,
}
PLACES = frozenset(
    {"threads", "data_dir", "output_dir", "rerun", "experiment"}
    | {"dataset.path", "dataset.test_path", "dataset.download", "eval.test_path"}
)
"""Keys that say where and how a job runs. Its result does not depend on them."""


@dataclass(frozen=True)
class Job:
    config: dict[str, Any]
    choices: dict[str, str]
    """Per group, the name of its YAML file."""
    overrides: tuple[str, ...]
    """What the command line changed within the groups, as `key=value`."""
    threads: int
    in_sweep: bool

    @property
    def resume(self) -> bool:
        return self.in_sweep and not self.config["rerun"]

    @property
    def seed(self) -> int:
        return self.config["seed"]

    @property
    def protocol(self) -> Protocol:
        return Protocol(**self.config["eval"])

    @property
    def data_dir(self) -> Path:
        return Path(str(self.config["data_dir"])).expanduser()

    @property
    def output_dir(self) -> Path:
        return Path(str(self.config["output_dir"])).expanduser()

    @property
    def cache_dir(self) -> Path:
        return self.output_dir / "cache"

    @property
    def name(self) -> str:
        groups = [self.choices[group] for group in ("model", "balancing", "dataset", "eval")]
        if path := self.config["dataset"].get("path"):
            groups[2] += f":{Path(path).name}"
        return " ".join([*groups, f"seed={self.seed}", *self.overrides])

    def settings(self, *groups: str) -> dict[str, Any]:
        """The flattened keys of `groups` that the result depends on."""
        flat = flatten({group: self.config[group] for group in groups})
        return {key: value for key, value in flat.items() if key not in PLACES}


def flatten(config: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in config.items():
        if isinstance(value, Mapping) and value:
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def as_param(value: Any) -> str:
    """A config value as MLflow stores it and as a command line writes it."""
    return value if isinstance(value, str) else json.dumps(value)


def changed_settings(overrides: Sequence[str]) -> tuple[str, ...]:
    """Of a command line's overrides, those within a group that the result depends on."""
    keys = {override.partition("=")[0].lstrip("+~"): override for override in overrides}
    return tuple(
        override.lstrip("+")
        for key, override in sorted(keys.items())
        if "." in key and key.partition(".")[0] in GROUPS and key not in PLACES
    )


def check_config(config: Mapping[str, Any]) -> None:
    _check_section(config, ROOT, "")
    _check_section(config["dataset"], dataset_keys.SCHEMA, "dataset.")
    dataset_keys.refuse_idle_keys(config["dataset"])
    _check_section(config["eval"], get_type_hints(Protocol, include_extras=True), "eval.")
    protocol.refuse_idle_keys(config["eval"])
    for group, common in (("balancing", {}), ("model", EVERY_MODEL)):
        if "_target_" not in config[group]:
            raise UserError(f"The {group} config needs `_target_`, the class to use.")
        target = str(config[group]["_target_"])
        schema = {"_target_": str | None} | common
        known = SCHEMAS.get(target.rpartition(".")[2], {})
        if target.startswith("idsbench.") or target == "None":
            _check_section(config[group], schema | known, f"{group}.")
        else:
            # Another library's class checks the rest of its own keys when it is built.
            shipped = target.startswith("sklearn.") and not target.endswith("Classifier")
            check_values(config[group], schema | (known if shipped else {}), f"{group}.")


def unknown_key(key: str, valid: Sequence[str]) -> UserError:
    choices = ", ".join(sorted(name for name in valid if name not in ("_target_", "hydra")))
    return UserError(f"There is no setting {key}. Valid keys there: {choices or 'none'}.")


def _check_section(values: Mapping[str, Any], schema: Schema, prefix: str) -> None:
    for key in values:
        if key not in schema:
            raise unknown_key(f"{prefix}{key}", list(schema))
    check_values(values, schema, prefix)
