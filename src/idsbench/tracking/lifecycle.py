"""Every run ends as finished, failed or killed, even if its process never got to say so."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from mlflow.entities import Param, Run

from idsbench.tracking.location import without_credentials
from idsbench.tracking.names import safe_names
from idsbench.tracking.store import Store

LONGEST_PARAM = 6000
"""MLflow's limit."""


def finished_run(store: Store, job_key: str) -> Run | None:
    runs = store.runs(f"tags.job_key = '{job_key}' and attributes.status = 'FINISHED'")
    return next(filter(store.has_files, runs), None)


def close_abandoned_runs(store: Store, job_key: str | None = None) -> None:
    """Marks as killed the runs whose process is gone, and any earlier try of the given job."""
    for run in list(store.runs("attributes.status = 'RUNNING'")):
        tags = run.data.tags
        if "job_key" in tags and (tags["job_key"] == job_key or _process_is_gone(tags)):
            store.client.set_terminated(run.info.run_id, "KILLED")


@contextmanager
def tracked_run(
    store: Store, name: str, params: dict[str, str], tags: dict[str, str]
) -> Iterator[str]:
    client = store.client
    owner = {"host": socket.gethostname(), "process": _process_name(os.getpid())}
    run_id = client.create_run(store.experiment_id, tags=tags | owner, run_name=name).info.run_id
    try:
        keys = safe_names(params, dotted=True)
        logged = [Param(keys[key], value[:LONGEST_PARAM]) for key, value in params.items()]
        client.log_batch(run_id, params=logged)
        yield run_id
    except BaseException as error:
        failed = isinstance(error, Exception)
        # The store may be what failed; the first error is the one to show.
        with suppress(Exception):
            client.set_terminated(run_id, "FAILED" if failed else "KILLED")
            reason = without_credentials(f"{type(error).__name__}: {error}")
            client.set_tag(run_id, "error", reason[:2000] if failed else "interrupted")
        raise
    client.set_terminated(run_id, "FINISHED")


@contextmanager
def recording_failure(store: Store, name: str, params: dict[str, str]) -> Iterator[None]:
    """For work before a job knows whether it needs a run: only a failure leaves one."""
    try:
        yield
    except BaseException:
        with tracked_run(store, name, params, {}):
            raise


def _process_name(pid: int) -> str:
    """Process ids are reused, so the start time is part of the name."""
    process = psutil.Process(pid)
    if process.status() == psutil.STATUS_ZOMBIE:
        raise psutil.NoSuchProcess(pid)
    # Linux counts from a boot time that moves with the clock. Windows only estimates that time.
    origin = psutil.boot_time() if psutil.LINUX else 0
    return f"{pid} {process.create_time() - origin:.1f}"


def _process_is_gone(tags: dict[str, str]) -> bool:
    if tags.get("host") != socket.gethostname():
        return False
    try:
        return _process_name(int(tags["process"].split()[0])) != tags["process"]
    except psutil.NoSuchProcess:
        return True
