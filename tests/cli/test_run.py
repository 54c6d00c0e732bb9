import io
import subprocess
import sys

import mlflow.pyfunc
import numpy as np
import pandas as pd
import pytest
from driver import SMALL
from sklearn.metrics import f1_score, roc_auc_score
from tables import custom, flows

from idsbench.persistence.saved_model import SavedModel

METRICS = """accuracy balanced_accuracy precision_macro recall_macro f1_macro precision_weighted
recall_weighted f1_weighted mcc kappa detection_rate false_alarm_rate fit_seconds predict_seconds
peak_memory_mb rows_read rows_dropped train_rows fit_rows test_rows test_rows_in_train features
classes"""


def predictions(bench, run):
    return pd.read_parquet(bench.files(run) / "predictions.parquet")


def test_the_default_run_logs_what_the_manual_says(bench):
    done = bench.ok("run", "dataset.rows=3000")
    (run,) = bench.runs("FINISHED")
    metrics, params = run.data.metrics, run.data.params
    assert "synthetic" in done.out and "synthetic" in run.info.run_name
    assert set(METRICS.split()) <= metrics.keys()
    named = [params[key] for key in ("dataset", "balancing", "model", "eval", "seed")]
    assert named == ["demo", "coverage", "treehive", "auto", "0"]
    assert run.data.tags["leak_free"] == "true"
    assert metrics["rows_read"] == sum(
        metrics[f"{k}"] for k in ("rows_dropped", "train_rows", "test_rows")
    )
    assert metrics["fit_rows"] == sum(bench.audit(run)["class_rows_after_balancing"].values())
    assert {path.name for path in bench.files(run).iterdir()} >= {
        "config.yaml", "confusion_matrix.png", "confusion_matrix.csv", "per_class.csv",
        "f1_by_class.png", "f1_against_support.png", "attack_outcomes.png", "class_counts.png",
    }  # fmt: skip
    saved = predictions(bench, run)
    present = saved["true"].unique().tolist()
    oracle = f1_score(saved["true"], saved.predicted, labels=present, average="macro")
    assert metrics["f1_macro"] == pytest.approx(oracle)
    area = roc_auc_score(saved["true"] == present[0], saved[f"p({present[0]})"])
    assert metrics[f"roc_auc/{present[0]}"] == pytest.approx(area)


def test_cross_validation_tests_each_row_once(bench):
    run = bench.run(*SMALL, "eval=cv", "eval.folds=3", "dataset.level=category")
    saved = predictions(bench, run)
    assert saved.row.is_unique and set(saved.fold) == {1, 2, 3}
    assert len(saved) == run.data.metrics["rows_read"] - run.data.metrics["rows_dropped"]


@pytest.mark.parametrize("model", ["treehive", "logistic", "blend"])
def test_other_test_rows_leave_the_fitted_model_unchanged(bench, tmp_path, model):
    train, answers = custom(tmp_path / "train.csv"), []
    probe = np.random.default_rng(0).normal(size=(200, 5)).astype(np.float32)
    probe[:, 4] = 1
    for index, test in enumerate(
        [flows(seed=1), flows(("new", "ok"), (50, 9), 2).assign(a=1e9, proto="gre")]
    ):
        test.to_csv(path := tmp_path / f"test{index}.csv", index=False)
        run = bench.run(*train, f"dataset.test_path='{path}'", f"model={model}")
        saved = SavedModel.load(bench.files(run) / "model")
        answers.append(
            (saved.features, saved.classes, saved.estimator.predict_proba(probe).tolist())
        )
    assert answers[0] == answers[1]
    assert run.data.metrics["recall/new"] == 0


CLASSICAL = "majority logistic lda naive_bayes bagging svm knn mlp lightgbm blend"
TREES = "treehive random_forest adaboost cart id3 c45"


@pytest.mark.parametrize("model", [*CLASSICAL.split(), *TREES.split()])
def test_threads_change_nothing_and_the_saved_model_agrees(bench, tmp_path, model):
    frame = flows(sizes=(300, 80, 1))
    data = (*custom(tmp_path / "flows.csv", frame), f"model={model}")
    runs = [bench.run(*data, f"threads={threads}") for threads in (1, 2)]
    one, two = (predictions(bench, run) for run in runs)
    pd.testing.assert_frame_equal(one, two, check_exact=True)
    loaded = mlflow.pyfunc.load_model(str(bench.files(runs[0]) / "model"))
    answers = loaded.predict(frame.drop(columns="label").iloc[one.row])
    assert answers["class"].tolist() == one.predicted.tolist()


@pytest.mark.parametrize(
    "balancing", ["none", "smote", "undersample", "informative", "class_weight"]
)
def test_each_balancing_leaves_the_test_rows_alone(bench, balancing):
    run = bench.run(*SMALL, f"balancing={balancing}")
    assert run.data.metrics["test_rows"] == pytest.approx(0.3 * 1500, abs=15)
    unchanged = run.data.metrics["fit_rows"] == run.data.metrics["train_rows"]
    assert unchanged == (balancing in ("none", "class_weight"))


def test_selection_before_the_split_is_reported_as_a_leak(bench):
    done = bench.ok("run", *SMALL, "eval=treehive_paper", "balancing=informative")
    assert bench.runs()[0].data.tags["leak_free"] == "false"
    assert "removed before the split (passed over by the sampler)" in done.out


def test_plugged_in_classes_run_and_need_trust_to_load(bench, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_models.py").write_text(
        "from sklearn.linear_model import RidgeClassifier\nclass Mine(RidgeClassifier): ...\n"
    )
    for group, target in (
        ("model", "my_models.Mine"),
        ("balancing", "imblearn.under_sampling.TomekLinks"),
    ):
        (tmp_path / "conf" / group).mkdir(parents=True)
        (tmp_path / "conf" / group / "mine.yaml").write_text(f"_target_: {target}\n")
    run = bench.run(
        "--config-dir", "conf", *custom(tmp_path / "f.csv"), "model=mine", "balancing=mine"
    )
    assert run.data.metrics["accuracy"] > 0.8
    bench("predict", "last", "f.csv").fails_with("--trust my_models")
    assert len(bench.ok("predict", "last", "f.csv", "--trust", "my_models").out.splitlines()) == 411


def test_odd_class_names_stay_apart_and_stay_text(bench, tmp_path):
    names = ("a(b", "a)b", "=cmd()", "$\\x$ ../..", "Ünï 攻击", "[/red]\x1b[2J")
    done = bench.ok("run", *custom(tmp_path / "f.csv", flows(names, [30] * 6)), "model=cart")
    (run,) = bench.runs()
    assert len([key for key in run.data.metrics if key.startswith("f1/")]) == 6
    assert "\x1b" not in done.out and "[/red]" in done.out
    assert "'=cmd()" in (bench.files(run) / "per_class.csv").read_text("utf-8")
    assert "'=cmd()" in bench.ok("predict", "last", tmp_path / "f.csv").out


def test_constant_features_give_chance_scores(bench, tmp_path):
    frame = flows().assign(a=1, b=2, c=3, d=4, proto="tcp")
    data = custom(tmp_path / "f.csv", frame)
    bench("run", *data).fails_with("too few distinct rows")
    frame.head(99).to_csv(tmp_path / "test.csv", index=False)
    run = bench.run(*data, f"dataset.test_path='{tmp_path / 'test.csv'}'", "model=treehive")
    assert run.data.metrics["mcc"] == 0


def test_a_label_that_cannot_be_learnt_fails_the_run(bench, tmp_path):
    bench("run", *custom(tmp_path / "f.csv", flows(sizes=[50]))).fails_with("only the class")
    assert "only the class" in bench.runs("FAILED")[0].data.tags["error"]
    many = flows().assign(label=[f"c{index}" for index in range(410)])
    bench("run", *custom(tmp_path / "g.csv", many)).fails_with("410")


def test_a_tree_run_never_imports_tensorflow(bench):
    line = bench.line("run", "dataset.rows=1000")
    script = f"import sys, idsbench.cli as c; assert not c.main({line}); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not {"tensorflow", "keras", "lightgbm", "shap"} & set(done.stdout.split())


def test_nsl_kdd(bench, shared):
    data = "dataset=nsl_kdd", f"data_dir='{shared / 'data'}'"
    metrics = bench.run(*data).data.metrics
    counts = ("train_rows", "test_rows", "test_rows_in_train", "features", "unseen_attack_rows")
    assert [metrics[key] for key in counts] == [125_973, 22_544, 617, 41, 3_750]
    assert 0.7 < metrics["accuracy"] < 0.9

    paper = bench.run(*data, "eval=treehive_paper", "balancing=none").data
    assert paper.metrics["test_rows"] == 11_850 and paper.metrics["accuracy"] >= 0.999
    assert paper.tags["leak_free"] == "false"

    honest = bench.run(*data, "eval=official", "eval.test=test_21", "balancing=none").data
    assert honest.metrics["accuracy"] == pytest.approx(0.52, abs=0.05)
    assert honest.tags["leak_free"] == "true"

    train_only = bench.run(*data, "eval=hnids_paper", "model=majority").data
    assert train_only.metrics["rows_read"] == 125_973
    assert {run.data.tags["complete_edition"] for run in bench.runs()} == {"true"}


def test_cross_between_the_cic_years(bench, shared):
    data = "dataset=cic_ids2017", f"data_dir='{shared / 'data'}'", "model=cart", "eval=cross"
    run = bench.run(*data, "eval.test_dataset=cse_cic_ids2018", "dataset.level=binary")
    assert (run.data.metrics["train_rows"], run.data.metrics["test_rows"]) == (43_419, 9_877)
    bench("run", *data, "eval.test_dataset=nsl_kdd").fails_with("share only")


def test_decision_weights_keep_a_hierarchical_models_levels(bench, tmp_path):
    hcnn = *custom(tmp_path / "f.csv"), "dataset.benign=ok", "model=hcnn", "model.epochs=1"
    plain = bench.run(*hcnn).data.metrics
    lifted = bench.run(*hcnn, "model.decision_weights=true").data.metrics
    assert lifted["level_binary/f1_macro"] == plain["level_binary/f1_macro"]
    assert lifted["level_attack/f1_macro"] == lifted["f1_macro"] != plain["f1_macro"]
    scored = bench.ok("predict", "last", tmp_path / "f.csv").out
    saved = pd.read_parquet(bench.files(bench.runs()[0]) / "predictions.parquet")
    assert list(pd.read_csv(io.StringIO(scored))["class"][saved.row]) == list(saved.predicted)
