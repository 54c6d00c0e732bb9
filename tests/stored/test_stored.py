"""What users stored with a release must open whole in every later one."""

import io
import sqlite3
import tarfile
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import mlflow.pyfunc
import pandas as pd
import pytest
from alembic import command
from alembic.config import Config
from driver import Bench

from idsbench.tracking.local_store import sqlite_uri

ARCHIVES = sorted(Path(__file__).parent.glob("format_*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def stored(request, tmp_path, capsys):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return Bench(tmp_path / "outputs", capsys)


def test_every_kind_of_model_predicts_as_it_did(stored):
    runs = stored.runs("FINISHED")
    assert len({run.data.params["model"] for run in runs}) >= 23
    for run in runs:
        then = pd.read_parquet(stored.files(run) / "predictions.parquet")
        done = stored.ok("predict", run.info.run_id, stored.output_dir / "flows.parquet")
        now = pd.read_csv(io.StringIO(done.out)).iloc[then.row]
        assert now["class"].tolist() == then.predicted.tolist(), run.info.run_name
        confidence = [then[f"p({name})"][row] for row, name in then.predicted.items()]
        assert now.confidence.to_numpy() == pytest.approx(confidence, abs=1e-4)


def test_mlflow_loads_every_model_by_its_stored_loader(stored):
    flows = pd.read_parquet(stored.output_dir / "flows.parquet")
    for run in stored.runs("FINISHED"):
        model = mlflow.pyfunc.load_model(str(stored.files(run) / "model"))
        assert model.loader_module == "idsbench.predict"
        if run.data.params["model"] in ("blend", "lda", "random_forest"):
            then = pd.read_parquet(stored.files(run) / "predictions.parquet")
            assert model.predict(flows)["class"][then.row].tolist() == then.predicted.tolist()


def test_the_report_lists_every_run(stored):
    report = stored.ok("report").out
    assert all(run.info.run_id[:8] in report for run in stored.runs())
    earlier = "rules_version" not in stored.runs()[0].data.tags
    assert ("rules of an earlier idsbench" in report) == earlier


def test_it_holds_no_path_of_a_real_machine(stored):
    content = b"".join(p.read_bytes() for p in stored.output_dir.rglob("*") if p.is_file())
    assert content.count(b"file:///") == content.count(b"file:///cluster/outputs/") > 0
    assert not any(folder in content for folder in (b"/tmp/", b"/home/", b"/Users/"))


def schema(database):
    with closing(sqlite3.connect(database)) as store:
        return store.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def test_an_older_mlflow_schema_is_backed_up_and_upgraded(stored):
    database = stored.output_dir / "mlflow.db"
    config = Config()
    config.set_main_option("script_location", str(files("mlflow.store.db_migrations")))
    config.set_main_option("sqlalchemy.url", sqlite_uri(database))
    command.downgrade(config, "-4")
    older, content = schema(database), database.read_bytes()
    assert "Upgraded" in stored.ok("report").err
    (backup,) = stored.output_dir.glob("mlflow-before-upgrade-*.db")
    assert backup.read_bytes() == content
    assert schema(database) != older
    stored.ok("predict", "last", stored.output_dir / "flows.parquet")


def test_a_newer_mlflow_schema_is_left_alone(stored):
    database = stored.output_dir / "mlflow.db"
    with closing(sqlite3.connect(database)) as store, store:
        store.execute("UPDATE alembic_version SET version_num = 'from_the_future'")
    content = database.read_bytes()
    stored("report").fails_with("newer MLflow")
    assert database.read_bytes() == content
