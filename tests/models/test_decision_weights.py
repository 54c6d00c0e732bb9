import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from tables import blobs

from idsbench.models import DecisionWeightedClassifier
from idsbench.models.wrappers.weight_search import search_weights, weighted


def test_weights_lift_macro_f1_on_new_rows():
    X, y = blobs([8000, 300, 200], spread=2.5)
    plain = LogisticRegression().fit(X[::2], y[::2])
    lifted = DecisionWeightedClassifier(LogisticRegression(), random_state=0).fit(X[::2], y[::2])
    scores = [f1_score(y[1::2], m.predict(X[1::2]), average="macro") for m in (plain, lifted)]
    assert scores[1] > scores[0] + 0.03


@pytest.mark.parametrize("ceiling", [0.0, 0.01, 0.1])
@pytest.mark.parametrize("seed", range(4))
def test_the_ceiling_holds_on_the_fitted_rows(seed, ceiling):
    X, y = blobs([300, 400, 100], seed=seed, spread=4)
    probabilities = LogisticRegression().fit(X, y).predict_proba(X)
    weights = search_weights(probabilities, y, np.ones(len(y)), 2, ceiling)
    assert (probabilities.argmax(axis=1)[y == 2] != 2).mean() > ceiling
    assert (weighted(probabilities, weights).argmax(axis=1)[y == 2] != 2).mean() <= ceiling


def test_a_ceiling_needs_a_benign_class():
    X, y = blobs([30, 30])
    model = DecisionWeightedClassifier(LogisticRegression(), max_false_alarm_rate=0)
    with pytest.raises(ValueError, match="benign"):
        model.fit(X, y)
    names = np.array(["bad", "ok"])[y]
    assert (model.set_params(benign="ok").fit(X, names).predict(X)[y == 1] == "ok").all()
