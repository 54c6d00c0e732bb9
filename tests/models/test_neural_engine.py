"""The networks, the loss and the compiled loop, against the paper and against stock Keras."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from idsbench.engines.neural.blueprint import Blueprint, Examples, Objective
from idsbench.features.scaling import FlowScaler
from idsbench.models import DenseClassifier

BACKBONE = (("filters", 16), ("activation", "tanh"))


@pytest.fixture(scope="module", autouse=True)
def keras():
    """Imported here, so that collecting the tests does not load TensorFlow."""
    from idsbench.engines.neural.backend import keras

    return keras


@pytest.fixture
def bench(monkeypatch):
    """The benchmark's own stock model, so that its claim of equal updates is what is tested."""
    scripts = Path(__file__).parents[2] / "scripts"
    monkeypatch.syspath_prepend(scripts)
    return runpy.run_path(str(scripts / "bench_neural.py"))


@pytest.mark.parametrize(
    ("blueprint", "published"),
    [
        (Blueprint("cnn", 26, (2,), BACKBONE), 882),
        (Blueprint("cnn", 26, (5,), BACKBONE), 933),
        (Blueprint("cnn", 26, (11,), BACKBONE), 1035),
        (Blueprint("hcnn", 26, (2, 5, 11), (*BACKBONE, ("width", 16))), 1790),
    ],
)
def test_parameter_counts_are_the_published_ones(blueprint, published):
    from idsbench.engines.neural.networks import build

    assert build(blueprint, seed=0).count_params() == published


def test_the_dense_network_has_the_published_depth_and_size(keras):
    from idsbench.engines.neural.networks import build

    default = DenseClassifier()
    options = (("units", default.units), ("blocks", default.blocks))
    model = build(Blueprint("dense", 78, (28,), options), seed=0)
    assert sum(isinstance(layer, keras.layers.Dense) for layer in model.layers) == 23
    assert model.count_params() == pytest.approx(2_714_780, rel=0.02)


def test_loss_matches_cases_worked_by_hand():
    from idsbench.engines.neural.losses import row_losses

    # Child 0 is under parent 0, and children 1 and 2 under parent 1. The truth is 1 at both.
    under = np.float32([[1, 0], [0, 1], [0, 1]])
    objective = Objective(np.float32([0.5, 1]), np.float32([0.25]), (under,))
    cases = [  # the predicted probabilities, and the weights that the two cross-entropies get
        ([0.2, 0.8], [0.1, 0.6, 0.3], 0.5, 1),  # both right
        ([0.7, 0.3], [0.6, 0.1, 0.3], 0.5, 1),  # both wrong, without a conflict
        ([0.7, 0.3], [0.1, 0.6, 0.3], 0.75, 1),  # a conflict, by the parent's fault
        ([0.2, 0.8], [0.6, 0.1, 0.3], 0.5, 1.25),  # by the child's
        ([0.7, 0.3], [0.1, 0.3, 0.6], 0.75, 1.25),  # by both
    ]
    parent, child, a, b = (np.float32(column) for column in zip(*cases, strict=True))
    losses = row_losses([np.log(parent), np.log(child)], np.ones((5, 2), np.int32), objective)
    expected = -a * np.log(parent[:, 1]) - b * np.log(child[:, 1])
    np.testing.assert_allclose(losses, expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("optimizer", "activation", "inputs"),
    [("adam", "tanh", 26), ("rmsprop", "leaky_relu", 7), ("sgd", "relu", 4)],
)
def test_updates_are_those_of_stock_keras(bench, monkeypatch, optimizer, activation, inputs):
    from idsbench.engines.neural import trainer as training
    from idsbench.engines.neural.networks import build
    from idsbench.engines.neural.program import program_for

    # Two whole stretches, then one with a whole batch, a short batch and an unused one.
    monkeypatch.setattr(training, "STRETCH_ROWS", 96)
    X, labels = bench["flows"](235, inputs)
    weight = np.linspace(0.5, 2, len(X))
    options = (("filters", 16), ("activation", activation), ("width", 16))
    blueprint = Blueprint("hcnn", inputs, (2, 5, 11), options)
    scaler = FlowScaler.learn(X, categorical=np.zeros(inputs, bool))
    settings = {"optimizer": optimizer, "learning_rate": 0.001, "batch_size": 32, "seed": 7}
    trainer = training.Trainer(program_for(blueprint), scaler, bench["OBJECTIVE"], **settings)
    start = trainer.weights.trainable

    stock = bench["stock_hcnn"](inputs, optimizer, activation)
    stock.set_weights(build(blueprint, seed=7).get_weights())
    shuffles = np.random.default_rng(7)
    for _ in range(2):
        trainer.epoch(Examples(X, labels, weight), advance=lambda _: None)
        order = shuffles.permutation(len(X))
        rows = scaler.transform(X[order])
        stock.fit(rows, labels[order], sample_weight=weight[order], shuffle=False, verbose=0)

    theirs = np.concatenate([part.ravel() for part in stock.get_weights()])
    moved = np.abs(theirs - start).max()
    assert moved > 1e-3
    # Only the order of float32 sums differs.
    np.testing.assert_allclose(trainer.weights.trainable, theirs, rtol=0, atol=moved / 1000)
