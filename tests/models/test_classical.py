import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks
from tables import blobs, training_set

from idsbench import models
from idsbench.models.scaled import bounded


def resampling_differs(estimator):
    reason = "scaling, bins and inner splits count rows, not their weights"
    if isinstance(estimator, models.MajorityClassifier):
        return {}
    return {"check_sample_weight_equivalence_on_dense_data": reason}


@parametrize_with_checks(
    [
        models.MajorityClassifier(),
        models.SVMClassifier(),
        models.KNNClassifier(),
        models.NaiveBayesBaggingClassifier(n_estimators=2),
        models.MLPClassifier(hidden_layer_sizes=(32,), batch_size=16, epochs=15),
        models.LightGBMClassifier(n_estimators=10, min_child_samples=2),
        models.BlendClassifier(n_estimators=5, folds=2, forest_share=0.8),
        models.DecisionWeightedClassifier(models.KNNClassifier()),
    ],
    expected_failed_checks=resampling_differs,
)
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_knn_is_scikit_learns_on_the_scaled_rows():
    X, y = blobs([200, 60, 20], spread=2)
    ours = models.KNNClassifier().fit(X[::2], y[::2])
    oracle = KNeighborsClassifier().fit(ours.scaler_.transform(X[::2]), y[::2])
    expected = oracle.predict_proba(ours.scaler_.transform(X[1::2]))
    assert ours.predict_proba(X[1::2]) == pytest.approx(expected)


def test_a_bounded_sample_keeps_rare_classes_and_the_class_shares():
    rows = bounded(training_set(*blobs([5000, 900, 7])).balanced(), 207, seed=0)
    assert np.bincount(rows.y).tolist() == [100, 100, 7]
    assert np.bincount(rows.y, rows.weight) / 207 == pytest.approx(np.array([5000, 900, 7]) / 5907)


@pytest.mark.parametrize("variant", ["gaussian", "multinomial"])
def test_bagging_survives_heavy_tails_negatives_and_a_class_of_one(variant):
    X, y = blobs([300, 300, 1], features=8)
    X = np.sinh(3 * X)
    model = models.NaiveBayesBaggingClassifier(variant=variant, random_state=0).fit(X, y)
    assert model.score(X, y) > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_lightgbm_predicts_as_its_own_library_does(seed):
    X, y = blobs([300, 120, 40, 2][: seed + 1], seed=seed, spread=3)
    X[:, 0], X[:, 1] = X[:, 0].round(), X[:, 1] * 1e30
    model = models.LightGBMClassifier(n_estimators=20, min_child_samples=5**seed).fit(X, y)
    booster = model.booster()
    # Also the float32 values on either side of every threshold.
    cuts = booster.trees_to_dataframe().threshold.dropna().to_numpy(np.float32)
    near = np.concatenate([np.nextafter(cuts, -np.inf), cuts, np.nextafter(cuts, np.inf)])
    near[abs(near) <= np.float32(1e-35)] = 0  # as LightGBM reads them
    rows = np.vstack([X, np.repeat(near[:, None], X.shape[1], axis=1)])
    expected = booster.predict(rows)[:, : seed + 1]
    expected /= expected.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(model.predict_proba(rows), expected, atol=1e-5)
