import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from idsbench.models import AdaBoostClassifier


def test_two_rounds_by_hand():
    # The features are alike. Round 1 cuts on one, into leaves of 4:1 and 1:4. That halves the
    # weight of the rows it gets right and doubles the others. Round 2 cuts on the other, into
    # leaves of (0.5 * 3 + 2) : (0.5 * 1) = 7:1 and (0.5 * 1) : (0.5 * 3 + 2) = 1:7.
    X = [[0, 0]] * 3 + [[0, 1], [1, 0]] + [[1, 1]] * 3 + [[1, 0], [0, 1]]
    y = [0] * 5 + [1] * 5
    model = AdaBoostClassifier(
        n_estimators=2, learning_rate=1.0, max_depth=1, min_samples_leaf=1, random_state=0
    ).fit(X, y)
    agreed, opposed = model.predict_proba([[0, 0], [0, 1]])
    assert agreed[0] / agreed[1] == pytest.approx(np.sqrt(4 * 7), rel=1e-5)
    assert opposed.max() / opposed.min() == pytest.approx(np.sqrt(7 / 4), rel=1e-5)


def test_matches_the_published_algorithm_on_scikit_learn_trees():
    X, y = make_classification(900, 6, n_informative=4, n_classes=3, flip_y=0.2, random_state=0)
    X = np.round(X * 8)  # binning then loses nothing
    coding = np.where(np.eye(3)[y], 1, -1 / 2)
    weight, votes = np.ones(len(y)), 0
    for _ in range(5):
        tree = DecisionTreeClassifier(max_depth=2).fit(X, y, weight)
        logs = np.log(np.maximum(tree.predict_proba(X), 0.01))
        votes += 2 * (logs - logs.mean(axis=1, keepdims=True))
        weight *= np.exp(-2 / 3 * (coding * logs).sum(axis=1))
    model = AdaBoostClassifier(
        n_estimators=5,
        learning_rate=1.0,
        min_probability=0.01,
        criterion="gini",
        max_depth=2,
        min_samples_leaf=1,
    ).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), softmax(votes / 5 / 2, axis=1), atol=1e-5)
