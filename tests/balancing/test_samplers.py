import numpy as np
import pytest
from imblearn.over_sampling import ADASYN
from imblearn.utils.estimator_checks import parametrize_with_checks
from scipy.spatial.distance import cdist
from sklearn.utils.class_weight import compute_sample_weight
from tables import blobs

from idsbench import balancing
from idsbench._runtime.errors import UserError
from idsbench.balancing.balancer import Balancer
from idsbench.engines.neighbours import nearest
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet

GROWING = [balancing.SMOTESampler, balancing.InformativeSampler, balancing.CoverageSampler]


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks(
    [getattr(balancing, name)() for name in balancing.__all__],
    expected_failed_checks=lambda _: {"check_samplers_pandas_sparse": "flows are dense"},
)
def test_imbalanced_learn_contract(estimator, check):
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=0)
    check(estimator)


@pytest.mark.parametrize(
    ("sampler", "expected"),
    [
        (balancing.SMOTESampler(), [400, 400, 400, 400]),
        (balancing.SMOTESampler(max_rows_per_class=100), [400, 300, 100, 100]),
        (balancing.UnderSampler(), [20, 20, 3, 1]),
        (balancing.InformativeSampler(), [200, 200, 200, 200]),
        (balancing.InformativeSampler(budget=104, max_rows_per_class=1), [50, 50, 3, 1]),
        (balancing.InformativeSampler(budget=654, max_rows_per_class=1), [350, 300, 3, 1]),
        (balancing.InformativeSampler(budget=1e30, max_rows_per_class=1), [400, 300, 3, 1]),
        (balancing.InformativeSampler(budget=0.25), [86, 86, 86, 86]),
        (balancing.InformativeSampler(budget=2), [1, 1, 1, 1]),
        (balancing.CoverageSampler(keep_share=0.5, max_growth=10), [200, 200, 30, 10]),
    ],
)
def test_class_sizes_down_to_a_class_of_one_row(sampler, expected):
    X, y = sampler.fit_resample(*blobs([400, 300, 3, 1]))
    assert np.bincount(y).tolist() == expected
    assert np.isfinite(X).all()


@pytest.mark.parametrize("seed", range(5))
def test_synthetic_rows_lie_between_standardised_neighbours(seed):
    X, y = blobs([90, 25], seed=seed)
    X = X.astype(float) * [1, 1e6, 1e-3, 10]
    made = balancing.SMOTESampler(k_neighbors=3, random_state=seed).fit_resample(X, y)[0][len(y) :]
    real, made = X[y == 1] / X.std(axis=0), made / X.std(axis=0)
    lengths, to_real = cdist(real, real), cdist(made, real)
    pairs = [(a, b) for a in range(len(real)) for b in np.argsort(lengths[a])[1:4]]
    detours = np.array([to_real[:, a] + to_real[:, b] - lengths[a, b] for a, b in pairs])
    assert detours.min(axis=0).max() < 1e-6
    assert np.median(to_real.min(axis=1)) > 0.05


@pytest.mark.parametrize("seed", range(30))
def test_neighbours_are_exact_with_ties_tails_and_constant_columns(seed):
    rng = np.random.default_rng(seed)
    shape = rng.choice([4, 32, 33, 2000]), rng.integers(1, 20)
    points = (rng.standard_t(2, shape) * rng.choice([0, 0.3, 5], shape[1])).round(seed % 3)
    queries = np.r_[points[:20], rng.normal(size=(20, shape[1]))]
    distances = cdist(queries, points)
    found = nearest(points, queries, 4, 2)
    assert all(len(set(row)) == 4 for row in found)
    expected = np.sort(distances)[:, :4]
    assert np.take_along_axis(distances, found, 1) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("sampler", [*(kind() for kind in GROWING), ADASYN(random_state=0)])
def test_a_category_code_is_never_interpolated(sampler):
    X, y = blobs([200, 30], spread=3)
    X[:, 1] = np.random.default_rng(0).choice([0, 5, 9], len(y))
    features = tuple(Feature(str(i), tuple("abcdefghij") if i == 1 else None) for i in range(4))
    rows = Balancer(sampler)(TrainingSet(X, y, features))
    assert (rows.y == 1).sum() > 60
    assert set(rows.X[:, 1]) == {0, 5, 9}
    assert isinstance(sampler, ADASYN) or (rows.X[:, 1] == X[rows.source, 1]).all()
    assert (rows.y == y[rows.source]).all()
    assert (X[rows.source] != rows.X).any()


def test_coverage_keeps_the_mode_that_informative_throws_away():
    X, y = blobs([10_000, 50])
    X[:30] += 40
    for kind, expected in ((balancing.InformativeSampler, 0), (balancing.CoverageSampler, 30)):
        rows, _ = kind(keep_share=0.5, random_state=0).fit_resample(X, y)
        assert (rows[:, 0] > 20).sum() == expected


@pytest.mark.parametrize("kind", GROWING)
def test_threads_change_nothing(kind):
    data = blobs([900, 200, 7])
    one, two = (kind(random_state=1, n_jobs=n).fit_resample(*data)[0] for n in (1, 2))
    assert (one == two).all()


def test_class_weights_are_scikit_learns():
    X, y = blobs([90, 9, 1])
    sampler = balancing.ClassWeightSampler()
    sampler.fit_resample(X, y)
    assert sampler.sample_weight_ == pytest.approx(compute_sample_weight("balanced", y))


def test_a_result_past_memory_is_refused_before_any_work():
    y = np.r_[np.zeros(3_000_000), np.arange(200)].astype(np.int32)
    X = np.broadcast_to(np.float32(0), (len(y), 5000))
    with pytest.raises(UserError, match=r"600,000,200 rows would need .* GB.*max_rows_per_class"):
        balancing.SMOTESampler().plan(X, y, np.zeros(5000, bool))


def test_inner_splits_score_on_real_rows_and_balance_only_the_rest():
    X, y = blobs([200, 20])
    features = tuple(Feature(str(index)) for index in range(4))
    data = TrainingSet(X, y, features, balancer=Balancer(balancing.SMOTESampler(random_state=0)))
    for fit, held in [data.holdout(0.25), *data.folds(3)]:
        assert cdist(held.balanced().X, X).min(axis=1).max() == 0
        assert cdist(held.X, fit.balanced().X).min() > 0
        assert np.ptp(np.bincount(fit.balanced().y)) == 0
