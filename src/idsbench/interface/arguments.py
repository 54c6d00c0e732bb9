"""A Python call's arguments as a job."""

import inspect
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from hydra.core.override_parser.types import Quote, QuotedString

from idsbench._runtime.cloning import clone
from idsbench._runtime.errors import UserError
from idsbench._runtime.threads import thread_count
from idsbench.config.composing import checked_job, composed, plain
from idsbench.config.job import EVERY_MODEL, Job, as_param, unknown_key
from idsbench.models.base import Classifier


def job_of(overrides: Sequence[str], settings: Mapping[str, Any]) -> Job:
    if odd := [override for override in overrides if not isinstance(override, str)]:
        raise UserError(f"Give a {type(odd[0]).__name__} by keyword, as in model=...")
    settings = {**settings}
    folder = settings.pop("config_dir", None)
    if folder is not None and not Path(folder).expanduser().is_dir():
        raise UserError(f"config_dir names {folder}, which is no folder.")
    if settings.get("balancing", "") is None:
        settings["balancing"] = "none"
    objects = {
        group: settings.pop(group)
        for group in ("balancing", "model")
        if not isinstance(settings.get(group, ""), str)
    }
    written = [f"{key}={_written(value)}" for key, value in settings.items()]
    # Choices without parameters of their own, whose place the objects take.
    blanks = [{"balancing": "balancing=none", "model": "model=majority"}[name] for name in objects]
    whole = composed([*overrides, *written, *blanks], [Path(folder).expanduser()] if folder else [])
    config = plain(whole)
    if "grids" in (config.get("experiment") or {}):
        raise UserError("A preset is a sweep. Run it from the command line.")
    job = checked_job(config, whole.hydra, thread_count(-1))
    for group, given in objects.items():
        job = _with_object(job, group, given)
    return job


def _with_object(job: Job, group: str, given: Any) -> Job:
    if isinstance(given, type) or not hasattr(given, "get_params"):
        raise UserError(
            f"{group} takes a name, or an instance of a scikit-learn estimator. "
            "To train something else yourself, use idsbench.split."
        )
    common = {key: value for key, value in job.config[group].items() if key in EVERY_MODEL}
    extra = {k: v for k, v in job.config[group].items() if k not in (*common, "_target_")}
    if unknown := [key for key in extra if key not in given.get_params()]:
        raise unknown_key(f"{group}.{unknown[0]}", list(given.get_params()))
    own, kind = clone(given).set_params(**extra), type(given)
    params = {key: _logged(value) for key, value in own.get_params(deep=False).items()}
    defaults = {key: _logged(p.default) for key, p in inspect.signature(kind).parameters.items()}
    changed = [
        f"{group}.{key}={as_param(value)}"
        for key, value in params.items()
        if value != defaults.get(key) and key not in (*extra, "n_jobs")
    ]
    if isinstance(own, Classifier):  # Ours mean by a budget or a ceiling what the keys do.
        common |= {key: params[key] for key in common if common[key] is None and key in params}
    params.pop("scale", None)  # The key is about our scaling, and not the object's.
    settings = params | common | {"_target_": f"{kind.__module__}.{kind.__qualname__}"}
    return replace(
        job,
        config=job.config | {group: settings},
        choices=job.choices | {group: kind.__name__},
        overrides=(*job.overrides, *changed),
        objects=job.objects | {group: own},
    )


def _logged(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    return re.sub(r" at 0x\w+", "", " ".join(repr(value).split()))


def _written(value: Any) -> str:
    """As Hydra's command line takes it."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_written, value))}]"
    if isinstance(value, str | os.PathLike):
        text = os.fspath(value)
        is_word = re.fullmatch(r"(?!(null|true|false|nan|inf)$)[a-z][\w/]*", text, re.A | re.I)
        return text if is_word else QuotedString(text, Quote.single).with_quotes()
    if value is None or isinstance(value, int | float):
        return as_param(value)
    raise UserError(f"A setting cannot be a {type(value).__name__}. Data comes from dataset.path.")
