"""Leak-free experiments on imbalanced network-intrusion datasets."""

import os
import warnings
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from idsbench._runtime.errors import UserError

if TYPE_CHECKING:
    from idsbench.interface import load, results, run, split

__all__ = ["UserError", "load", "results", "run", "split"]

# MLflow and Ray would otherwise report usage to their makers.
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
# OpenMP's threads spin while they wait. Beside any other busy process, LightGBM then crawls.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")

PACKAGE_DIR = Path(__file__).parent
# The wheel carries conf/ inside the package; a checkout has it at the top level.
CONF_DIR = (PACKAGE_DIR if (PACKAGE_DIR / "conf").is_dir() else PACKAGE_DIR.parents[1]) / "conf"


def __getattr__(name: str) -> Any:
    """The interface loads on first use, since its libraries take seconds."""
    if name not in __all__:
        raise AttributeError(f"module 'idsbench' has no attribute {name!r}")
    warnings.filterwarnings("ignore", "IProgress not found")  # MLflow's tqdm, in a notebook
    return getattr(import_module("idsbench.interface"), name)


def __dir__() -> list[str]:
    return __all__
