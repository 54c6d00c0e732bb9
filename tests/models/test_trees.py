import numpy as np
import pytest
import skops.io
from sklearn import ensemble
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.utils.estimator_checks import check_estimator

from idsbench import models

SMALL_SEARCH = {"population": 4, "generations": 1, "fitness_trees": 2}
MODELS = [
    models.DecisionTreeClassifier(),
    models.C45Classifier(),
    models.RandomForestClassifier(n_estimators=8),
    models.TreeHiveClassifier(n_estimators=8, feature_share=0.8),
    models.TreeHiveClassifier(n_estimators=8, feature_share=0.8, score_on="training"),
    models.AdaBoostClassifier(n_estimators=4, confidence=0.25),
    models.HNIDSClassifier(n_estimators=10, **SMALL_SEARCH),
]
X, y = make_classification(3000, 10, n_informative=5, n_classes=3, random_state=0)
X = X.astype(np.float32)


def name(model):
    return type(model).__name__


@pytest.fixture(scope="module", params=MODELS, ids=name)
def fitted(request):
    return clone(request.param).set_params(random_state=0, n_jobs=1).fit(X, y)


@pytest.mark.parametrize("model", [*MODELS, models.EGAPSOSelector(**SMALL_SEARCH)], ids=name)
def test_scikit_learns_checks(model):
    expected = {}
    if (
        hasattr(model, "bootstrap")
        or isinstance(model, models.HNIDSClassifier)
        or getattr(model, "score_on", "") == "holdout"
    ):
        expected["check_sample_weight_equivalence_on_dense_data"] = "rows are drawn at random"
    check_estimator(model, expected_failed_checks=expected, on_skip=None)


def test_threads_change_nothing(fitted):
    threaded = clone(fitted).set_params(n_jobs=3).fit(X, y)
    np.testing.assert_array_equal(threaded.predict_proba(X), fitted.predict_proba(X))


def test_saves_without_pickle(fitted):
    saved = skops.io.dumps(fitted)
    loaded = skops.io.loads(saved, trusted=skops.io.get_untrusted_types(data=saved))
    np.testing.assert_array_equal(loaded.predict_proba(X), fitted.predict_proba(X))


def test_shap_values_add_up(fitted):
    import shap

    explainer = shap.TreeExplainer(fitted.shap_trees())
    total = explainer.shap_values(X[:10]).sum(axis=1) + explainer.expected_value
    output = getattr(fitted, "class_scores", fitted.predict_proba)
    np.testing.assert_allclose(total, output(X[:10]), atol=1e-5)


def test_the_forest_agrees_with_scikit_learns():
    ours = models.RandomForestClassifier(random_state=0).fit(X[:1000], y[:1000])
    stock = ensemble.RandomForestClassifier(random_state=0).fit(X[:1000], y[:1000])
    # Two forests of 100 trees differ by chance: each probability has a deviation of up to 0.05.
    assert np.abs(ours.predict_proba(X[1000:]) - stock.predict_proba(X[1000:])).mean() < 0.05
    np.testing.assert_allclose(ours.feature_importances_, stock.feature_importances_, atol=0.02)
