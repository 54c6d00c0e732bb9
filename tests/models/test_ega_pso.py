import numpy as np
import pytest
from sklearn.feature_selection import f_classif

from idsbench.models import EGAPSOSelector
from idsbench.models.ega_pso import discriminant_scores
from idsbench.models.mask_search import SearchRules, search_masks


def test_finds_planted_features_among_noise():
    X = np.random.default_rng(0).normal(size=(1500, 24))
    planted = [2, 11, 19]
    selector = EGAPSOSelector(population=20, generations=15, size_weight=0.2, random_state=0)
    chosen = selector.fit(X, X[:, planted].sum(axis=1) > 0).get_support(indices=True)
    assert set(planted) <= set(chosen)
    assert len(chosen) <= 6


@pytest.mark.parametrize("seed", range(3))
def test_beats_random_search_and_scores_no_mask_twice(seed):
    rng = np.random.default_rng(seed)
    target, asked = rng.random(40) < 0.3, []

    def fitness(mask):
        asked.append(mask.tobytes())
        return (mask == target).mean()

    rules = SearchRules(population=30, generations=15)
    found = search_masks(fitness, np.full(40, 0.5), rules, rng)
    assert len(asked) == len(set(asked)) == found.evaluations
    assert found.best == sorted(found.best)
    assert found.best[-1] == fitness(found.mask)
    assert found.best[-1] > max(map(fitness, rng.random((found.evaluations, 40)) < 0.5)) + 0.1


def test_discriminant_scores_follow_the_f_statistic():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    X = rng.normal(size=(300, 5)) + y[:, None] * np.arange(5)
    share = discriminant_scores(X, y)
    np.testing.assert_allclose(share / (1 - share) * 297 / 2, f_classif(X, y)[0])
