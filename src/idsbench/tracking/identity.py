"""The params and tags that say what a run is."""

import hashlib
import json
import platform
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from idsbench.datasets.dataset import Dataset
from idsbench.memo import code_version, digest, library_versions
from idsbench.settings.job import GROUPS, Job, as_param, flatten

STORE_FORMAT = "1"


def job_key(job: Job, dataset: Dataset) -> str:
    """Equal for two jobs with the same config, data and code."""
    return digest(job.settings(*GROUPS), job.choices, job.seed, dataset.fingerprint, _code(job))


def params(job: Job) -> dict[str, str]:
    values = job.choices | {"seed": job.seed} | flatten(job.config) | {"threads": job.threads}
    return {
        key: as_param(value) for key, value in values.items() if not key.startswith("experiment.")
    }


def tags(job: Job, dataset: Dataset) -> dict[str, str]:
    scoring = {k: v for k, v in job.settings("dataset", "eval").items() if ".explain" not in k}
    return {
        "job_key": job_key(job, dataset),
        # Runs can be compared when their task is equal, and pooled when their method is too.
        "task_key": digest(scoring, dataset.fingerprint),
        "method_key": digest(job.settings("balancing", "model"), _code(job)),
        "overrides": json.dumps(job.overrides),
        "synthetic": flag(dataset.synthetic),
        "complete_edition": flag(dataset.complete),
        "data_fingerprint": dataset.fingerprint,
        "code_version": code_version(),
        "store_format": STORE_FORMAT,
        "cpu": _cpu(),
        "version.python": platform.python_version(),
    } | {f"version.{name}": version for name, version in library_versions().items()}


def flag(value: bool) -> str:
    return "true" if value else "false"


def _code(job: Job) -> str:
    """Ours, and the module of each class that the user plugged in."""
    plugged = []
    for key, target in job.settings("balancing", "model").items():
        if key.endswith("_target_") and target and not target.startswith("idsbench."):
            file = getattr(sys.modules.get(target.rpartition(".")[0]), "__file__", None)
            plugged.append(file and hashlib.sha256(Path(file).read_bytes()).hexdigest())
    return digest(code_version(), plugged) if plugged else code_version()


@cache
def _cpu() -> str:
    with suppress(OSError, StopIteration), Path("/proc/cpuinfo").open() as lines:
        return next(line for line in lines if "model name" in line).partition(":")[2].strip()
    return platform.processor() or platform.machine()
