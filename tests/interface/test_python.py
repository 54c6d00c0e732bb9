import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import RandomOverSampler
from nbclient import NotebookClient
from sklearn.metrics import f1_score
from sklearn.tree import DecisionTreeClassifier
from tables import custom, flows

import idsbench
from idsbench import models
from idsbench.experiment.evaluating import evaluate
from idsbench.interface.arguments import job_of

COSTS = {"fit_seconds", "predict_seconds", "peak_memory_mb"}


@pytest.fixture
def data(bench, tmp_path):
    custom(path := tmp_path / "flows, é.csv")
    own = {"dataset.path": path, "dataset.label": "label", "dataset.benign": "ok"}
    return {"dataset": "custom", "output_dir": bench.output_dir} | own


def scores(metrics):
    return {key: value for key, value in metrics.items() if key not in COSTS}


def test_python_and_the_command_give_one_result_and_share_their_cache(bench, capsys):
    job = "dataset.rows=1500", "model.n_estimators=5"
    result = idsbench.run(*job, balancing="smote", seed=np.int64(1), output_dir=bench.output_dir)
    assert capsys.readouterr() == ("", "")
    cached = {path: path.stat().st_mtime_ns for path in bench.output_dir.glob("cache/*/*.npz")}
    assert "1 skipped" in bench.ok("run", "-m", *job, "balancing=smote", "seed=1").out
    run = bench.run(*job, "balancing=smote", "seed=1")
    assert scores(run.data.metrics) == scores(result.metrics) and run.info.run_name == result.name
    after = {path: path.stat().st_mtime_ns for path in bench.output_dir.glob("cache/*/*.npz")}
    assert after == cached != {}


def test_evaluating_needs_no_store_and_prints_nothing(tmp_path, capsys):
    result = evaluate(job_of(["dataset.rows=900"], {"model": "cart", "output_dir": tmp_path}))
    assert result.metrics["accuracy"] > 0.5
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]
    assert capsys.readouterr() == ("", "")


def test_objects_run_as_their_names_do_and_are_told_apart(bench, data):
    named = idsbench.run("model.max_depth=2", model="cart", **data)
    given = models.DecisionTreeClassifier(max_depth=2)
    assert scores(idsbench.run(model=given, **data).metrics) == scores(named.metrics)
    assert not hasattr(given, "trees_") and given.random_state is None
    for depth, seed in ((1, 0), (1, 1), (9, 0)):
        tree = DecisionTreeClassifier(max_depth=depth)
        result = idsbench.run(model=tree, balancing=RandomOverSampler(), seed=seed, **data)
    assert result.metrics["fit_rows"] == 3 * 210
    assert idsbench.results(bench.output_dir).groupby("method_key").size().max() == 2
    assert "DecisionTreeClassifier max_depth=9" in bench.ok("report").out

    raw = idsbench.load(**data).loc[result.predictions.index]
    assert raw.label.tolist() == result.predictions["true"].tolist()
    assert result.model.predict(raw)["class"].tolist() == result.predictions.predicted.tolist()
    assert result.per_class.f1.mean() == pytest.approx(result.metrics["f1_macro"])


def test_load_gives_the_files_values_without_identifiers(tmp_path):
    frame = flows().assign(src_ip="10.0.0.1", big=lambda f: 3 * 10**9 + f.index * 7 % 97)
    frame.loc[3, ["a", "proto"]] = None
    job = *custom(tmp_path / "f.csv", frame), f"output_dir='{tmp_path}'"
    loaded = idsbench.load(*job)
    expected = frame.drop(columns="src_ip").rename_axis("row")
    loaded = loaded.astype({"proto": frame.proto.dtype, "label": frame.label.dtype})
    pd.testing.assert_frame_equal(loaded[expected.columns], expected, check_dtype=False)
    assert loaded.big.tolist() == frame.big.tolist() and "src_ip" not in loaded
    kept = idsbench.load(*job, "eval.keep_columns=[src_ip]", "dataset.max_rows=50")
    assert kept.src_ip.tolist() == ["10.0.0.1"] * 50


def test_outside_predictions_score_as_the_same_model_inside(bench, data):
    split = idsbench.split(seed=3, **data)
    tree = DecisionTreeClassifier(random_state=3, max_depth=3)
    inside = idsbench.run("+model.scale=false", model=tree, balancing=None, seed=3, **data)
    tree.fit(split.X_train, split.y_train)
    shares = tree.predict_proba(split.X_test)
    shuffled = pd.DataFrame(shares, split.X_test.index, tree.classes_).iloc[::-1, ::-1]
    for predictions in (shares, shuffled):
        assert scores(split.score(predictions, "mine").metrics).items() <= inside.metrics.items()
    by_name = split.score(list(tree.predict(split.X_test)), name="<b>mine")
    oracle = f1_score(inside.predictions["true"], tree.predict(split.X_test), average="macro")
    assert by_name.metrics["f1_macro"] == pytest.approx(oracle)
    assert "roc_auc/ok" not in by_name.metrics and by_name.model is None
    assert "&lt;b&gt;mine" in by_name._repr_html_() and f"{oracle:.4f}" in repr(by_name)
    assert idsbench.results(bench.output_dir).trained_outside.tolist() == [True, True, False]
    report = bench.ok("report").out
    assert report.count("\n## ") == 1 and "Trained outside" in report


def test_wrong_predictions_are_refused_and_leave_no_run(bench, data):
    split = idsbench.split(**data)
    rows = len(split.X_test)
    for predictions, words in (
        (["ok"] * (rows - 1), "test rows"),
        (np.zeros(rows, int), "'0' is no class"),
        (np.ones((rows, 3)), "softmax"),
        (np.full((rows, 3), np.nan), "add up to 1"),
        (np.full((rows, 2), 0.5), "no class"),
        (pd.Series("ok", split.X_train.index[:rows]), "index"),
    ):
        with pytest.raises(idsbench.UserError, match=words):
            split.score(predictions, "mine")
    assert not bench.runs()


@pytest.mark.parametrize(
    ("call", "settings", "words"),
    [
        ("run", {"model": "tree"}, "treehive"),
        ("run", {"sed": 1}, "no setting sed"),
        ("run", {"model": DecisionTreeClassifier}, "an instance"),
        ("run", {"dataset": pd.DataFrame()}, "dataset.path"),
        ("run", {"experiment": "hnids_table8"}, "command line"),
        ("split", {"eval": "cv"}, "several folds"),
    ],
)
def test_errors_are_exceptions(bench, call, settings, words):
    with pytest.raises(idsbench.UserError, match=words):
        getattr(idsbench, call)(output_dir=bench.output_dir, **settings)


def test_cross_finds_the_test_dataset_among_your_own_configs(bench, tmp_path):
    (tmp_path / "dataset").mkdir()
    (tmp_path / "dataset" / "later.yaml").write_text("defaults: [demo, _self_]\nrows: 500\nseed: 1")
    job = "eval=cross", "eval.test_dataset=later", "dataset.rows=900", "model=cart"
    assert bench.run(f"--config-dir={tmp_path}", *job).data.metrics["test_rows"] == 500
    split = idsbench.split(*job, config_dir=tmp_path, output_dir=bench.output_dir)
    assert len(split.X_test) == 500


def test_a_new_key_that_is_off_leaves_runs_comparable(tmp_path):
    from idsbench.experiment.job_data import read_dataset
    from idsbench.tracking.identity import tags

    job = job_of(["dataset.rows=100"], {"output_dir": tmp_path})
    demo = read_dataset(job)
    now = tags(job, demo)["task_key"]
    del job.config["eval"]["group_by"]
    assert tags(job, demo)["task_key"] == now
    job.config["eval"]["group_by"] = "service"
    assert tags(job, demo)["task_key"] != now


def test_importing_loads_no_library():
    script = "import sys, idsbench; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pandas", "hydra", "rich", "pydantic"} & set(loaded)


def test_the_example_notebook_runs(bench, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:/usr/bin:/bin")
    notebook = nbformat.read(Path(__file__).parents[2] / "docs" / "example.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": bench.output_dir.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type != "execute_result"]
    assert (
        "macro-F1" in outputs[1].data["text/html"] and "my model" in outputs[-1].data["text/html"]
    )
