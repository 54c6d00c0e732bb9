import numpy as np
from engines.tree_rows import binned

from idsbench.engines.trees import binning


def test_bins_keep_the_order_of_values_beyond_the_edge_sample(monkeypatch):
    monkeypatch.setattr(binning, "EDGE_ROWS", 500)
    rng = np.random.default_rng(0)
    X = (rng.standard_cauchy((5000, 19)) ** 3).astype(np.float32)
    made = binned(X, rng.integers(3, size=5000))
    for values, codes, low, high in zip(
        X[made.rows].T, made.codes, made.low, made.high, strict=True
    ):
        used = np.unique(codes)
        assert len(used) > 100
        assert (high[used[:-1]] < low[used[1:]]).all()
        assert ((low[codes] <= values) & (values <= high[codes])).all()
