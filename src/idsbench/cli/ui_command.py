"""`idsbench ui`: MLflow's own UI, on loopback, on the store that runs write to."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.terminal import out
from idsbench.tracking import lifecycle, location
from idsbench.tracking.store import open_store

COLUMNS = [
    *(f"params.`{name}`" for name in ("dataset", "balancing", "model", "eval", "seed")),
    *(f"metrics.`{name}`" for name in ("f1_macro", "false_alarm_rate")),
    *(f"tags.`{name}`" for name in ("leak_free", "overrides")),
]


def main(output_dir: Path, port: int) -> None:
    store = open_store(output_dir)
    lifecycle.close_abandoned_runs(store)
    # MLflow's table cuts run names short, and shows no param or metric unless a view asks.
    view = json.dumps({"selectedColumns": COLUMNS})
    store.client.set_experiment_tag(store.experiment_id, "mlflow.sharedViewState.idsbench", view)
    query = "workflowType=machine_learning&viewStateShareKey=idsbench"
    page = f"/#/experiments/{store.experiment_id}/runs?{query}"
    uri = store.client.tracking_uri
    if uri.startswith("http"):
        out.print(
            f"The runs are on a server: {location.without_credentials(uri).rstrip('/')}{page}"
        )
        return
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError) as error:
        raise UserError(f"Port {port} cannot be used. Choose another with --port.") from error
    out.print(f"Starting MLflow at http://127.0.0.1:{port}{page} (Ctrl-C stops it)")
    # In the environment, a password does not show in the list of processes.
    settings = {"MLFLOW_BACKEND_STORE_URI": uri, "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    command = [sys.executable, "-m", "mlflow", "server", "--host=127.0.0.1", f"--port={port}"]
    command += ["--workers=1", "--no-serve-artifacts"]
    command += [f"--default-artifact-root={location.artifact_root(output_dir)}"]
    if sys.platform == "win32":  # there exec detaches the new process, out of Ctrl-C's reach
        sys.exit(subprocess.call(command, env=os.environ | settings))
    os.execve(sys.executable, command, os.environ | settings)
