"""One job's composed config, checked before any data is read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from pydantic import Field

from idsbench._runtime.errors import UserError
from idsbench.config import dataset_keys, protocol
from idsbench.config.protocol import Protocol
from idsbench.config.roles import Role, role_of
from idsbench.config.schema import Count, Probability, ProperShare, Schema, check_values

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
    "false_alarm_budget": ProperShare | None,
    "scale": bool,
    "features": Count | list[dataset_keys.Name] | None,
    "without_features": list[dataset_keys.Name],
}


@dataclass(frozen=True)
class Job:
    config: dict[str, Any]
    choices: dict[str, str]
    """Per group, the name of its YAML file."""
    overrides: tuple[str, ...]
    """What the command line changed within the groups, as `key=value`."""
    threads: int
    config_dirs: tuple[Path, ...] = ()
    objects: dict[str, Any] = field(default_factory=dict)
    """The model or sampler that was handed over from Python. `config` only describes it."""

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

    def settings(self, roles: Role) -> dict[str, Any]:
        return {key: v for key, v in flatten(self.config).items() if role_of(key) in roles}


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


def check_config(config: Mapping[str, Any]) -> None:
    _check_section(config, ROOT, "")
    _check_section(config["dataset"], dataset_keys.SCHEMA, "dataset.")
    dataset_keys.refuse_idle_keys(config["dataset"])
    _check_section(config["eval"], get_type_hints(Protocol, include_extras=True), "eval.")
    protocol.refuse_idle_keys(config["eval"])
    for group, common in (("balancing", {}), ("model", EVERY_MODEL)):
        if "_target_" not in config[group]:
            raise UserError(f"The {group} config needs `_target_`, the class to use.")
        # A class checks its own keys when it is built.
        check = check_values if config[group]["_target_"] else _check_section
        check(config[group], {"_target_": str | None} | common, f"{group}.")


def unknown_key(key: str, valid: Sequence[str]) -> UserError:
    choices = ", ".join(sorted(name for name in valid if name not in ("_target_", "hydra")))
    return UserError(f"There is no setting {key}. Valid keys there: {choices or 'none'}.")


def _check_section(values: Mapping[str, Any], schema: Schema, prefix: str) -> None:
    for key in values:
        if key not in schema:
            raise unknown_key(f"{prefix}{key}", list(schema))
    check_values(values, schema, prefix)
