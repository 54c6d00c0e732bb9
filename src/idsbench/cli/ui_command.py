"""`idsbench ui`: MLflow's own UI, on loopback, on the store that runs write to."""

import json
import os
import socket
import warnings
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.terminal import out
from idsbench.tracking import lifecycle, location
from idsbench.tracking.store import Store, open_store

WIDTHS = {
    "attributes.`Run Name`": 400,
    "tags.`leak_free`": 100,
    "metrics.`f1_macro`": 125,
    "metrics.`false_alarm_rate`": 150,
    **{f"params.`{name}`": 120 for name in ("dataset", "model", "balancing", "eval", "seed")},
    "tags.`overrides`": 300,
}
VIEW = {"selectedColumns": [*WIDTHS], "columnOrder": [*WIDTHS], "columnWidths": WIDTHS}
"""MLflow's table shows no param, metric or tag unless a view asks."""

START_PAGE = """<!doctype html><title>idsbench</title><script>
const [settings, page] = %s;
for (const [key, value] of Object.entries(settings))
  if (localStorage[`idsbench ${key}`] !== value)
    localStorage[key] = localStorage[`idsbench ${key}`] = value;
location.replace(page);
</script>"""
"""Gives the browser each setting once, so that a user's changes stay."""


def main(output_dir: Path, port: int) -> None:
    store = open_store(output_dir)
    lifecycle.close_abandoned_runs(store)
    page = f"/#/experiments/{store.experiment_id}/runs?workflowType=machine_learning"
    uri = store.client.tracking_uri
    if uri.startswith("http"):
        tag = "mlflow.sharedViewState.idsbench"
        store.client.set_experiment_tag(store.experiment_id, tag, json.dumps(VIEW))
        server = location.without_credentials(uri).rstrip("/")
        out.print(f"The runs are on a server: {server}{page}&viewStateShareKey=idsbench")
        return
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise UserError(f"Port {port} cannot be used. Choose another with --port.") from error
    out.print(f"Starting MLflow at http://127.0.0.1:{port}/idsbench (Ctrl-C stops it)")
    _serve(store, output_dir, listener, page)


def _serve(store: Store, output_dir: Path, listener: socket.socket, page: str) -> None:
    os.environ["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    warnings.filterwarnings("ignore", module="mlflow")  # of no use to our users
    import uvicorn
    from mlflow.server import app, constants
    from mlflow.server.fastapi_app import create_fastapi_app

    os.environ[constants.BACKEND_STORE_URI_ENV_VAR] = store.client.tracking_uri
    os.environ[constants.REGISTRY_STORE_URI_ENV_VAR] = store.client.tracking_uri
    os.environ[constants.ARTIFACT_ROOT_ENV_VAR] = location.artifact_root(output_dir)
    # MLflow drops a shared view on Reload and on Back, and keeps only the browser's own.
    view = f'MLflowLocalStorage-1.1-ExperimentPage-["{store.experiment_id}"]-ReactComponentState'
    settings = {
        view: json.dumps(VIEW),
        "mlflow.workflowType_v1": '"machine_learning"',
        "mlflow.assistant.fab.autoOpenedOnFirstLoad_v1": "true",  # it takes a quarter of the page
    }
    start = START_PAGE % json.dumps([settings, page])
    app.add_url_rule("/idsbench", "idsbench", lambda: start)
    uvicorn.Server(uvicorn.Config(create_fastapi_app(app), log_level="warning")).run([listener])
