"""The questions that reviewers ask, through whole jobs."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from tables import custom, flows

import idsbench
from idsbench import models


@pytest.fixture
def run(bench, tmp_path):
    def run(frame, *overrides, **settings):
        data = *custom(tmp_path / "f.csv", frame), "dataset.benign=ok"
        settings = {"model": "cart", "output_dir": bench.output_dir} | settings
        return idsbench.run(*data, *overrides, **settings)

    return run


def test_planted_drift_lowers_the_temporal_score_window_by_window(run, bench):
    rng = np.random.default_rng(0)
    late, attack = np.linspace(0, 1, 4000), rng.random(4000) < 0.4
    drift = 12 * np.maximum(late - 0.7, 0) / 0.3
    frame = pd.DataFrame({"a": rng.normal(4 * attack + drift, 0.7), "b": rng.normal(drift, 0.1)})
    frame["label"] = np.where(attack, np.where(late > 0.95, "worm", "dos"), "ok")
    frame["seen"] = pd.Timestamp("2024-03-01") + pd.to_timedelta(late * 60, "s")
    frame = frame.sample(frac=1, random_state=0)
    temporal, holdout = (run(frame, "dataset.time=seen", eval=e) for e in ("temporal", "holdout"))
    assert temporal.metrics["accuracy"] < holdout.metrics["accuracy"] - 0.2
    assert temporal.leak_free and temporal.metrics["test_rows"] == 1200
    assert temporal.metrics["unseen_attack_rows"] == (frame.label == "worm").sum()
    from idsbench.tracking.store import open_store

    client = open_store(bench.output_dir).client
    curve = [m.value for m in client.get_metric_history(temporal.run_id, "window_accuracy")]
    assert len(curve) == 10 and curve[0] > 0.9 and curve[-1] < 0.1
    assert np.mean(curve) == pytest.approx(temporal.metrics["accuracy"])


@pytest.mark.parametrize("protocol", ["temporal", "unseen"])
def test_shuffled_labels_score_at_chance(run, protocol):
    frame = flows(sizes=(1500, 900, 600))
    frame = frame.assign(label=np.random.default_rng(0).permutation(frame.label), at=range(3000))
    frame["at"] += 1_700_000_000
    for balancing in ("none", "smote", "undersample", "informative", "coverage", "class_weight"):
        metrics = run(frame, "dataset.time=at", eval=protocol, balancing=balancing).metrics
        assert abs(metrics["mcc"]) < 4 / np.sqrt(900), balancing


def test_unseen_rates_come_from_the_fold_that_lacked_the_attack(run):
    frame = flows(("ok", "scan", "like scan", "like ok"), (400, 90, 90, 90))
    for name, twin in (("like scan", "scan"), ("like ok", "ok")):
        own = frame[frame.label == twin].head(90)[list("abcd")].to_numpy()
        frame.loc[frame.label == name, list("abcd")] = own + np.linspace(0.3, 0.6, 90)[:, None]
    result = run(frame, eval="unseen", model="lda", balancing="none")
    metrics, saved = result.metrics, result.predictions
    rates = {}
    for fold, own in saved.groupby("fold"):
        (name,) = own[own.unseen_type]["true"].unique()
        assert not own[f"p({name})"].any(), fold
        rates[name] = (own[own.unseen_type].predicted != "ok").mean()
        assert metrics[f"unseen_detection_rate/{name}"] == pytest.approx(rates[name])
    assert rates["like scan"] > 0.8 > 0.3 > rates["like ok"]
    assert metrics["unseen_detection_macro"] == pytest.approx(np.mean(list(rates.values())))
    alarms = (saved[saved["true"] == "ok"].groupby("fold").predicted).agg(
        lambda p: (p != "ok").mean()
    )
    assert metrics["false_alarm_rate"] == pytest.approx(alarms.mean())
    assert metrics["test_rows"] == saved.index.nunique() == result.per_class.support.sum()
    assert len(result.model.model.classes) == 4


def test_the_left_out_attack_changes_nothing_that_is_fitted(run, tmp_path):
    custom(test := tmp_path / "test.csv", flows(seed=0).assign(a=lambda f: f.a + 0.01))
    job = f"dataset.test_path='{test}'", "eval.unseen_classes=[scan]", "model.decision_weights=true"
    frame = flows()
    altered = frame.copy()
    altered.loc[frame.label == "scan", ["a", "proto"]] = 1e6, "gre"
    one, two = (run(f, *job, eval="unseen", model="logistic") for f in (frame, altered))
    pd.testing.assert_frame_equal(one.predictions, two.predictions, check_exact=True)


def test_threshold_metrics_follow_from_the_saved_predictions(run):
    result = run(flows(), model="logistic")
    saved = result.predictions
    area = roc_auc_score(saved["true"] != "ok", 1 - saved["p(ok)"])
    assert result.metrics["attack_roc_auc"] == pytest.approx(area)


def test_chosen_features_are_all_that_the_model_sees_and_needs(run, bench):
    rng = np.random.default_rng(0)
    frame = flows().assign(a=rng.normal(size=410), c=rng.normal(size=410))
    best = run(frame, "model.features=2")
    features = bench.files(bench.runs()[0]) / "features.csv"
    assert features.read_text().split() == ["feature", "b", "d"] and best.metrics["features"] == 2
    for same in ("model.features=[D,b]", "model.without_features=[a,c,proto]"):
        assert run(frame, same).predictions.equals(best.predictions)
    answers = best.model.predict(frame[["b", "d"]].iloc[best.predictions.index])
    assert answers["class"].tolist() == best.predictions.predicted.tolist()
    run(frame, "eval.train_share=0.5", "model.features=3", "eval.explain=[shap]")
    assert bench.runs()[0].data.tags["warnings"] == "[]"
    assert len({one.data.tags["task_key"] for one in bench.runs()}) == 1
    with pytest.raises(idsbench.UserError, match="a, b, c, d, proto"):
        run(frame, "model.features=[e]", model=models.MajorityClassifier())


@pytest.mark.parametrize("model", ["knn_distance", "sentinel"])
def test_an_unknown_attack_can_be_explained(run, bench, model):
    job = "eval.explain=[shap]", "eval.explain_rows=2", "eval.unseen_classes=[flood]"
    job += "eval.explain_classes=[flood]", "model.false_alarm_budget=0.1"
    result = run(flows(sizes=(900, 80, 30)), *job, model=model, eval="unseen")
    assert "explain/shap_stability" in result.metrics, result.notes
    explained = pd.read_csv(bench.files(bench.runs()[0]) / "explain" / "shap_local.csv")
    assert model == "sentinel" or "Unknown attack" in set(explained.predicted)
