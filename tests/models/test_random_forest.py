from dataclasses import replace

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.datasets import make_classification

from idsbench._runtime.errors import UserError
from idsbench.engines.trees.voting import sum_votes
from idsbench.models import RandomForestClassifier

X, y = make_classification(2000, 10, n_informative=5, n_classes=3, flip_y=0.2, random_state=0)
X = X.astype(np.float32)


@pytest.mark.parametrize("max_depth", [1, 4, None])
def test_counted_votes_are_those_of_the_single_trees(max_depth):
    settings = {"n_estimators": 9, "max_depth": max_depth, "min_samples_leaf": 2, "random_state": 0}
    trees = RandomForestClassifier(**settings).fit(X, y).trees_
    votes = [sum_votes(replace(trees, roots=root[None]), X).argmax(axis=1) for root in trees.roots]
    counted = RandomForestClassifier(count_votes=True, **settings).fit(X, y).predict_proba(X)
    assert counted == pytest.approx(np.eye(3)[votes].mean(axis=0), abs=1e-6)


def test_the_out_of_bag_score_is_near_scikit_learns_and_changes_no_tree():
    ours = RandomForestClassifier(n_estimators=60, oob_score=True, random_state=0).fit(X, y)
    theirs = ensemble.RandomForestClassifier(60, oob_score=True, random_state=0).fit(X, y)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.02)
    assert ours.score(X, y) > ours.oob_score_ + 0.2
    plain = RandomForestClassifier(n_estimators=60, random_state=0).fit(X, y)
    assert np.array_equal(ours.predict_proba(X), plain.predict_proba(X))
    with pytest.raises(UserError, match="needs bootstrap"):
        RandomForestClassifier(oob_score=True, bootstrap=False).fit(X, y)
