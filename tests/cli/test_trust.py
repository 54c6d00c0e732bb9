"""Scores behave as they must, and what the audit finds goes wherever they go."""

import numpy as np
import pandas as pd
import pytest
from tables import custom, flows

from idsbench.features.training_set import TrainingSet
from idsbench.splits.keys import Keys

SAMPLERS = ("none", "smote", "undersample", "informative", "coverage", "class_weight")
PLUGGED_IN = "balancing=none", "balancing._target_=imblearn.over_sampling.SMOTE"


@pytest.fixture
def shuffled(tmp_path):
    """Two files with many repeated rows, and labels that have nothing to do with them."""
    rng = np.random.default_rng(0)
    for name in ("train", "test"):
        frame = flows(sizes=(900, 450, 150), seed=len(name))
        frame = frame.iloc[rng.integers(0, 1500, 3000)]
        frame.assign(label=rng.permutation(frame.label)).to_csv(tmp_path / name, index=False)
    return tmp_path / "train", tmp_path / "test"


@pytest.mark.parametrize("protocol", ["holdout", "cv", "validation", "official"])
def test_shuffled_labels_score_at_chance(shuffled, scores_of, protocol):
    data = ["dataset=custom", f"dataset.path='{shuffled[0]}'", "dataset.label=label", "model=cart"]
    data += [f"eval={protocol}", *[f"dataset.test_path='{shuffled[1]}'"] * (protocol == "official")]
    for balancing in [*([f"balancing={name}"] for name in SAMPLERS), PLUGGED_IN]:
        metrics = scores_of(*data, *balancing)
        # The test file's rows come in about two copies, which are no fresh evidence.
        assert abs(metrics["mcc"]) < 4 / np.sqrt(metrics["test_rows"] / 2), balancing


@pytest.fixture
def scores_of(bench, monkeypatch):
    monkeypatch.setattr("idsbench.tracking.logbook.draw_run", lambda *_: {})
    return lambda *overrides: bench.run(*overrides).data.metrics


def test_shuffled_labels_score_at_chance_across_datasets(tmp_path, scores_of):
    from datasets.generated import flows as published
    from datasets.generated import save

    rng = np.random.default_rng(0)
    for name, layout in (("cic_ids2017", "machine_learning_cve"), ("cse_cic_ids2018", "processed")):
        (tmp_path / name).mkdir()
        labels = rng.choice(["Benign", "Bot"], 800, p=[0.7, 0.3])
        save(published(name, layout, list(labels), len(name)), tmp_path / name / "flows.csv")
    data = "dataset=cic_ids2017", f"data_dir='{tmp_path}'", "eval=cross", "model=cart"
    for balancing in [*([f"balancing={name}"] for name in SAMPLERS), PLUGGED_IN]:
        metrics = scores_of(*data, "eval.test_dataset=cse_cic_ids2018", *balancing)
        assert abs(metrics["mcc"]) < 4 / np.sqrt(800), balancing


def connections():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(100, 30, (150, 4)), columns=list("abcd"))
    # Too long for float32, which would make one group of many.
    frame = frame.assign(label=rng.choice(["ok", "dos"], 150), flow_id=np.arange(150) + 2**40)
    frame = frame.loc[frame.index.repeat(10)]
    frame[list("abcd")] += rng.normal(0, 0.01, (1500, 4))
    return frame


@pytest.mark.parametrize("protocol", ["holdout", "cv"])
def test_a_group_stays_on_one_side(bench, tmp_path, protocol):
    frame = connections()
    data = *custom(tmp_path / "f.csv", frame), "model=cart", f"eval={protocol}"
    run = bench.run(*data, "eval.group_by=FLOW_ID")
    saved = pd.read_parquet(bench.files(run) / "predictions.parquet")
    assert set(saved.groupby([frame.flow_id.to_numpy()[saved.row], "fold"]).size()) == {10}
    assert run.data.metrics["accuracy"] < 0.7 and run.data.tags["leak_free"] == "true"
    assert "each flow_id on one side" in run.data.tags["split"]
    loose = bench.run(*data, "eval.group_by=false").data
    assert loose.metrics["accuracy"] > 0.95 and loose.tags["leak_free"] == "false"


def test_splits_inside_training_keep_groups_whole():
    groups = np.arange(300) // 5
    data = TrainingSet(groups[:, None].astype("f4"), groups % 3, (), keys=Keys(groups))
    for fit, held in (data.holdout(0.2), *data.folds(3), data.holdout(0.2)[0].holdout(0.2)):
        assert len(held.y) and set(fit.X.flat).isdisjoint(held.X.flat)


def test_a_test_file_that_overlaps_training_leaks_and_its_other_rows_are_scored(bench, tmp_path):
    train = custom(tmp_path / "train.csv")
    custom(tmp_path / "test.csv", pd.concat([flows().head(60), flows(seed=1)]))
    done = bench.ok("run", *train, f"dataset.test_path='{tmp_path / 'test.csv'}'", "model=cart")
    (run,) = bench.runs()
    saved = pd.read_parquet(bench.files(run) / "predictions.parquet")
    assert saved.in_training.tolist() == [True] * 60 + [False] * 410
    right = (saved["true"] == saved.predicted)[60:].mean()
    assert run.data.metrics["new_rows/accuracy"] == pytest.approx(right)
    assert run.data.tags["leak_free"] == "false"
    assert f"accuracy {right:.4f}" in done.out and "official" not in done.out


def test_the_audit_travels_once_for_each_dataset(bench, tmp_path):
    folder = tmp_path / "flows"
    folder.mkdir()
    frame = flows().assign(a=lambda f: f.a / 100 + f.label.str.len())
    pd.concat([frame] * 3).to_csv(folder / "day.csv", index=False)
    (folder / "other.csv").write_text("x,y\n1,2\n")
    data = "dataset=custom", f"dataset.path='{folder}'", "dataset.label=label"
    sweep = "run", "-m", *data, "model=cart,id3", "seed=0,1"
    first, resumed = bench.ok(*sweep).out, bench.ok(*sweep).out
    reports = [bench.ok("report", *more).out for more in ([], ["--by-class"], ["--format=html"])]
    description = bench.runs()[0].data.tags["mlflow.note.content"]
    for text in (first, resumed, description, *reports):
        for finding in ("other.csv", "820 duplicate", "almost decides the class"):
            assert text.count(finding) == 1, (finding, text)


def test_a_finding_names_its_protocol_where_another_lacks_it(bench, tmp_path):
    data = custom(tmp_path / "f.csv", pd.concat([flows()] * 2))
    out = bench.ok("run", "-m", *data, "model=cart", "eval=holdout,multiclass_paper").out
    assert "410 duplicate). (eval=holdout)" in out
    assert "also training rows. (eval=multiclass_paper)" in out
    assert "read as categories: proto.\n" in out


def test_a_broken_ceiling_is_said_everywhere(bench, tmp_path):
    shifted = flows().assign(label=lambda f: f.label.replace("scan", "ok"), a=lambda f: f.a + 0.5)
    custom(tmp_path / "test.csv", shifted)
    job = *custom(tmp_path / "f.csv"), f"dataset.test_path='{tmp_path / 'test.csv'}'", "model=lda"
    job += "dataset.benign=ok", "model.max_false_alarm_rate=0.01"
    for line in (("run", *job), ("run", "-m", *job), ("report",)):
        assert "False alarms exceed the ceiling" in bench.ok(*line).out
    assert "exceed" not in bench.ok("run", *job, "model.max_false_alarm_rate=0.9").out


@pytest.mark.parametrize(
    ("broken", "loss"),
    [
        ("idsbench.experiment.evaluating.explain", "The explanations are missing"),
        ("skops.io.dumps", "The model is not saved"),
    ],
)
def test_scores_outlive_a_failure_after_the_fit(bench, tmp_path, monkeypatch, broken, loss):
    monkeypatch.setattr(broken, lambda *_: 1 / 0)
    explained = ["eval.explain=[shap]"] * ("explain" in broken)
    done = bench.ok("run", *custom(tmp_path / "f.csv"), "model=lda", *explained)
    (run,) = bench.runs("FINISHED")
    assert run.data.metrics["accuracy"] > 0.8
    assert loss in done.out and loss in bench.ok("report").out
    assert (bench.files(run) / "model").exists() == bool(explained)
