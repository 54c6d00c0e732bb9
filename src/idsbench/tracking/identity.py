"""The params and tags that say what a run is."""

import json
import platform
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from hydra.utils import get_object

from idsbench._runtime.memo import code_version, digest, library_versions
from idsbench._runtime.memo.plug_ins import identify
from idsbench.config.job import Job, as_param, flatten
from idsbench.config.roles import Role, is_neutral
from idsbench.datasets.dataset import Dataset
from idsbench.tracking.findings import as_tag

STORE_FORMAT = "1"
RULES_VERSION = "2"
"""Raise it when a score comes to mean something else: such runs then get tables of their own."""


def job_key(job: Job, dataset: Dataset) -> str:
    """Equal for two jobs with the same config, data and code."""
    return digest(job.settings(Role.RESULT), job.choices, job.seed, dataset.fingerprint, _code(job))


def params(job: Job) -> dict[str, str]:
    values = job.choices | {"seed": job.seed} | flatten(job.config) | {"threads": job.threads}
    return {
        key: as_param(value) for key, value in values.items() if not key.startswith("experiment.")
    }


def tags(job: Job, dataset: Dataset) -> dict[str, str]:
    task = job.settings(Role.TASK)
    scoring = {key: value for key, value in task.items() if not is_neutral(key, task)}
    versions = library_versions(("idsbench", "hydra-core", "mlflow")) | library_versions()
    return {
        "job_key": job_key(job, dataset),
        # Runs can be compared when their task is equal, and pooled when their method is too.
        "task_key": digest(scoring, dataset.fingerprint, RULES_VERSION),
        "method_key": digest(job.settings(Role.METHOD), _code(job)),
        "overrides": json.dumps(job.overrides),
        "synthetic": flag(dataset.synthetic),
        "complete_edition": flag(dataset.complete),
        "edition": dataset.edition,
        "columns_lacking": as_tag(dataset.lacking),
        "data_fingerprint": dataset.fingerprint,
        "code_version": code_version(),
        "rules_version": RULES_VERSION,
        "store_format": STORE_FORMAT,
        "cpu": _cpu(),
        "version.python": platform.python_version(),
    } | {f"version.{name}": version for name, version in versions.items()}


def flag(value: bool) -> str:
    return "true" if value else "false"


def _code(job: Job) -> str:
    """Ours, and all that the user plugged in."""
    named = [job.config[group] for group in ("balancing", "model") if group not in job.objects]
    return digest(code_version(), identify(*_named_code(named), *job.objects.values()))


def _named_code(config: Any) -> Iterator[Any]:
    """Each `_target_` at any depth, and the modules that it is reached through."""
    if isinstance(config, dict):
        target = config.get("_target_")
        if target and target.startswith("hydra.utils.get_"):
            target = config.get("path") or config["_args_"][0]
        if target:
            yield get_object(target)
            while target := target.rpartition(".")[0]:
                yield sys.modules.get(target)
        config = [config[key] for key in sorted(config, key=str)]
    if isinstance(config, list):
        for item in config:
            yield from _named_code(item)


@cache
def _cpu() -> str:
    with suppress(OSError, StopIteration), Path("/proc/cpuinfo").open() as lines:
        return next(line for line in lines if "model name" in line).partition(":")[2].strip()
    return platform.processor() or platform.machine()
