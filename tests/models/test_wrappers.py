import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from tables import blobs, training_set

from idsbench.evaluation.explanations.explainers import shap_for
from idsbench.models import DecisionTreeClassifier, DecisionWeightedClassifier
from idsbench.models.wrappers.wrapper import Wrapper, unwrapped

DATA = training_set(*blobs([120, 30], features=6, spread=4))


class Squared(Wrapper):
    def _revised(self, probabilities, X):
        return probabilities**2 / (probabilities**2).sum(axis=1, keepdims=True)


class TwoHeads(DecisionTreeClassifier):
    levels_, head_ = ("coarse", "fine"), 1

    def predict_proba_levels(self, X):
        return dict.fromkeys(self.levels_, self.predict_proba(X))


@pytest.fixture(params=[0, 1, 2])
def stacked(request):
    def stack(model):
        order = [Squared, Squared]
        order.insert(request.param, DecisionWeightedClassifier)
        for wrap in order:
            model = wrap(model)
        return model

    return stack


def test_heads_diagnostics_and_shap_pass_through_any_stack(stacked):
    model = stacked(TwoHeads(max_depth=3, random_state=0)).train(DATA)
    alone = DecisionTreeClassifier(max_depth=3, random_state=0)
    inner = alone.train(DATA).predict_proba(DATA.X)
    assert type(unwrapped(model)) is TwoHeads

    heads = model.predict_proba_levels(DATA.X)
    np.testing.assert_array_equal(heads["coarse"], inner)
    np.testing.assert_array_equal(heads["fine"], model.predict_proba(DATA.X))
    assert (heads["fine"] != inner).any()

    found = model.diagnostics(DATA)
    assert found.metrics["trees"] == 1
    assert "decision_weights.json" in found.files

    effects = shap_for(model, DATA).effects(DATA.X, np.ones_like(DATA.y), 0)
    assert np.ptp(inner[:, 1] - effects.sum(axis=1)) < 1e-5


def test_a_stack_has_only_what_its_model_has(stacked):
    assert stacked(LogisticRegression()).takes_weights
    model = stacked(KNeighborsClassifier())
    assert not model.takes_weights
    assert not hasattr(model.train(DATA), "predict_proba_levels")
