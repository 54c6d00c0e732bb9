"""Work that jobs share, done once and kept on disk, so that memory stays flat over a sweep."""

import hashlib
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from idsbench import PACKAGE_DIR

Arrays = dict[str, NDArray[Any]]

LIBRARIES = (
    "idsbench", "hydra-core", "imbalanced-learn", "keras", "lightgbm", "mlflow", "numba",
    "numpy", "pandas", "pyarrow", "scikit-learn", "scipy", "tensorflow", "tensorflow-cpu",
)  # fmt: skip


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:20]


@cache
def library_versions() -> dict[str, str]:
    return {name: found.version for name in LIBRARIES for found in distributions(name=name)}


@cache
def code_version() -> str:
    """Changes with any source file that a result can depend on, and with the libraries."""
    sources = sorted(p for p in PACKAGE_DIR.rglob("*.py") if p.parent.name != "reports")
    return digest([path.read_text("utf-8") for path in sources], library_versions())


def remember(folder: Path | None, key: Any, compute: Callable[[], Arrays]) -> Arrays:
    if folder is None:
        return compute()
    path = folder / "shared" / f"{digest(key, code_version())}.npz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        # A missing, cut or damaged file fails the zip's own checks, and is made again.
        unreadable = OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile
        with suppress(*unreadable), np.load(path) as stored:
            return dict(stored)
        arrays = compute()
        np.savez(path, allow_pickle=False, **arrays)
        return arrays
