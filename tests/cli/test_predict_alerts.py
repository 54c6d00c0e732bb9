"""Detectors and budgets through whole jobs, to `predict` and MLflow."""

import io

import mlflow.pyfunc
import numpy as np
import pandas as pd
import pytest
from tables import custom, flows

import idsbench

TRAIN = flows(sizes=(900, 120, 60)).rename(columns={"c": "=c"})
TRAIN.loc[TRAIN.label != "ok", "b"] += 50
SMALL = {
    "sentinel": ["model=sentinel", "model.n_estimators=20"],
    "knn_distance": ["model=knn_distance"],
    "isolation_forest": ["model=isolation_forest", "model.n_estimators=10"],
    "autoencoder": ["model=autoencoder", "model.epochs=2"],
    "pyod": ["model=majority", "model._target_=pyod.models.knn.KNN"],
    "budget": ["model=logistic", "model.false_alarm_budget=0.05", "model.decision_weights=true"],
}


@pytest.fixture
def run(bench, tmp_path):
    def run(*overrides, frame=TRAIN, **settings):
        data = *custom(tmp_path / "f.csv", frame), "dataset.benign=ok"
        return idsbench.run(*data, *overrides, output_dir=bench.output_dir, **settings)

    return run


def predicted(bench, path, *options):
    done = bench.ok("predict", "last", path, *options)
    return pd.read_csv(io.StringIO(done.out), keep_default_na=False), done.err


@pytest.mark.parametrize("model", SMALL)
def test_a_saved_model_gives_the_runs_answers(model, run, bench, tmp_path, monkeypatch):
    monkeypatch.setenv("IDSBENCH_TRUST", "pyod")
    tested = run(*SMALL[model]).predictions
    answers, _ = predicted(bench, tmp_path / "f.csv")
    own = answers.iloc[tested.index]
    assert own["class"].tolist() == tested.predicted.tolist()
    assert np.allclose(own.attack_score, 1 - tested["p(ok)"], atol=1e-5)
    assert answers.alert.equals(answers["class"] != "ok")
    assert answers.attack_score[answers.alert].min() > answers.attack_score[~answers.alert].max()
    served = mlflow.pyfunc.load_model(str(bench.files(bench.runs()[0]) / "model"))
    again = served.predict(TRAIN)
    assert served.metadata.get_output_schema().input_names() == list(again)
    answers = answers.drop(columns="row").replace("^'", "", regex=True)
    pd.testing.assert_frame_equal(again, answers, check_dtype=False, atol=1e-5)


def test_a_file_without_attacks_trains_and_an_unknown_attack_is_explained(run, bench, tmp_path):
    benign = TRAIN[TRAIN.label == "ok"]
    assert run("model=knn_distance", frame=benign).metrics["false_alarm_rate"] < 0.04
    new = benign.head(40).reset_index(drop=True)
    new.loc[0, ["=c", "label"]], new.loc[1, ["d", "label"]] = (1e5, "worm"), (-1e5, "worm")
    new.to_csv(tmp_path / "new.csv", index=False)
    answers, _ = predicted(bench, tmp_path / "new.csv")
    assert answers["class"][:2].tolist() == ["Unknown attack"] * 2
    assert [text.split("; ")[0] for text in answers.unusual_features[:2]] == ["'=c", "d"]
    assert answers.alert.equals(answers.unusual_features != "")


def test_an_unknown_attack_is_right_only_at_the_binary_level(run, bench, tmp_path):
    named, binary = (
        run("model=knn_distance", f"dataset.level={at}") for at in ("attack", "binary")
    )
    assert named.metrics["detection_rate"] > 0.8 and not named.per_class.recall.drop("ok").any()
    assert binary.per_class.recall["Attack"] == binary.metrics["detection_rate"] > 0.8
    answers, printed = predicted(bench, tmp_path / "f.csv")
    assert f"accuracy {(answers.alert == (TRAIN.label != 'ok')).mean():.4f}" in printed.lower()


def test_a_left_out_attack_changes_nothing_in_sentinel(run, tmp_path):
    custom(test := tmp_path / "test.csv", TRAIN.assign(a=lambda frame: frame.a + 0.01))
    job = *SMALL["sentinel"], f"dataset.test_path='{test}'", "eval.unseen_classes=[scan]"
    altered = TRAIN.copy()
    altered.loc[TRAIN.label == "scan", ["a", "proto"]] = 1e6, "gre"
    one, two = (run(*job, frame=frame, eval="unseen") for frame in (TRAIN, altered))
    pd.testing.assert_frame_equal(one.predictions, two.predictions, check_exact=True)


def test_a_hierarchical_model_keeps_to_its_budget(bench):
    job = "dataset.rows=3000", "model.epochs=1", "model.false_alarm_budget=0.4"
    result = idsbench.run(*job, model="hcnn", balancing="none", output_dir=bench.output_dir)
    assert result.metrics["false_alarm_rate"] == pytest.approx(0.4, abs=0.1)
    assert result.predictions.predicted_attack.equals(result.predictions.predicted)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("model=cart model.false_alarm_budget=0.001", "takes 3,996 benign training rows"),
        ("model=cart model.false_alarm_budget=1", "less than 1"),
        ("model=cart model.false_alarm_budget=0.1 model.max_false_alarm_rate=0.1", "not both"),
        ("model=sentinel model.decision_weights=true", "takes neither"),
        ("model=knn_distance balancing=class_weight", "no sample weights"),
    ],
)
def test_what_cannot_work_is_refused(run, overrides, message):
    with pytest.raises(idsbench.UserError, match=message):
        run(*overrides.split())
