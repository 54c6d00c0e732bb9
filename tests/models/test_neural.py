"""The neural estimators, through their public interface."""

import inspect
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import skops.io
import yaml

from idsbench import CONF_DIR, models
from idsbench._runtime.errors import UserError
from idsbench.features.encoding import Feature
from idsbench.features.training_set import Balanced, Level, TrainingSet
from idsbench.models import CNNClassifier, HCNNClassifier
from idsbench.models.early_stopping import EarlyStopping

# Small enough to compile quickly. Tests share one shape where they can, and so its compiled code.
SMALL = {
    "hcnn": {},
    "cnn": {},
    "dense": {"units": 16, "blocks": 1},
    "lstm": {"units": 16},
    "bilstm": {"units": 16},
    "cnn_gru": {"units": 16, "filters": 8},
}
CATEGORY_OF_ATTACK = np.array([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4], np.int32)
FEATURES = (Feature("protocol", ("tcp", "udp")), *(Feature(f"x{i}", fill=i) for i in range(8)))


def config_of(name):
    config = yaml.safe_load((CONF_DIR / "model" / f"{name}.yaml").read_text())
    return getattr(models, config.pop("_target_").rpartition(".")[2]), config


def small(name, **settings):
    quick = {"epochs": 8, "learning_rate": 0.01, "batch_size": 32, "random_state": 0}
    return config_of(name)[0](**SMALL[name] | quick | settings)


def flows(rows=1100, noise=0.3, level="attack", seed=0):
    """Heavy-tailed, partly negative features, and a hierarchy of 2, 5 and 11 classes."""
    rng = np.random.default_rng(seed)
    attack = np.arange(rows, dtype=np.int32) % 11
    centres = np.random.default_rng(99).normal(size=(11, len(FEATURES)))
    X = np.sinh(3 * (centres[attack] + noise * rng.normal(size=(rows, len(FEATURES)))))
    X[:, 0] = attack % 2
    category = CATEGORY_OF_ATTACK[attack]
    codes = {"binary": np.minimum(category, 1), "category": category, "attack": attack}
    levels = {
        name: Level(y, tuple(f"{name} {code:02}" for code in range(y.max() + 1)))
        for name, y in codes.items()
    }
    return TrainingSet(X.astype(np.float32), codes[level], FEATURES, levels=levels, level=level)


@pytest.mark.parametrize("name", SMALL)
def test_config_states_the_constructors_defaults(name):
    cls, config = config_of(name)
    defaults = {key: p.default for key, p in inspect.signature(cls).parameters.items()}
    assert config | {"n_jobs": None, "random_state": None} == defaults


@pytest.mark.parametrize("name", SMALL)
def test_learns_and_reloads_without_pickle(name):
    model, test = small(name).train(flows()), flows(seed=1)
    assert model.score(test.X, test.y) > 0.85
    blob = skops.io.dumps(model)
    types = skops.io.get_untrusted_types(data=blob)
    assert all(kind.startswith("idsbench.") for kind in types)
    loaded = skops.io.loads(blob, trusted=types)
    np.testing.assert_array_equal(loaded.predict_proba(test.X), model.predict_proba(test.X))


@pytest.mark.parametrize("name", ["hcnn", "dense", "cnn_gru"])
def test_one_row_of_one_feature_and_one_class(name):
    model = small(name, epochs=2).fit([[3.0]], ["benign"])
    assert model.predict([[0.0], [1e30]]).tolist() == ["benign", "benign"]
    assert model.predict_proba([[0.0]]).tolist() == [[1.0]]


def test_predictions_follow_the_seed_but_not_threads_or_neighbouring_rows():
    X = flows(5000, seed=1).X
    first = small("cnn", n_jobs=1).train(flows()).predict_proba(X)
    again = small("cnn", n_jobs=3).train(flows())
    np.testing.assert_array_equal(again.predict_proba(X), first)
    np.testing.assert_array_equal(again.predict_proba(X[4000:4003]), first[4000:4003])
    assert not np.array_equal(small("cnn", random_state=1).train(flows()).predict_proba(X), first)


def test_a_fresh_process_imports_tensorflow_late_quietly_and_on_one_thread():
    code = """
import sys
from idsbench import models
built = [getattr(models, name + "Classifier")() for name in
         ("HCNN", "CNN", "Dense", "LSTM", "BiLSTM", "CNNGRU")]
assert not {"tensorflow", "keras"} & set(sys.modules)
from idsbench.features.training_set import TrainingSet
from idsbench.features.encoding import Feature
import numpy as np
data = TrainingSet(np.eye(2, dtype="f4"), np.arange(2, dtype="i4"), (Feature("a"), Feature("b")))
built[1].set_params(epochs=1, n_jobs=4).train(data).diagnostics(data)
assert sys.modules["tensorflow"].config.threading.get_intra_op_parallelism_threads() == 1
"""
    clean = {
        key: value for key, value in os.environ.items() if not key.startswith(("TF_", "ONEDNN_"))
    }
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=clean)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_without_tensorflow_a_network_says_what_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    for name in [name for name in sys.modules if name.startswith("idsbench.engines.neural.")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(UserError, match="need TensorFlow"):
        small("cnn").train(flows())


def test_refits_reuse_the_compiled_code():
    from idsbench.engines.neural.program import program_for

    descend = program_for(small("hcnn", epochs=1).train(flows()).blueprint_).descend
    traces = descend.experimental_get_tracing_count()
    other = small("hcnn", epochs=1, learning_rate=0.02, beta=0.3, random_state=5).train(flows(777))
    assert program_for(other.blueprint_).descend is descend
    assert descend.experimental_get_tracing_count() == traces


def test_only_the_fitting_side_is_balanced_and_its_weights_count():
    seen = []

    def ignore_class_3(side):
        seen.append(len(side.y))
        return Balanced(side.X, side.y, (side.y != 3) * 1.0, np.arange(len(side.y)))

    data = replace(flows(), balancer=ignore_class_3)
    assert set(small("cnn").train(data).predict(data.X)) == set(range(11)) - {3}
    assert seen == [990]


def test_stops_early_and_keeps_the_best_epoch():
    data = flows(330, noise=3)
    model = small("cnn", epochs=200, patience=3).train(data)
    f1 = model.curves_["f1_macro_validation"]
    assert model.best_epoch_ < len(f1) < 200
    assert f1[model.best_epoch_ - 1] == max(f1)
    cut_short = small("cnn", epochs=model.best_epoch_, patience=3).train(data)
    np.testing.assert_array_equal(cut_short.predict_proba(data.X), model.predict_proba(data.X))


def test_patience_lasts_while_either_score_improves():
    stopping = EarlyStopping(patience=2)
    epochs = [(0.5, 1.0), (0.5, 0.9), (0.4, 0.8), (0.4, 0.7), (0.6, 2.0), (0.5, 0.8), (0.6, 2.0)]
    outcomes = [(stopping.is_best(loss, f1), stopping.exhausted) for f1, loss in epochs]
    assert [best for best, _ in outcomes] == [True, True, False, False, True, False, False]
    assert [stop for _, stop in outcomes] == [False] * 6 + [True]


def test_hcnn_answers_at_the_asked_level_and_labels_synthetic_rows_by_their_source():
    def only_synthetic(side):
        source = np.random.default_rng(0).integers(len(side.y), size=2000)
        return Balanced(side.X[source] * np.float32(1.01), side.y[source], None, source)

    data = replace(flows(level="category"), balancer=only_synthetic)
    model = small("hcnn").train(data)
    predicted = model.predict_levels(data.X)
    assert list(predicted) == ["binary", "category", "attack"]
    for name, level in data.levels.items():
        assert np.mean(predicted[name] == level.y) > 0.93
    np.testing.assert_array_equal(model.predict(data.X), predicted["category"])


def test_hcnn_takes_a_hierarchy_through_fit():
    data = flows()
    coarser = {name: data.levels[name].y + 10 for name in ("binary", "category")}
    model = small("hcnn").fit(data.X, data.y + 100, coarser=coarser)
    predicted = model.predict_levels(data.X)
    assert list(predicted) == ["binary", "category", "label"]
    assert np.mean(predicted["category"] == data.levels["category"].y) > 0.9
    np.testing.assert_array_equal(model.predict(data.X), predicted["label"] + 100)
    with pytest.raises(ValueError, match="each of the 1100 rows"):
        model.fit(data.X, data.y, coarser=[0, 1])


def test_the_dependency_loss_lowers_the_share_of_conflicts():
    data, X = flows(4400, noise=1), flows(11_000, noise=1, seed=1).X

    def conflicts(beta, seed):
        model = small("hcnn", beta=beta, random_state=seed, validation_share=0, learning_rate=0.003)
        binary, category, attack = model.train(data).predict_levels(X).values()
        return np.mean((CATEGORY_OF_ATTACK[attack] != category) | ((category > 0) != binary))

    without, penalised = (np.array([conflicts(beta, s) for s in range(3)]) for beta in (0, 1))
    assert (penalised < without).all()
    assert penalised.mean() < 0.95 * without.mean()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"activation": "gelu"}, "activation='gelu'"),
        ({"beta": 1.5}, "beta=1.5"),
        ({"alpha": [1.0, 0.5]}, "a list of 3"),
        ({"learning_rate": 1e30}, "diverged"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(UserError, match=message):
        small("hcnn", **settings).train(flows())


@pytest.mark.parametrize(("cls", "parameters"), [(HCNNClassifier, 1790), (CNNClassifier, 1035)])
def test_litert_file_agrees_with_keras_on_raw_rows(cls, parameters):
    from ai_edge_litert.interpreter import Interpreter

    data = flows()
    model = cls(epochs=3, learning_rate=0.01, random_state=0).train(data)
    found = model.diagnostics(data)
    content = found.files["model.tflite"]
    assert found.metrics["parameters"] == parameters
    assert found.metrics["litert_bytes"] == len(content)
    assert len(found.curves["loss_validation"]) == 3

    raw, filled = data.X[:50].copy(), data.X[:50].copy()
    raw[::2, 3], raw[::3, 5], raw[::5, 0] = np.nan, -np.inf, np.nan
    filled[::2, 3], filled[::3, 5], filled[::5, 0] = 2, 4, 0
    raw[1, 0] = filled[1, 0] = 2  # an unseen protocol
    raw[7, 7] = filled[7, 7] = -1e30
    interpreter = Interpreter(model_content=content)
    rows = interpreter.get_input_details()[0]["index"]
    interpreter.resize_tensor_input(rows, raw.shape)
    interpreter.allocate_tensors()
    interpreter.set_tensor(rows, raw)
    interpreter.invoke()
    output = interpreter.get_tensor(interpreter.get_output_details()[0]["index"])

    description = json.loads(found.files["model.tflite.json"])
    protocol = {"name": "protocol", "codes": {"tcp": 0, "udp": 1}, "unknown_code": 2}
    assert description["inputs"][:2] == [protocol, {"name": "x0"}]
    attacks = [column["class"].startswith("attack") for column in description["outputs"]]
    # The two runtimes approximate tanh and the logarithm differently.
    np.testing.assert_allclose(output[:, attacks], model.predict_proba(filled), atol=1e-4)
