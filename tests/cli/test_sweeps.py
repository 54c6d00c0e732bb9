import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import psutil
import pytest
import requests
from driver import SMALL, Bench, wait_for
from tables import custom, flows

from idsbench.cli.ui_command import VIEW

TWELVE = "-m", "dataset.rows=1500", "balancing=none,smote,coverage", "model=cart,id3", "seed=0,1"


def scores(bench):
    return {r.info.run_name: r.data.metrics["f1_macro"] for r in bench.runs("FINISHED")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_a_sweep_killed_halfway_ends_like_one_that_was_not(bench, tmp_path, capsys):
    with bench.spawn("run", *TWELVE) as process:
        try:
            wait_for(lambda: len(bench.runs("FINISHED")) >= 6 and bench.runs("RUNNING"))
        finally:
            process.kill()
    done = len(bench.runs("FINISHED"))
    assert f"{12 - done} finished, {done} skipped" in bench.ok("run", *TWELVE).out
    assert len(bench.runs("FINISHED")) == 12 and not bench.runs("RUNNING")

    whole = Bench(tmp_path / "never interrupted, 100% é?", capsys)
    whole.ok("run", *TWELVE)
    assert scores(bench) == scores(whole)


def test_a_job_runs_again_only_when_it_changed_or_is_forced(bench, tmp_path):
    sweep = "-m", *custom(tmp_path / "f.csv"), "model=cart"
    assert "1 finished" in bench.ok("run", *sweep).out
    assert "1 skipped" in bench.ok("run", *sweep, "threads=1").out
    assert "1 finished" in bench.ok("run", *sweep, "rerun=true").out
    assert "1 finished" in bench.ok("run", *sweep, "model.max_depth=2").out
    custom(tmp_path / "f.csv", flows(seed=1))
    assert "1 finished" in bench.ok("run", *sweep).out


def test_a_run_whose_files_are_gone_is_not_finished(bench, tmp_path):
    sweep = "seed=0,1", "-m", *custom(tmp_path / "f.csv"), "model=cart"
    bench.ok("run", *sweep)
    newer, older = bench.runs()
    shutil.rmtree(bench.files(newer))
    assert (
        f"Using run {older.info.run_id[:8]}" in bench.ok("predict", "last", tmp_path / "f.csv").err
    )
    shutil.rmtree(bench.files(older) / "model")  # as when it could not be saved
    assert "1 finished, 1 skipped" in bench.ok("run", *sweep).out
    assert bench.runs()[0].data.params["seed"] == "1"


def test_any_hierarchy_name_is_logged_and_kept_apart(bench):
    from idsbench.tracking.lifecycle import tracked_run
    from idsbench.tracking.store import open_store

    names = "DoS (volumetric)", "DoS [volumetric]", "dos _volumetric_", "a/../b", "x" * 300, "etc."
    params = {f"dataset.hierarchy.{name}": name for name in (*names, "x" * 301)} | {"a.b_c": "1"}
    with tracked_run(open_store(bench.output_dir), "named", params, {}):
        pass
    logged = bench.runs("FINISHED")[0].data.params
    assert sorted(logged.values()) == sorted(params.values()) and logged["a.b_c"] == "1"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_a_sweep_with_one_message(bench, tmp_path):
    (tmp_path / "1").mkdir()
    (tmp_path / "1" / "outcome.json").symlink_to("/dev/full")
    done = bench("run", "-m", *SMALL, "seed=0,1", f"hydra.sweep.dir='{tmp_path}'")
    done.fails_with("No space left")
    assert "1 finished" in done.out


def test_the_advised_command_restores_a_deleted_experiment(bench):
    from idsbench.tracking.store import open_store

    store = open_store(bench.output_dir)
    store.client.delete_experiment(store.experiment_id)
    setting, *command = shlex.split(bench("run", *SMALL).err.partition("restore it with:")[2])
    environment = os.environ | dict([setting.split("=", 1)])
    subprocess.run([sys.executable, "-m", *command], env=environment, check=True)
    assert open_store(bench.output_dir).experiment_id == store.experiment_id


def test_a_failing_job_is_reported_at_once_and_the_others_go_on(bench):
    done = bench("run", "-m", *SMALL, "eval=official,holdout")
    assert done.code == 1
    assert done.out.index("official split needs") < done.out.index("finished")
    assert "1 finished, 0 skipped as already done, 1 failed" in done.out
    assert [run.info.status for run in bench.runs()] == ["FINISHED", "FAILED"]


def test_jobs_share_their_split_and_balancing(bench, monkeypatch):
    from idsbench.balancing.sampler import Sampler
    from idsbench.splits import split as folds

    calls = []

    def counting(real):
        return lambda *args, **options: calls.append(real.__name__) or real(*args, **options)

    monkeypatch.setattr(Sampler, "plan", counting(Sampler.plan))
    monkeypatch.setattr(folds, "assign_sides", counting(folds.assign_sides))
    bench.ok("run", "-m", "dataset.rows=1500", "model=cart,id3", "seed=0,1")
    assert sorted(calls) == ["assign_sides", "assign_sides", "plan", "plan"]


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_job_is_marked_killed(bench, sent):
    slow = "model=mlp", "model.epochs=9999", "model.patience=9999"
    # A test runner started in the background would hand down an ignored SIGINT.
    listen = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with bench.spawn("run", *slow, **listen) as process:
        try:
            wait_for(lambda: any((bench.output_dir / "cache").glob("shared/*.npz")))
            process.send_signal(sent)
            _, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, err.strip()) == (130, "Interrupted.")
    assert [run.info.status for run in bench.runs()] == ["KILLED"]


@pytest.mark.parametrize(
    "interrupt",
    [lambda pid: os.kill(pid, signal.SIGTERM), lambda pid: os.killpg(pid, signal.SIGINT)],
    ids=["SIGTERM", "Ctrl-C"],
)
def test_an_interrupted_joblib_sweep_leaves_no_worker_and_no_running_run(bench, interrupt):
    slow = "model=mlp", "model.epochs=9999", "model.patience=9999", "seed=0,1,2"
    launcher = "hydra/launcher=joblib", "hydra.launcher.n_jobs=2"
    listen = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with bench.spawn("run", "-m", *slow, *launcher, start_new_session=True, **listen) as process:
        try:
            wait_for(lambda: len(bench.runs("RUNNING")) == 2)
            interrupt(process.pid)
            # The workers hold these pipes too, so this returns only when they are all gone.
            _, err = process.communicate(timeout=120)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130 and "Traceback" not in err, err
    assert {run.info.status for run in bench.runs()} == {"KILLED"}


def test_two_sweeps_on_one_store_run_each_job_once(bench):
    processes = [bench.spawn("run", "-m", *SMALL, "seed=0,1,2,3") for _ in range(2)]
    for process in processes:
        process.communicate(timeout=300)
    assert [process.returncode for process in processes] == [0, 0]
    assert [run.info.status for run in bench.runs()] == ["FINISHED"] * 4


def test_joblib_from_an_empty_store_divides_the_cores(tmp_path, capsys):
    bench = Bench(tmp_path / "new", capsys)
    done = bench.apart("run", "-m", *SMALL, "seed=0,1,2", "hydra/launcher=joblib")
    assert done.code == 0 and "3 finished" in done.out, done.out + done.err
    assert [run.data.params["threads"] for run in bench.runs("FINISHED")] == ["1"] * 3


def test_submitit_in_local_mode(bench):
    pytest.importorskip("submitit")
    done = bench.apart("run", "-m", *SMALL, "seed=0,1", "hydra/launcher=submitit_local")
    assert done.code == 0 and "2 finished" in done.out, done.out + done.err
    assert len(bench.runs("FINISHED")) == 2


@pytest.fixture
def server(bench):
    from idsbench.tracking.local_store import sqlite_uri

    port = free_port()
    folder = bench.output_dir.with_name("server")
    command = [sys.executable, "-m", "mlflow", "server", "--host=127.0.0.1", f"--port={port}"]
    command += ["--workers=1", f"--backend-store-uri={sqlite_uri(folder / 'served.db')}"]
    command += [f"--artifacts-destination={folder}", f"--allowed-hosts=127.0.0.1:{port}"]
    environment = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    process = psutil.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: answers(f"http://127.0.0.1:{port}/health"))
        yield f"127.0.0.1:{port}"
    finally:
        stop(process)


def answers(url):
    with suppress(requests.ConnectionError):
        return requests.get(url, timeout=30).ok


def stop(process):
    for member in [*process.children(recursive=True), process]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


def test_ray_workers_log_to_a_server_and_its_password_is_written_nowhere(
    bench, server, tmp_path, monkeypatch
):
    pytest.importorskip("ray")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://ada:s3cret-word@{server}")
    # Without this file, Ray asks the cloud providers' metadata addresses who hosts it.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    local = {
        "HOME": str(tmp_path),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    init = ("num_cpus=2", "include_dashboard=false", "_node_ip_address=127.0.0.1")
    ray = "hydra/launcher=ray", "hydra.launcher.ray.init.address=local"
    ray += tuple(f"++hydra.launcher.ray.init.{setting}" for setting in init)
    data = *custom(tmp_path / "f.csv"), "model=cart"
    done = bench.apart("run", "-m", *data, "seed=0,1", *ray, env=os.environ | local)
    assert done.code == 0 and "2 finished" in done.out, done.out + done.err
    runs = bench.runs("FINISHED")
    assert len(runs) == 2
    assert len(bench.ok("predict", "last", tmp_path / "f.csv").out.splitlines()) == 411
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(b"s3cret" in text for text in [*written, f"{done}{runs}".encode()])


def test_a_server_that_refuses_its_name_says_how_to_allow_it(bench, server, monkeypatch):
    name = server.replace("127.0.0.1", "localhost")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://ada:s3cret@{name}")
    done = bench("run", "-m", "seed=0,1")
    done.fails_with(f"--allowed-hosts {name}")
    assert "s3cret" not in done.err


def test_an_unreachable_server_fails_before_any_work_and_hides_its_password(bench, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://ada:s3cret@127.0.0.1:{free_port()}")
    done = bench("run", "-m", "seed=0,1")
    done.fails_with("cannot be reached", "http://127.0.0.1")
    assert "s3cret" not in done.err
    assert not (bench.output_dir / "cache").exists()


def test_the_ui_serves_the_runs_on_loopback_only(bench):
    run, port = bench.run(*SMALL), free_port()
    with bench.spawn("ui", f"--port={port}") as started:
        process = psutil.Process(started.pid)
        try:
            base = f"http://127.0.0.1:{port}"
            wait_for(lambda: answers(f"{base}/health"))
            query = {"run_uuid": run.info.run_id, "path": "confusion_matrix.png"}
            picture = requests.get(f"{base}/get-artifact", query, timeout=60).content
            start = requests.get(f"{base}/idsbench", timeout=60).text
            misnamed = requests.get(f"{base}/idsbench", headers={"Host": "x.example"}, timeout=60)
            family = [process, *process.children(recursive=True)]
            bound = {
                c.laddr.ip for p in family for c in p.net_connections() if c.status == "LISTEN"
            }
        finally:
            stop(process)
    assert picture == (bench.files(run) / "confusion_matrix.png").read_bytes()
    assert bound == {"127.0.0.1"} and misnamed.status_code == 403
    assert f"/#/experiments/{run.info.experiment_id}/runs" in start and "leak_free" in start


def test_mlflow_still_reads_the_settings_that_the_ui_gives_the_browser():
    scripts = files("mlflow") / "server/js/build/static/js"
    code = "".join(path.read_text("utf-8") for path in scripts.glob("*.js"))
    names = "MLflowLocalStorage", "ExperimentPage", "ReactComponentState", "mlflow.workflowType"
    assert [name for name in (*names, *VIEW) if f'"{name}"' not in code] == []
