"""The false-alarm budget, the benign-only detectors and `sentinel`."""

import numpy as np
import pytest
from pyod.models.iforest import IForest
from pyod.models.knn import KNN
from scipy.spatial.distance import cdist
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import LocalOutlierFactor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import OneClassSVM
from tables import blobs, training_set

from idsbench import models
from idsbench._runtime.errors import UserError
from idsbench.models.alarm import Alarm, hold_benign_out
from idsbench.models.attack_score import UNKNOWN_ATTACK, attack_scores
from idsbench.models.neighbourhood import Neighbourhood
from idsbench.models.wrappers.external import ExternalClassifier
from idsbench.splits.keys import Keys

RNG = np.random.default_rng(0)
BENIGN, NEW_BENIGN = RNG.normal(size=(2, 2000, 5)).astype(np.float32)
SHIFTS = 8 * np.eye(5, dtype=np.float32)


def sentinel(**settings):
    return models.SentinelClassifier(n_estimators=30, random_state=0, **settings)


@pytest.mark.parametrize(("budget", "rows"), [(0.01, 99), (0.01, 250), (0.1, 9), (0.05, 399)])
def test_each_of_n_plus_one_rows_in_turn_alerts_as_often_as_the_budget_allows(budget, rows):
    def alerts(scores):
        rest = (np.delete(scores, at) for at in range(len(scores)))
        return sum(scores > [Alarm.within(budget, others).threshold for others in rest])

    scores = np.random.default_rng(rows).normal(size=rows + 1)
    assert alerts(scores) == int(budget * (rows + 1))
    for tied in (scores.round(), np.minimum(scores, 0), 0 * scores):
        assert alerts(tied) <= budget * (rows + 1)


def test_attack_scores_keep_the_order_far_into_both_tails_as_they_are_saved():
    scores = np.r_[-np.geomspace(1e5, 1e-3), np.geomspace(1e-3, 1e9)]
    shares = np.column_stack(Alarm(0.0, 1.0).sides(scores)).astype(np.float32)
    assert (np.diff(attack_scores(shares, 0)) > 0).all()
    assert np.array_equal(attack_scores(shares, 0) > 0.5, scores > 0)


@pytest.mark.parametrize(("spread", "own_alarms"), [(0.6, (0, 0.02)), (4.0, (0.12, 1))])
def test_a_budget_lowers_or_raises_a_classifiers_threshold(spread, own_alarms):
    X, y = blobs((8000, 8000, 4000), spread=spread)
    fit, benign = slice(0, None, 2), X[1::2][y[1::2] == 1]
    own = LogisticRegression().fit(X[fit], y[fit])
    assert own_alarms[0] <= (own.predict(benign) != 1).mean() <= own_alarms[1]
    model = models.BudgetedClassifier(own, false_alarm_budget=0.06, benign=1, random_state=0)
    assert (model.fit(X[fit], y[fit]).predict(benign) != 1).mean() == pytest.approx(0.06, abs=0.025)


@pytest.mark.parametrize("model", [models.KNNDistanceDetector(benign=0), sentinel(benign=0)])
def test_too_few_benign_rows_are_refused_with_a_number_that_is_enough(model):
    with pytest.raises(UserError, match="takes 396 benign training rows, and there are 390"):
        model.fit(BENIGN[:390], np.zeros(390))
    model.fit(BENIGN[:396], np.zeros(396))


@pytest.mark.parametrize("key", ["groups", "times"])
def test_the_thresholds_rows_honour_groups_and_time(key):
    at = np.arange(2000)
    data = training_set(
        np.c_[at // 10].astype(np.float32), at % 2, benign=0, keys=Keys(**{key: at // 10})
    )
    fit, held = hold_benign_out(data, 0.01)
    assert len(held) == 250 and not np.intersect1d(fit.X, held).size
    assert (fit.X.max() < held.min()) == (key == "times")


@pytest.mark.parametrize(
    "detector",
    [
        IsolationForest(n_estimators=30, random_state=0),
        LocalOutlierFactor(),
        OneClassSVM(gamma=0.05, nu=0.05),
        KNN(),
        IForest(n_estimators=30, random_state=0),
        make_pipeline(StandardScaler(), KNN()),
        make_pipeline(StandardScaler(), LocalOutlierFactor()),
        models.KNNDistanceDetector(),
        models.AutoencoderDetector(code=2, epochs=5),
        sentinel(),
    ],
    ids=lambda detector: type(detector).__name__,
)
def test_benign_rows_alone_teach_any_detector_which_way_is_odd(detector):
    model = detector if hasattr(detector, "benign") else models.ExternalDetector(detector)
    model.set_params(benign="ok", false_alarm_budget=0.05, random_state=0)
    model.fit(BENIGN, ["ok"] * len(BENIGN))
    assert (model.predict(NEW_BENIGN) != "ok").mean() == pytest.approx(0.05, abs=0.03)
    answers, shares = model.predict_with_proba(NEW_BENIGN * [1, 1, 1, 0, 0] + [9, -9, 9, 9, 0])
    assert (answers == UNKNOWN_ATTACK).mean() > 0.9
    assert np.allclose(shares.sum(axis=1), 1)


@pytest.mark.parametrize("ranked", [False, True])
def test_gaps_are_those_to_the_nearest_row_and_a_category_is_one_feature(ranked):
    X = np.c_[RNG.integers(3, size=2000), BENIGN].astype(np.float32)
    near = Neighbourhood.of(X[:1500], np.arange(6) == 0, ranked)
    distances = np.sort(cdist(near.placed(X[1500:]), near.points))
    for neighbour in (1, 3):
        gaps = near.gaps(X[1500:], 1, neighbour)
        assert np.allclose(np.linalg.norm(gaps, axis=1), distances[:, neighbour - 1], atol=1e-4)
    odd = X[:2].copy()
    odd[0, 0], odd[1, 4] = 3, 1e6
    assert [found[0] for found in near.unusual(odd, 1)] == [0, 4]


def test_sentinel_names_known_attacks_and_flags_one_that_the_forest_misses():
    X = np.vstack([BENIGN, BENIGN[:200] / 2 + SHIFTS[0], BENIGN[:200] / 2 + SHIFTS[1]])
    y = np.repeat(["ok", "dos", "scan"], [2000, 200, 200])
    model, fresh = sentinel(benign="ok").fit(X, y), NEW_BENIGN[:300] / 2
    assert (model.predict(fresh + SHIFTS[0]) == "dos").mean() > 0.98
    assert (model.predict(fresh + SHIFTS[1]) == "scan").mean() > 0.98
    assert (model.predict(NEW_BENIGN) != "ok").mean() < 0.02
    new = fresh - 100 * (SHIFTS[0] + SHIFTS[1])
    assert (model.forests_[0].predict(new) == model.benign_).all()
    assert (model.predict(new) == UNKNOWN_ATTACK).mean() > 0.8
    twin = sentinel(benign="ok", n_jobs=2).fit(X, y)
    assert np.array_equal(twin.predict_proba(NEW_BENIGN), model.predict_proba(NEW_BENIGN))


class Asks(LogisticRegression):
    def __init__(self, benign=None):
        super().__init__()
        self.benign = benign


def test_a_plugged_in_classifier_is_told_which_code_is_benign():
    model = ExternalClassifier(Asks()).train(training_set(*blobs((30, 30, 30)), benign=2))
    assert model.estimator_.benign == 2
