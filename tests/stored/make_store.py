"""Writes format_<N>.tar.xz: an output folder with one small model of each kind, on demo data.

Run it once for a new format. An archive of a released format is never made again.
"""

import contextlib
import re
import shutil
import sqlite3
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from idsbench import CONF_DIR
from idsbench.cli import main
from idsbench.datasets.loading import load_dataset
from idsbench.persistence.saved_model import MODEL_FORMAT

DEMO = {"name": "demo", "rows": 300, "seed": 0, "max_rows": None, "max_rows_per_class": None}
SMALL = {
    "n_estimators": 3,
    "epochs": 2,
    "units": 8,
    "blocks": 1,
    "population": 6,
    "generations": 2,
    "hidden_layer_sizes": "[8]",
    "false_alarm_budget": 0.1,
}


def train_every_model():
    common = ["run", "dataset.rows=300", "dataset.level=category", "balancing=none"]
    for path in sorted((CONF_DIR / "model").glob("*.yaml")):
        small = [f"model.{k}={v}" for k, v in SMALL.items() if f"\n{k}:" in path.read_text()]
        assert main([*common, f"model={path.stem}", *small]) == 0
    assert main([*common, "model=cart", "model.decision_weights=true"]) == 0
    assert main([*common, "model=lda", "model.false_alarm_budget=0.1", "model.features=5"]) == 0


def write_flows(path):
    demo = load_dataset(DEMO, data_dir=Path(), cache_dir=Path(), threads=1)
    names = [column.name for column in demo.columns]
    frame = pd.DataFrame(demo.matrix(names, np.arange(len(demo))), columns=names)
    for column in demo.columns:
        if column.categories:
            frame[column.name] = frame[column.name].map(dict(enumerate(column.categories)))
    frame.to_parquet(path)


def forget_this_machine(database):
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as store:
        store.executescript(
            """
            UPDATE experiments SET artifact_location = 'file:///cluster/outputs/artifacts';
            UPDATE runs SET user_id = 'unknown',
              artifact_uri = 'file:///cluster/outputs/artifacts/' || run_uuid || '/artifacts';
            DELETE FROM tags WHERE key IN ('host', 'process', 'mlflow.user');
            VACUUM;
            """
        )


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    target = Path(__file__).resolve().with_name(f"format_{MODEL_FORMAT}.tar.xz")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        train_every_model()
        outputs = Path("outputs")
        write_flows(outputs / "flows.parquet")
        shutil.rmtree(outputs / "cache")
        for picture in outputs.rglob("*.png"):  # they would be most of the archive
            picture.unlink()
        for path in [*outputs.rglob("requirements.txt"), *outputs.rglob("conda.yaml")]:
            path.write_text(re.sub(r"file://\S+", "file:///cluster/outputs/src", path.read_text()))
        for needs in [*outputs.rglob("requirements.txt"), *outputs.rglob("conda.yaml")]:
            needs.write_text(
                re.sub(r"idsbench @ .*", "idsbench @ ${IDSBENCH_SOURCE}", needs.read_text())
            )
        forget_this_machine(outputs / "mlflow.db")
        with tarfile.open(target, "x:xz") as archive:
            archive.add(outputs, filter=anonymous)
