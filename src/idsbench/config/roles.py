"""What each config key has an effect on. Names, caches, resuming and reports all ask here."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from enum import Flag, auto
from typing import Any

from hydra.utils import get_object

from idsbench.config.protocol import Protocol


class Role(Flag):
    LOGISTICS = auto()
    """Where and how a job runs."""
    EXTRAS = auto()
    """What a run logs beside its scores."""
    TASK = auto()
    """The test rows and their classes. Runs of one task can be compared."""
    METHOD = auto()
    """How the model is made. Runs of one task and one method can be pooled."""
    SCORES = TASK | METHOD
    RESULT = SCORES | EXTRAS


_BY_GROUP = {
    "dataset": Role.TASK,
    "eval": Role.TASK,
    "balancing": Role.METHOD,
    "model": Role.METHOD,
}
_BY_KEY = {
    key: role
    for role, keys in {
        Role.LOGISTICS: "dataset.path dataset.test_path dataset.download eval.test_path",
        Role.EXTRAS: "eval.explain eval.explain_rows eval.explain_classes",
        Role.METHOD: "dataset.max_rows dataset.max_rows_per_class eval.train_share",
    }.items()
    for key in keys.split()
}


def role_of(setting: str) -> Role:
    """Of a dotted key, or of an override. The seed and the groups' choices stand apart."""
    key = setting.partition("=")[0].lstrip("+~")
    group, dot, _ = key.partition(".")
    return _BY_KEY.get(key, _BY_GROUP.get(group, Role.LOGISTICS) if dot else Role.LOGISTICS)


def is_neutral(key: str, settings: Mapping[str, Any]) -> bool:
    """Whether `key` does what was done before it existed: it is off, or at its class's default.

    So a new key must start out that way, and a changed default needs a new `RULES_VERSION`.
    """
    group, _, name = key.partition(".")
    value, target = settings[key], settings.get(f"{group}._target_")
    parameter = None
    with suppress(ImportError):  # a plugged-in class that is not at hand
        if owner := Protocol if group == "eval" else target and get_object(target):
            parameter = inspect.signature(owner).parameters.get(name)
    if parameter is None:
        return value is None or value == [] or (value is False and group == "model")
    return (tuple(value) if isinstance(value, list) else value) == parameter.default
