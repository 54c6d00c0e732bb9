"""MLflow's own commands, on a model that `idsbench run` saved."""

import io
import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import PathDistribution, version
from pathlib import Path

import mlflow.models
import pandas as pd
import psutil
import pyarrow as pa
import pytest
import requests
import yaml
from driver import wait_for
from tables import custom, flows

from idsbench.persistence.mlflow_model import describe_to_mlflow

MLFLOW = [sys.executable, "-m", "mlflow", "models"]


@pytest.fixture
def case(bench, tmp_path):
    """A model's options, flows with everything that a signature could refuse, and their answers."""
    frame = flows().assign(d=lambda f: f.d.round().astype(int))
    run = bench.run(
        *custom(tmp_path / "f.csv", frame), "model=random_forest", "model.n_estimators=9"
    )
    new = frame.head(40).astype({"b": object}).assign(note="extra")
    new.loc[1, "a"], new.loc[2, "proto"], new.loc[3, "b"] = None, None, "Infinity"
    new = new.rename(columns={"c": " C"})
    new.to_csv(tmp_path / "new.csv", index=False)
    expected = pd.read_csv(io.StringIO(bench.ok("predict", "last", tmp_path / "new.csv").out))
    return ["-m", str(bench.files(run) / "model"), "--env-manager", "local"], new, expected


def assert_answers(text, expected):
    answers = pd.DataFrame(json.loads(text)["predictions"])
    pd.testing.assert_frame_equal(answers, expected.drop(columns="row"), atol=1e-5)


def test_mlflow_models_predict(case, tmp_path):
    options, _, expected = case
    line = [*MLFLOW, "predict", *options, "-t", "csv", "-i", "new.csv", "-o", "out.json"]
    subprocess.run(line, cwd=tmp_path, check=True)
    assert_answers((tmp_path / "out.json").read_text(), expected)


@pytest.fixture
def post(case, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, session = f"http://127.0.0.1:{port}", requests.Session()
    session.trust_env = False  # no proxy
    server = psutil.Popen(
        [*MLFLOW, "serve", *case[0], "--host", "127.0.0.1", "--port", str(port)],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
    )

    def ready():
        assert server.poll() is None
        with suppress(requests.ConnectionError):
            return session.get(f"{url}/ping").ok

    try:
        wait_for(ready)
        yield lambda body, kind: session.post(
            f"{url}/invocations", body, headers={"Content-Type": kind}
        )
    finally:
        for process in [*server.children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def test_mlflow_models_serve(case, post):
    _, new, expected = case
    assert_answers(post(new.to_csv(index=False), "text/csv").text, expected)
    records = json.loads(new.to_json(orient="records"))
    for key, rows in {
        "dataframe_split": json.loads(new.to_json(orient="split")),
        "dataframe_records": records,
        "instances": records,
        "inputs": {name: [row[name] for row in records] for name in new},
    }.items():
        answer = post(json.dumps({key: rows}), "application/json")
        assert answer.ok, (key, answer.text)
        assert_answers(answer.text, expected)
    refused = post(new.assign(a=1e6).to_csv(index=False), "text/csv")
    assert refused.status_code == 400 and "a is mostly near" in refused.text


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///clone", "dir_info": {"editable": True}}, "file:///clone"),
        ({"url": "file:///r", "vcs_info": {"vcs": "git", "commit_id": "abc"}}, "git+file:///r@abc"),
        ({}, "${IDSBENCH_SOURCE}"),
    ],
)
def test_the_environment_never_asks_an_index_for_idsbench(origin, source, tmp_path, monkeypatch):
    (tmp_path / "direct_url.json").write_text(json.dumps(origin))
    installed = [PathDistribution(tmp_path)]
    monkeypatch.setattr("idsbench.persistence.mlflow_model.distributions", lambda name: installed)
    describe_to_mlflow(tmp_path, ["a"], pa.schema({"class": pa.string(), "alert": pa.bool_()}))
    needs = (tmp_path / "requirements.txt").read_text().splitlines()
    assert [line for line in needs if "idsbench" in line] == [f"idsbench @ {source}"]
    assert f"scikit-learn=={version('scikit-learn')}" in needs
    model = mlflow.models.Model.load(tmp_path)
    assert model.get_output_schema().input_names() == ["class", "alert"]
    files = model.flavors["python_function"]["env"]
    assert {"pip": needs} in yaml.safe_load((tmp_path / files["conda"]).read_text())["dependencies"]
    assert (tmp_path / files["virtualenv"]).is_file()
