from itertools import permutations, product

import numpy as np
import pytest
from reports.stand_ins import column, job
from scipy import stats

from idsbench.reports.across import across_report
from idsbench.reports.ranks import datasets_needed, friedman, ranks_of
from idsbench.reports.series import pooled


def study(scores, **more):
    """`scores` is methods by datasets."""
    return [job(f1, f"d{d}", f"m{m}", **more) for (m, d), f1 in np.ndenumerate(scores)]


def tables(runs, metric=None):
    return across_report(pooled(runs), metric).tables


@pytest.mark.parametrize("seed", range(6))
def test_ranks_and_the_statistic_agree_with_scipy_ties_included(seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(4, size=(rng.integers(3, 7), rng.integers(3, 9))) / 10
    (table,) = tables(study(scores))
    found = dict(zip(column(table, "Model"), column(table, "Mean rank", "value"), strict=True))
    expected = stats.rankdata(-scores, axis=0).mean(axis=1)
    assert [found[f"m{m}"] for m in range(len(scores))] == pytest.approx(expected)
    assert list(found.values()) == sorted(found.values())
    statistic = stats.friedmanchisquare(*scores).statistic
    assert friedman(ranks_of(scores)).statistic == pytest.approx(statistic)
    assert f"χ² = {statistic:.2f}" in table.lead


def test_the_p_value_is_exact_on_few_datasets_and_the_usual_one_on_many():
    scores = np.array([[3, 3, 2], [2, 3, 1], [1, 1, 1]])
    everything = [
        stats.friedmanchisquare(*np.transpose(columns)).statistic
        for columns in product(*map(permutations, scores.T))
    ]
    exact = np.mean(np.array(everything) >= stats.friedmanchisquare(*scores).statistic - 1e-9)
    assert friedman(ranks_of(scores)).p_value == pytest.approx(exact)
    many = np.random.default_rng(0).integers(6, size=(7, 30))
    usual = stats.friedmanchisquare(*many).pvalue
    assert friedman(ranks_of(many)).p_value == pytest.approx(usual, abs=0.015)


def test_two_methods_get_the_sign_test():
    ranks = ranks_of([[1] * 7 + [0], [0] * 7 + [1]])
    assert friedman(ranks).p_value == pytest.approx(stats.binomtest(7, 8).pvalue)


@pytest.mark.parametrize(("methods", "q"), [(2, 1.960), (5, 2.728), (10, 3.164)])
def test_the_critical_difference_is_the_tabulated_one(methods, q):
    def agreeing(datasets):
        return friedman(ranks_of(np.tile(np.arange(methods)[:, None], datasets)))

    needed = datasets_needed(methods)
    test, expected = agreeing(needed), q * np.sqrt(methods * (methods + 1) / (6 * needed))
    assert test.critical_difference == pytest.approx(expected, abs=2e-3)
    assert test.separates(1, methods) and not agreeing(needed - 1).separates(1, methods)


def test_very_many_methods_need_more_datasets():
    assert datasets_needed(140) == 4
    assert friedman(ranks_of(np.tile(np.arange(140)[:, None], 3))).critical_difference > 139


def test_sums_in_another_order_tie():
    assert ranks_of([[0.1 + 0.2], [0.3]]).tolist() == [[1.5], [1.5]]
    assert friedman(ranks_of(np.ones((40, 9)))).p_value == 1


def test_the_lead_says_what_the_datasets_can_show():
    ordered = np.tile([[0.9], [0.8], [0.7]], 4)
    (table,) = tables(study(ordered))
    assert table.lead.startswith("m0 has the best mean rank, 1.00 of 3, over 4 datasets.")
    assert table.lead.endswith("significant over m2 only.")
    assert table.draw()[0].description.startswith("Critical-difference")
    (few,) = tables(study(ordered[:, :2]))
    assert "too few datasets to test: 3 methods need at least 3" in few.lead
    assert not any("Critical" in picture.description for picture in few.draw())
    assert "not significant" in tables(study(np.eye(3)))[0].lead


def test_a_cost_ranks_the_other_way():
    runs = [
        job(0.5, d, m, metrics={"fit_seconds": s}) for d in "ab" for m, s in [("x", 9), ("y", 2)]
    ]
    (table,) = tables(runs, "fit_seconds")
    assert column(table, "Model") == ["y", "x"] and column(table, "a", "best") == [True, False]


def test_gaps_leaks_and_stray_runs_do_not_enter_the_ranks():
    leaking = [job(1.0, f"d{d}", "leaky", leak_free="false") for d in range(3)]
    strays = job(1.0, "d0", "once"), job(0.1, "other", "m0")
    (table,) = tables([*leaking, *strays, *study(np.tile([[0.9], [0.8]], 3))])
    assert column(table, "Mean rank") == ["1.00", "2.00", "not ranked", "not ranked"]
    assert column(table, "d1", "absent") == [None, None, None, "not run"]
    assert column(table, "d1", "best") == [True, False, False, False]
    assert "2 methods with a leak-free score on each of d0, d1 and d2" in table.remarks[0]


def test_a_dataset_counts_once_and_protocols_and_levels_stay_apart():
    scores = np.tile([[0.9], [0.8]], 2)
    again = job(0.1, "d0", "m0", settings={"dataset.rows": 5}, data_fingerprint="fewer")
    binary = study(scores, level="binary", settings={"dataset.level": "binary"})
    usual = [job(0.5, "d2", model, level="category") for model in ("m0", "m1")]
    found = tables([again, *study(scores), *usual, *binary, *study(scores, protocol="cv")])
    assert [table.header[3:] for table in found] == [["d0", "d1", "d2"], *[["d0", "d1"]] * 2]
    assert found[0].remarks[1] == "At the category level: d2."
    assert "counts once" in found[0].remarks[2]


def test_a_limit_on_one_dataset_makes_no_other_method():
    limit = {"settings": {"dataset.max_rows": 99}, "complete_edition": "false"}
    runs = [job(0.5, "large", m, **limit) for m in "xy"] + [job(0.5, "small", m) for m in "xy"]
    (table,) = tables(runs)
    assert column(table, "Model") == ["x", "y"] and not table.rows[0][-1].notes
    assert "a sample" in table.footnotes[0] and "max_rows=99" in table.footnotes[1]
    assert len(tables([*runs, job(0.6, "large", "x")])[0].rows) == 4
