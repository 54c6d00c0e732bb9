"""The SQLite store in an output folder: made atomically, upgraded, and safe to move."""

import atexit
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from alembic.script import ScriptDirectory
from filelock import FileLock
from mlflow import MlflowClient
from sqlalchemy import URL

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import err, stage
from idsbench.tracking.location import EXPERIMENT, artifact_root, database_path, is_writable


def open_local(output_dir: Path) -> MlflowClient:
    database = database_path(output_dir)
    database.parent.mkdir(parents=True, exist_ok=True)
    if not is_writable(output_dir):
        # Even reading takes a lock, and may need an upgrade or new artifact paths.
        folder = tempfile.mkdtemp(prefix="idsbench-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        database = Path(shutil.copyfile(database, Path(folder) / database.name))
    # Parallel jobs would race on creating the tables.
    with FileLock(database.with_suffix(".lock")):
        if not database.exists():
            _create(database)
        try:
            # Checked here, because MLflow would migrate some old stores in place, with no backup.
            if _schema_of(database) != _current_schema():
                _upgrade(database)
            _follow_move(database, artifact_root(output_dir))
        except sqlite3.DatabaseError as error:
            raise UserError(
                f"{database_path(output_dir)} is not a usable MLflow store: {error}."
            ) from error
    return MlflowClient(sqlite_uri(database))


def sqlite_uri(database: Path) -> str:
    return URL.create("sqlite", database=database.as_posix()).render_as_string()


def _schema_of(database: Path) -> str:
    with closing(sqlite3.connect(database, timeout=60)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@cache
def _current_schema() -> str | None:
    return ScriptDirectory(str(files("mlflow.store.db_migrations"))).get_current_head()


def _create(database: Path) -> None:
    """MLflow makes its tables in many steps, and cannot go on from a kill between two."""
    draft = database.with_name(f"mlflow-{time.time_ns()}.draft")
    for stale in database.parent.glob("mlflow-*.draft*"):
        stale.unlink()
    with stage("Creating the MLflow store"):
        MlflowClient(sqlite_uri(draft))
    _replace_with_copy(draft, database)


def _upgrade(database: Path) -> None:
    draft = database.with_name(f"mlflow-{time.time_ns()}.draft")
    backup = database.with_name(f"mlflow-before-upgrade-{time.strftime('%Y%m%d-%H%M%S')}.db")
    shutil.copyfile(database, draft)
    command = [sys.executable, "-m", "mlflow", "db", "upgrade", sqlite_uri(draft)]
    with stage("Upgrading the MLflow store"):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        draft.unlink()
        raise UserError(
            f"This MLflow cannot upgrade {database}, which is left as it was. A newer MLflow may "
            f"have written it. {done.stderr.strip().splitlines()[-1].partition(': ')[2]}"
        )
    shutil.copyfile(database, backup)
    _replace_with_copy(draft, database)
    err.print(f"Upgraded the MLflow store. The old one is kept as {backup}.")


def _replace_with_copy(draft: Path, database: Path) -> None:
    """MLflow keeps its connections, and Windows cannot rename an open file."""
    copy = shutil.copyfile(draft, draft.with_suffix(".draft-copy"))
    copy.replace(database)
    with suppress(PermissionError):
        draft.unlink()


def _follow_move(database: Path, root: str) -> None:
    """MLflow stores absolute artifact paths; point them at where the folder is now."""
    with closing(sqlite3.connect(database, timeout=60)) as connection, connection:
        moved = connection.execute(
            "SELECT experiment_id FROM experiments WHERE name = ? AND artifact_location != ?",
            (EXPERIMENT, root),
        ).fetchone()
        if moved:
            connection.execute(
                "UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?",
                (root, *moved),
            )
            connection.execute(
                "UPDATE runs SET artifact_uri = ? || '/' || run_uuid || '/artifacts' "
                "WHERE experiment_id = ? AND artifact_uri NOT LIKE 'mlflow-artifacts:%'",
                (root, *moved),
            )
