"""Leak-free experiments on imbalanced network-intrusion datasets."""

import os
from pathlib import Path

# MLflow and Ray would otherwise report usage to their makers.
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
# OpenMP's threads spin while they wait. Beside any other busy process, LightGBM then crawls.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")

PACKAGE_DIR = Path(__file__).parent
# The wheel carries conf/ inside the package; a checkout has it at the top level.
CONF_DIR = (PACKAGE_DIR if (PACKAGE_DIR / "conf").is_dir() else PACKAGE_DIR.parents[1]) / "conf"
