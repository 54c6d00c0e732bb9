import csv

import numpy as np
import pandas as pd
import pytest
from tables import blobs, custom, training_set

from idsbench import models
from idsbench.evaluation.explanations import checks
from idsbench.evaluation.explanations.explained_rows import in_turns
from idsbench.evaluation.explanations.explainers import KernelShap, Lime, TreeShap, shap_for


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture(scope="module")
def data():
    return training_set(*blobs([80, 40, 20], features=12, spread=4))


def test_a_run_explains_its_misses_by_the_feature_that_decides(bench, tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(1000, size=(400, 3)), columns=["a", "b", "c"])
    frame["=proto"] = rng.choice(["tcp", "$\\udp$"], 400)
    flood = (frame["=proto"] == "tcp") ^ (rng.random(400) < 0.05)
    frame["label"] = np.where(flood, "flood", "ok")
    run = bench.run(
        *custom(tmp_path / "flows.csv", frame),
        *("model=cart", "model.max_depth=1", "balancing=none"),
        *("eval.explain=[shap,lime]", "eval.explain_rows=4"),
    )
    folder = bench.files(run) / "explain"
    predictions = pd.read_parquet(bench.files(run) / "predictions.parquet").set_index("row")
    for method in ("shap", "lime"):
        assert rows_of(folder / f"{method}_global.csv")[0]["feature"] == "'=proto"
        strongest = rows_of(folder / f"{method}_local.csv")[::4]
        assert [row["true"] != row["predicted"] for row in strongest] == [True, True, False, False]
        for row in strongest:
            number = int(row["row"])
            assert row["predicted"] == predictions["predicted"][number]
            assert row["value"] == frame["=proto"][number]
            assert float(row["effect"]) > 0.3
            assert (folder / f"{method}_row_{number}.png").read_bytes().startswith(b"\x89PNG")
        first = strongest[0]
        both = rows_of(folder / f"{method}_row_{first['row']}_by_class.csv")[0]
        assert both[first["predicted"]] == first["effect"]
        assert float(both[first["true"]]) == pytest.approx(-float(first["effect"]))
        assert float(rows_of(folder / f"{method}_by_class.csv")[0]["flood"]) > 0.3
        assert run.data.metrics[f"explain/{method}_random_column_share"] < 0.05
    assert run.data.metrics["explain/shap_random_column_rank"] == 5
    assert rows_of(folder / "shap_random_column.csv")[-1]["feature"] == checks.RANDOM_COLUMN


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (lambda: models.TreeHiveClassifier(n_estimators=4, random_state=0), TreeShap),
        (lambda: models.KNNClassifier(), KernelShap),
    ],
)
def test_shap_effects_add_up_to_the_probability(data, make, kind):
    model = make().train(data)
    explainer = shap_for(model, data)
    assert isinstance(explainer, kind)
    X = data.X[::30]
    effects = explainer.effects(X, np.ones(len(X), int), 0)
    probability = model.predict_proba(X)[:, 1]
    assert np.ptp(probability) > 0.2
    assert np.ptp(probability - effects.sum(axis=1)) < 1e-5  # the rest is one base value
    rests = model.predict_proba(X) - explainer.towards(X, [0, 1, 2], 0).sum(axis=1)
    assert np.ptp(rests, axis=0).max() < 1e-5


def test_wrapped_boosted_trees_take_the_tree_path_and_say_so(data):
    boosted = models.LightGBMClassifier(n_estimators=3, random_state=0)
    model = models.DecisionWeightedClassifier(boosted).train(data)
    explainer = shap_for(model, data)
    effects = explainer.effects(data.X, np.full(len(data.y), 2), 0)
    raw = model.estimator_.booster().predict(data.X, raw_score=True)[:, 2]
    assert np.ptp(raw - effects.sum(axis=1)) < 1e-5
    assert explainer.unit == "raw score of the inner model"


@pytest.mark.parametrize("kind", [KernelShap, Lime])
def test_sampled_explanations_depend_on_the_seed_alone(data, kind):
    explainer = kind(models.DecisionTreeClassifier().train(data), data)
    first, same, other = (explainer.effects(data.X[:1], data.y[:1], seed) for seed in (1, 1, 2))
    assert np.array_equal(first, same)
    assert not np.array_equal(first, other)


def test_stability_tells_a_steady_explainer_from_a_random_one():
    class Drawn:
        def __init__(self, steady):
            self.steady = steady

        def effects(self, X, classes, seed):
            return np.random.default_rng(0 if self.steady else seed).normal(size=X.shape)

    X, classes = np.zeros((5, 50)), np.zeros(5, int)
    steady, drifting = (
        checks.stability(e, X, classes, e.effects(X, classes, 0), 0)
        for e in (Drawn(True), Drawn(False))
    )
    assert steady == 1
    assert drifting < 0.25  # by chance, 5 of 50


def test_a_model_that_memorises_leans_on_the_random_column():
    rng = np.random.default_rng(0)
    data = training_set(np.zeros((200, 3), np.float32), rng.integers(2, size=200, dtype=np.int32))
    trial = checks.RandomColumn.fit(models.DecisionTreeClassifier(), data, data.X, rng)
    scores = checks.random_column_scores(trial.importance(shap_for, 0))
    assert scores == {"random_column_rank": 1, "random_column_share": 1}


def test_rare_classes_get_their_turn():
    y = np.repeat([0, 1, 3], [100, 2, 1]).astype(np.int32)
    assert y[in_turns(y, 7, np.random.default_rng(0))].tolist() == [0, 1, 3, 0, 1, 0, 0]


def test_the_rows_of_chosen_classes_are_explained(bench, tmp_path):
    job = *custom(tmp_path / "f.csv"), "model=cart", "eval.explain=[shap]"
    bench("run", *job, "eval.explain_classes=[flod]").fails_with("'flod'", "flood, ok, scan")
    done = bench.ok("run", *job, "eval.explain_classes=[flood]")
    folder = bench.files(bench.runs()[0])
    rows = rows_of(folder / "explain" / "shap_local.csv")
    assert {row["true"] for row in rows} == {"flood"} and len({row["row"] for row in rows}) == 9
    assert "explain/shap_" in done.out and str(folder) in done.out
