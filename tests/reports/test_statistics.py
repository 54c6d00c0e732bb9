import numpy as np
import pytest
from scipy import stats

from idsbench.reports.statistics import holm, mean_and_margin, paired_p_value


def test_interval_and_paired_test_agree_with_scipy():
    a, b = np.random.default_rng(0).normal(size=(2, 6))
    interval = stats.ttest_1samp(a, 0).confidence_interval(0.95)
    mean, margin = mean_and_margin(a)
    assert (mean - margin, mean + margin) == pytest.approx(tuple(interval))
    assert paired_p_value(a - b) == pytest.approx(stats.ttest_rel(a, b).pvalue)


@pytest.mark.parametrize("values", [[0.3], [0.3, 0.3, 0.3], [0.1 + 0.2, 0.3, 0.3]])
def test_values_without_spread_give_no_interval_and_no_test(values):
    assert mean_and_margin(values) == (pytest.approx(0.3), None)
    assert paired_p_value(values) is None


def test_holm_steps_down_and_never_reverses_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm([0.8, 0.7]) == [1, 1]
    assert holm([]) == []
