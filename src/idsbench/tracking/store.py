"""The MLflow store: opening it, and finding runs in it."""

import logging
import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from idsbench._runtime.errors import UserError
from idsbench._runtime.plain_text import terminal_text
from idsbench._runtime.progress import err
from idsbench.tracking import location
from idsbench.tracking.local_store import open_local, sqlite_uri
from idsbench.tracking.reachability import require_reachable


@dataclass(frozen=True)
class Store:
    client: MlflowClient
    experiment_id: str

    def runs(self, filter_string: str = "") -> Iterator[Run]:
        """Newest first."""
        token = None
        while True:
            page = self.client.search_runs([self.experiment_id], filter_string, page_token=token)
            yield from page
            if not (token := page.token):
                return

    def finished_runs(self) -> list[Run]:
        """Newest first, and of a job that ran more than once only its newest run."""
        newest: dict[str, Run] = {}
        for run in self.runs("attributes.status = 'FINISHED'"):
            if "job_key" in run.data.tags:
                newest.setdefault(run.data.tags["job_key"], run)
        return list(newest.values())

    def has_files(self, run: Run) -> bool:
        """Every finished run had predictions. Not every one has a model that could be saved."""
        files = self.client.list_artifacts(run.info.run_id)
        return any(file.path == "predictions.parquet" for file in files)

    def find(self, name: str) -> Run:
        """The finished run with this id or unique prefix of it, or the `last` that has files."""
        runs = list(self.runs("attributes.status = 'FINISHED'"))
        if name == "last" and runs:
            last = next(filter(self.has_files, runs), runs[0])
            if last is not runs[0]:
                used = terminal_text(f"{last.info.run_id[:8]}, {last.info.run_name}")
                err.print(f"The newest run's files are gone. Using run {used}.")
            return last
        found = [run for run in runs if run.info.run_id.startswith(name)]
        if not found:
            raise UserError(
                f"The store has no finished run {name!r}. `idsbench report` lists runs."
            )
        if len(found) > 1:
            some = ", ".join(run.info.run_id for run in found[:5])
            raise UserError(f"{len(found)} runs start with {name!r}, among them {some}.")
        return found[0]


def open_store(output_dir: Path, *, create: bool = False) -> Store:
    # MLflow logs each migration, and errors that it also raises; retries would quote the address.
    for name in ("mlflow", "alembic", "urllib3"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    uri = location.named_uri()
    if not create and not location.store_exists(output_dir):
        raise UserError(
            f"There are no runs in {output_dir}. Name another folder with --output-dir."
        )
    if create and not location.is_writable(output_dir):
        raise UserError(f"{output_dir} is no folder that you can write to. Set output_dir.")
    if uri is not None:
        require_reachable(uri)
        os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
    client = open_local(output_dir) if uri is None else MlflowClient(uri)
    experiment = client.get_experiment_by_name(location.EXPERIMENT)
    if experiment is None:
        # A server keeps artifacts itself. The tag opens MLflow's UI on runs, not on traces.
        served = uri is not None and uri.startswith(("http", "databricks"))
        root = None if served else location.artifact_root(output_dir)
        tags = {"mlflow.experimentKind": "custom_model_development"}
        try:
            return Store(client, client.create_experiment(location.EXPERIMENT, root, tags))
        except MlflowException:
            # A parallel job may have been quicker.
            if (experiment := client.get_experiment_by_name(location.EXPERIMENT)) is None:
                raise
    if experiment.lifecycle_stage != "active":
        command = f"mlflow experiments restore -x {experiment.experiment_id}"
        if uri is None:
            address = sqlite_uri(location.database_path(output_dir))
            command = f"MLFLOW_TRACKING_URI={shlex.quote(address)} {command}"
        raise UserError(
            f"The MLflow experiment {location.EXPERIMENT!r} was deleted. Use another store, or "
            f"restore it with: {command}"
        )
    return Store(client, experiment.experiment_id)
