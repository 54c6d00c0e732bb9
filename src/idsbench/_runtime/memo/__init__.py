"""Work that jobs share, done once and kept on disk, so that memory stays flat over a sweep."""

import hashlib
import json
import sys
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

from idsbench import CONF_DIR, PACKAGE_DIR

Arrays = dict[str, NDArray[Any]]

LIBRARIES = (
    "imbalanced-learn", "keras", "lightgbm", "lime", "llvmlite", "numba", "numpy", "pandas",
    "pyarrow", "scikit-learn", "scipy", "shap", "tensorflow", "tensorflow-cpu",
)  # fmt: skip
"""Those that compute a result."""

PRESENTATION = (
    "cli", "interface", "predict", "reports", "persistence/predictor",
    "_runtime/plain_text", "_runtime/progress",
    "evaluation/canvas", "evaluation/pictures", "evaluation/detection_pictures",
    "evaluation/explanations/files",
)  # fmt: skip
"""The packages and modules that only show or use results. All others count as their code."""


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:20]


@cache
def library_versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    return {name: found.version for name in names for found in distributions(name=name)}


@cache
def code_version() -> str:
    """Changes with any source file that a result can depend on, and with the libraries."""
    shown = tuple(f"{name}{end}" for name in PRESENTATION for end in (".py", "/"))
    sources = [
        path
        for path in PACKAGE_DIR.rglob("[!.]*.py")
        if not path.relative_to(PACKAGE_DIR).as_posix().startswith(shown)
    ]
    texts = sorted(path.read_text("utf-8") for path in [*sources, *CONF_DIR.glob("spec/*.yaml")])
    return digest(texts, library_versions(), sys.version_info[:2])


def remember(
    folder: Path | None, key: Any, compute: Callable[[], Arrays], *, afresh: bool = False
) -> Arrays:
    """`afresh` replaces what is stored."""
    if folder is None:
        return compute()
    path = folder / "shared" / f"{digest(key, code_version())}.npz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if afresh:
            path.unlink(missing_ok=True)
        # A missing, cut or damaged file fails the zip's own checks, and is made again.
        unreadable = OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile
        with suppress(*unreadable), np.load(path) as stored:
            return dict(stored)
        arrays = compute()
        np.savez(path, allow_pickle=False, **arrays)
        return arrays
