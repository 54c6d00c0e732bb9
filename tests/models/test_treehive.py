import numpy as np
import pytest

from idsbench.models import TreeHiveClassifier
from idsbench.models.treehive import feature_groups, vote_weights


def test_groups_run_down_the_ranking_then_up_it():
    groups = feature_groups(np.arange(10.0), 0.3, 12, np.random.default_rng(0))
    assert groups.shape == (12, 3)
    assert groups[:4].tolist() == [[7, 8, 9], [4, 5, 6], [1, 2, 3], [0, 1, 2]]
    assert groups[4:6].tolist() == [[3, 4, 5], [6, 7, 8]]


def test_weights_are_log_odds_above_the_threshold():
    weights = vote_weights(np.array([0.9, 0.6, 1.0]), 0.6, 0.001)
    np.testing.assert_allclose(weights, [np.log(9), 0, np.log(999)])


def test_with_no_tree_above_the_threshold_the_best_stays():
    assert vote_weights(np.array([0.2, 0.4, 0.3]), 0.9, 0.001).tolist() == [0, 1, 0]


@pytest.mark.parametrize(("score_on", "noise_accuracy"), [("training", 1.0), ("holdout", 0.5)])
def test_only_unseen_rows_expose_a_tree_of_noise(score_on, noise_accuracy):
    X = np.random.default_rng(0).random((2000, 6))
    y = X[:, 0] > 0.5
    hive = TreeHiveClassifier(score_on=score_on, holdout_rows=1500, random_state=0).fit(X, y)
    informed = (hive.groups_ == 0).any(axis=1)
    assert hive.accuracies_[informed].min() > 0.97
    assert hive.accuracies_[~informed].mean() == pytest.approx(noise_accuracy, abs=0.06)
    assert (hive.trees_.weight[hive.trees_.roots] == len(y)).all()
