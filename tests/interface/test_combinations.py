"""Settings that each work alone, together."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier
from tables import custom, flows

from idsbench import UserError, models
from idsbench.experiment.building import build
from idsbench.experiment.evaluating import evaluate
from idsbench.interface.arguments import job_of
from idsbench.tracking.findings import each_kind_once


@pytest.fixture
def result_of(tmp_path):
    def result_of(frame, *overrides, **settings):
        data = *custom(tmp_path / "f.csv", frame), "dataset.benign=ok", "balancing=none"
        settings = {"model": "cart", "output_dir": tmp_path, "threads": 1} | settings
        return evaluate(job_of([*data, *overrides], settings))

    return result_of


def test_the_saved_model_knows_the_one_attack_that_was_left_out(result_of):
    result = result_of(flows(), "eval.unseen_classes=[scan]", eval="unseen")
    assert result.by_class["scan"]["recall"] == 0 and "scan" in result.trained[2]


def test_a_detector_gets_the_audit_that_a_classifier_gets(result_of):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(100, 4)), columns=list("abcd"))
    frame = frame.assign(label=rng.choice(["ok", "dos"], 100)).loc[frame.index.repeat(10)]
    frame[list("abcd")] += rng.normal(0, 1e-4, (1000, 4))
    detector = result_of(frame, "model.false_alarm_budget=0.1", model="knn_distance")
    assert detector.split.audit.leaks == result_of(frame).split.audit.leaks != []


def test_a_budget_that_leaves_no_alert_is_told_of(result_of):
    noise = flows().assign(label=lambda f: np.random.default_rng(0).permutation(f.label))
    result = result_of(noise, "model.false_alarm_budget=0.05")
    assert result.metrics["detection_rate"] == 0 and "No test row is an alert" in result.warnings[0]
    assert not result_of(flows(), "model.false_alarm_budget=0.3", model="lda").warnings


@pytest.fixture
def cross(tmp_path):
    """To a dataset of the user's own that names no benign label."""
    custom(path := tmp_path / "other.csv", flows(seed=1).assign(spare=1))
    (tmp_path / "dataset").mkdir()
    config = f"defaults: [custom, _self_]\nlabel: label\npath: '{path}'"
    (tmp_path / "dataset" / "other.yaml").write_text(config, "utf-8")
    return {"eval": "cross", "eval.test_dataset": "other", "config_dir": tmp_path}


def test_cross_refuses_a_test_dataset_without_the_level_or_a_label(result_of, cross):
    with pytest.raises(UserError, match="no binary level"):
        result_of(flows(), "dataset.level=binary", **cross)
    with pytest.raises(UserError, match=r"dataset\.test_path"):
        result_of(flows(), **cross | {"eval.test_dataset": "custom"})


def test_no_finding_hides_another(result_of, cross):
    frame = flows()
    for name in ("f1", "f2"):
        frame[name] = np.where(frame.index % 50, "tcp", "TCP")
    found = result_of(frame, **cross).findings
    assert sum("In the column f" in text for text in found) == 2
    assert each_kind_once(found) == found
    assert len(each_kind_once(["1,200 of 3,000 rows: a.", "98 of 3,000 rows: b."])) == 1


def test_an_object_keeps_its_own_ceiling_unless_a_key_sets_one():
    given = {"model": models.BlendClassifier(max_false_alarm_rate=0.01)}
    for overrides, ceiling in (([], 0.01), (["model.max_false_alarm_rate=0.2"], 0.2)):
        assert build(job_of(overrides, given))[1].max_false_alarm_rate == ceiling


class Scaled(DecisionTreeClassifier):
    def __init__(self, scale=0):
        super().__init__()
        self.scale = scale


def test_an_objects_parameters_are_not_taken_for_our_keys():
    assert build(job_of([], {"model": Scaled()}))[1].scale is True
    with pytest.raises(UserError, match=r"no setting model\.depth"):
        job_of(["+model.depth=3"], {"model": DecisionTreeClassifier()})
