import numpy as np
import pandas as pd
import pytest
from imblearn import FunctionSampler
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import ADASYN, SMOTE, RandomOverSampler
from imblearn.under_sampling import ClusterCentroids, RandomUnderSampler, TomekLinks
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import matthews_corrcoef
from tables import blobs

from idsbench._runtime.errors import UserError
from idsbench.balancing import SMOTESampler, UnderSampler
from idsbench.balancing.balancer import Balancer, adds_rows
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet

FEATURES = (Feature("service", tuple("abcdef")), *(Feature(name) for name in "xyz"))


def telling_categories(sizes, seed):
    """The category tells the class, and so does a column that is mostly zero."""
    X, y = blobs(sizes, seed=seed, spread=3)
    X[:, 0] = 2 * y + np.random.default_rng(seed).integers(0, 2, len(y))
    X[:, 1] = np.where(y == 1, 1e6 * X[:, 1], 0)
    return TrainingSet(X, y, FEATURES)


def relabelling(seed, jitter, label_seed=0):
    def resample(X, y):
        X += jitter * np.random.default_rng(seed).normal(size=X.shape)
        np.random.default_rng([seed, label_seed, 1]).shuffle(y)
        return X, y

    return Balancer(FunctionSampler(func=resample))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("jitter", [0, 0.05, [0, 0, 1, 1]])
def test_features_do_not_depend_on_the_label(seed, jitter):
    data = telling_categories([200, 200, 50], seed)
    labels = data.y.copy()
    one, other = (relabelling(seed, np.array(jitter), n)(data) for n in (0, 1))
    assert (one.y != other.y).any() and (one.X == other.X).all()
    untouched = np.broadcast_to(jitter, 4) == 0
    assert (one.X[:, untouched] == data.X[:, untouched]).all()
    assert (data.y == labels).all() and (data.y[one.source] == one.y).all()


@pytest.mark.parametrize("jitter", [0, 0.05])
def test_random_labels_score_chance(jitter):
    scores = []
    for seed in range(4):
        data = telling_categories([500, 500], seed)
        rows = relabelling(seed, jitter)(data.take(np.arange(0, 1000, 2), "even"))
        forest = RandomForestClassifier(10, random_state=0).fit(rows.X, rows.y)
        scores.append(matthews_corrcoef(data.y[1::2], forest.predict(data.X[1::2])))
    assert abs(np.mean(scores)) < 0.15


@pytest.mark.parametrize(
    "sampler",
    [
        *(kind(random_state=0) for kind in (SMOTE, ADASYN, SMOTEENN, RandomOverSampler)),
        *(RandomUnderSampler(random_state=0, replacement=r) for r in (False, True)),
        ClusterCentroids(random_state=0),
        TomekLinks(),
    ],
    ids=repr,
)
def test_imbalanced_learn_gives_the_rows_that_it_would_alone(sampler):
    X, y = blobs([300, 60], spread=4)
    X[:, 0] = np.random.default_rng(0).choice([0, 2, 5], len(y))
    rows = Balancer(sampler)(TrainingSet(X, y, FEATURES))
    mean, deviation = X.mean(axis=0, dtype=float), X.std(axis=0, dtype=float)
    expected, labels = sampler.fit_resample((X - mean) / deviation, y)
    assert (rows.y == labels).all() and (y[rows.source] == labels).all()
    assert rows.X[:, 1:] == pytest.approx((expected * deviation + mean)[:, 1:], abs=1e-4)
    assert set(rows.X[:, 0]) == {0, 2, 5}
    distinct_and_real = len({*map(bytes, rows.X)} & {*map(bytes, X)}) == len(labels)
    assert adds_rows(sampler) != distinct_and_real


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda X, y: (X[:, :2], y), "4 finite numbers"),
        (lambda X, y: (X * np.nan, y), "4 finite numbers"),
        (lambda X, y: (X, y + 1), "label that it was not given"),
        (lambda X, y: (pd.DataFrame(X), y * 0), "removed every row"),
    ],
)
def test_a_result_that_is_no_table_of_the_classes_is_refused(result, words):
    with pytest.raises(UserError, match=words):
        Balancer(FunctionSampler(func=result))(telling_categories([20, 20], 0))


def test_a_subclass_of_ours_is_obeyed():
    class Halving(SMOTESampler):
        def _fit_resample(self, X, y):
            return X[::2], y[::2]

    class Reversing(UnderSampler):
        def _keep(self, real, kept):
            return np.arange(len(real.y))[::-1]

    data = telling_categories([40, 20], 0)
    for sampler, kept in ((Halving(), slice(0, None, 2)), (Reversing(), slice(None, None, -1))):
        rows = Balancer(sampler)(data)
        assert (data.X[kept] == rows.X).all() and (data.y[kept] == rows.y).all()
