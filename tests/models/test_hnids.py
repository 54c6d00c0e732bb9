import numpy as np
import pytest

from idsbench.features.encoding import Feature
from idsbench.features.training_set import Balanced, TrainingSet
from idsbench.models import HNIDSClassifier, IRFClassifier
from idsbench.models.forest_trials import ForestTrials

X = np.random.default_rng(0).normal(size=(1000, 12)).astype(np.float32)
y = ((X[:, 3] > 0) * (1 + (X[:, 7] > 0))).astype(np.int32)
FEATURES = tuple(Feature(f"f{index}") for index in range(12))


def test_keeps_the_deciding_features_and_balances_twice():
    balanced = []

    def balancer(data):
        balanced.append(len(data.y))
        return Balanced(data.X, data.y, None, np.arange(len(data.y)))

    data = TrainingSet(X, y, FEATURES, benign=0, balancer=balancer)
    model = HNIDSClassifier(population=12, generations=4, n_estimators=100, random_state=0)
    found = model.train(data).diagnostics(data)
    assert found.files["chosen_features.txt"] == b"f3\nf7\n"
    assert len(found.curves["fitness_best"]) == 5
    assert balanced == [pytest.approx(700, abs=2), 1000]
    assert model.score(X, y) > 0.99


def test_rates_are_attack_recall_and_false_alarms():
    trials = ForestTrials(TrainingSet(X, y, FEATURES, benign=0), 0.3, 1000, 0, None)
    assert trials.rates(trials.held.y) == (1, 0, 1)
    assert trials.rates(np.ones_like(trials.held.y))[:2] == (0.5, 1)


def test_the_forest_alone_drops_the_idle_features():
    model = IRFClassifier(n_estimators=100, tolerance=0.1, random_state=0).fit(X, y)
    assert model.features_.tolist() == [3, 7]
