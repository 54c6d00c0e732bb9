"""Leak-free experiments on imbalanced network-intrusion datasets."""

import os
from pathlib import Path

# MLflow reads this when it is imported, and otherwise reports usage to its makers.
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"

PACKAGE_DIR = Path(__file__).parent
# The wheel carries conf/ inside the package; a checkout has it at the top level.
CONF_DIR = (PACKAGE_DIR if (PACKAGE_DIR / "conf").is_dir() else PACKAGE_DIR.parents[1]) / "conf"
