import numpy as np

from idsbench.splits.sampling import quotas


def test_quotas_are_exact_and_keep_every_class():
    random = np.random.default_rng(0)
    for _ in range(300):
        sizes = (10 ** random.uniform(0, 7.5, random.integers(1, 30))).astype(np.int64)
        most, per_class = (
            len(sizes) + int(10 ** random.uniform(0, 8)),
            int(10 ** random.uniform(0, 8)),
        )
        kept, capped = quotas(sizes, most, per_class), np.minimum(sizes, per_class)
        assert kept.sum() == min(most, capped.sum())
        assert ((kept >= 1) & (kept <= capped)).all()
