import csv
import io
import json
import shutil

import pytest
from reports.stand_ins import column, job, run
from tables import custom, flows

from idsbench.reports import comparison_charts
from idsbench.reports.by_class import class_report
from idsbench.reports.leaderboard import leaderboard
from idsbench.reports.measure import Measure
from idsbench.reports.series import pooled
from idsbench.tracking.store import open_store

BEST = [0.90, 0.91, 0.92]


def board(*newest_first, metric=None):
    return leaderboard(pooled(newest_first), metric)


def seeds(model, scores, **tags):
    return [run(f1, seed=seed, model=model, **tags) for seed, f1 in enumerate(scores)]


def verdict_on(*runs):
    (table,) = board(*seeds("best", BEST), *runs).tables
    return column(table, "Against the best")[1]


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([0.80, 0.811, 0.819], "worse (p = "),
        ([0.70, 0.95, 0.80], "inconclusive (p = "),
        ([0.10], "inconclusive (one shared seed)"),
        ([0.80, 0.81, 0.82], "inconclusive (seeds do not vary)"),
    ],
)
def test_verdicts(scores, verdict):
    assert verdict_on(*seeds("other", scores)).startswith(verdict)


def test_a_finding_can_vanish_among_several_comparisons():
    close = seeds("close", [0.88, 0.88, 0.88])  # p = 0.035 alone
    assert verdict_on(*close).startswith("worse")
    assert verdict_on(*close, *seeds("noisy", [0.2, 0.95, 0.8])).startswith("inconclusive")


def test_scores_on_other_test_rows_are_not_tested():
    others = seeds("other", [0.80, 0.811, 0.819], test_fingerprint="thinned")
    assert verdict_on(*others) == "not comparable (other test rows)"


def test_only_seeds_of_one_task_and_method_are_pooled():
    report = board(
        run(0.6),
        run(0.8, seed=1),
        run(0.1, seed=1),  # an older run of that seed
        run(0.9, method_key="old", code_version="old", leak_free="false"),
        run(0.2, task_key="sample", data_fingerprint="part", complete_edition="false"),
    )
    sample, whole = report.tables
    assert column(whole, "Seeds") == ["2", "1"]
    assert column(whole, "Macro-F1") == ["0.7000 (0 to 1)", "0.9000"]
    leak, older = whole.rows[1][0].notes
    assert "Not leak-free" in leak and "newer row" in older
    assert not whole.rows[0][0].notes
    assert "2 versions" in whole.remarks[-1]
    assert sample.title != whole.title
    assert "a sample" in sample.remarks[-1]


def test_protocols_with_the_same_test_rows_share_a_table():
    apart = job(0.3, protocol="cv", test_fingerprint="all"), job(0.2, protocol="unseen")
    other_benign = job(0.1, settings={"dataset.benign": "scan"})
    runs = job(0.5), job(0.4, protocol="official"), *apart, other_benign
    tables = {table.title.partition("level, ")[2]: table for table in board(*runs).tables}
    assert set(tables) == {"eval=auto and eval=official", "eval=auto", "eval=cv", "eval=unseen"}
    shared = tables["eval=auto and eval=official"]
    assert column(shared, "Model") == ["cart eval=auto", "cart eval=official"]
    assert not shared.footnotes


def test_the_lead_names_the_best_and_whom_it_beats():
    others = *seeds("far", [0.5, 0.511, 0.519]), *seeds("noisy", [0.7, 0.95, 0.8])
    (table,) = board(*others, *seeds("best", BEST), *seeds("once", [0.1])).tables
    assert table.lead == (
        "best has the highest Macro-F1, 0.9100. Its lead is significant over far; it is not "
        "significant over noisy; it cannot be tested against once."
    )
    (table,) = board(run(0.5, model="a"), run(0.5, model="b"), run(0.1, model="c")).tables
    assert table.lead.startswith("a and b share the highest")
    assert column(table, "Macro-F1", "best") == [True, True, False]


def test_a_leaking_row_is_never_the_best():
    by_class = {"support/x": 5, "f1/x": 0.9}
    leak = {"leak_free": "false", "leaks": '["Test rows are in training."]'}
    leaking = run(0.99, model="leaky", metrics=by_class, **leak)
    fair = [
        run(f1, model=name, metrics=by_class | {"f1/x": f1})
        for name, f1 in [("a", 0.6), ("b", 0.5)]
    ]
    for report in (board(leaking, *fair), class_report(pooled([leaking, *fair]))):
        (table,) = report.tables
        assert column(table, "Model") == ["a", "b", "leaky"]
        assert table.lead.startswith("a has") and not any(cell.best for cell in table.rows[2])
        assert table.footnotes == ["Not leak-free. Test rows are in training."]
    (alone,) = board(leaking).tables
    assert column(alone, "Against the best") == ["not ranked (leaks)"]
    assert "none is called the best" in alone.lead


def test_a_sample_among_whole_rows_is_marked_in_its_own_row():
    (table,) = board(run(0.5, model="part", complete_edition="false"), run(0.9)).tables
    whole, part = column(table, "Model", "notes")
    assert not whole and "a sample" in part[0] and "sample" not in " ".join(table.remarks)


def test_a_finding_on_one_sample_is_not_said_of_the_other_rows():
    def limited(rows):
        found = json.dumps(["Rows dropped: 5.", f"A sample: {rows} rows."])
        return job(rows / 100, settings={"dataset.max_rows": rows}, findings=found)

    (table,) = board(limited(10), limited(20)).tables
    assert table.audit == ["Rows dropped: 5."]
    assert column(table, "Model", "notes") == [("A sample: 20 rows.",), ("A sample: 10 rows.",)]


LOWER = """false_alarm_rate level_binary/false_alarm_rate fit_seconds peak_memory_mb litert_bytes
litert_microseconds_per_row hierarchy_conflict_rate loss_validation rmse mape oob_error"""
HIGHER = """f1_macro mcc detection_at_false_alarms/0.01 recall/error f1/loss_of_bytes oob_score
attack_average_precision unseen_detection_rate/false_alarm new_rows/accuracy"""


@pytest.mark.parametrize("metric", [*LOWER.split(), *HIGHER.split()])
def test_any_metric_ranks_in_its_direction(metric):
    scores = {"low": [0.1, 0.111, 0.119], "high": [0.8, 0.81, 0.82]}
    runs = [
        run(seed=seed, model=model, metrics={metric: score})
        for model, own in scores.items()
        for seed, score in enumerate(own)
    ]
    table = board(*runs, metric=metric).tables[0]
    assert column(table, "Model")[0] == ("low" if metric in LOWER.split() else "high")
    assert column(table, Measure(metric).title, "best") == [True, False]
    assert column(table, "Against the best")[1].startswith("worse")


def test_runs_and_tasks_without_the_metric_are_named():
    outside = run(model="outside")
    del outside.data.metrics["fit_seconds"]
    assert column(board(outside, run()).tables[0], "Fit (s)") == ["", "1.00"]
    (table,) = board(outside, run(), metric="fit_seconds").tables
    assert column(table, "Against the best") == ["best", "not ranked (lacks the metric)"]
    report = board(job(0.5, "a", metrics={"mcc": 0.1}), job(0.5, "b"), metric="mcc")
    assert len(report.tables) == 1 and "(b, attack level" in report.paragraphs[-1]


def test_false_alerts_are_for_each_million_benign_flows():
    (table,) = board(run(metrics={"false_alarm_rate": 0.00125})).tables
    assert column(table, "False alerts per million") == ["1,250"]


def test_left_out_attacks_are_columns_and_their_mean_ranks():
    def unseen(model, f1, scan, flood):
        rates = {"unseen_detection_rate/scan _TCP_": scan, "unseen_detection_rate/flood": flood}
        rates |= {"unseen_detection_macro": (scan + flood) / 2, "false_alarm_rate": 0.01}
        return run(f1, model=model, metrics=rates, **{"class/scan _TCP_": "scan (TCP)"})

    runs = unseen("namer", 0.9, 0.1, 0.5), unseen("finder", 0.2, 0.8, 0.4)
    (table,) = board(*runs).tables
    assert column(table, "Model") == ["finder", "namer"]
    assert table.header[3:6:2] == ["Mean unseen detection", "False alarms"]
    assert column(table, "Unseen scan (TCP)", "value") == [0.8, 0.1]
    assert column(table, "Unseen flood", "best") == [False, True]
    assert column(board(*runs, metric="f1_macro").tables[0], "Model") == ["namer", "finder"]


def test_a_sweep_of_one_numeric_key_is_a_curve(monkeypatch):
    drawn = {}

    def sweep(score, key, caption, lines):
        drawn[key] = {name: {x: cell.value for x, cell in line.items()} for name, line in lines}

    monkeypatch.setattr(comparison_charts, "sweep", sweep)
    runs = [job(share / 2, settings={"eval.train_share": share}) for share in (0.5, 0.1)]
    runs += [job(0.9, metrics={"features": 40}), job(0.3, settings={"model.features": 5})]
    runs += [job(0.2, settings={"model.features": "[a, b]"})]
    runs += [job(0.7, model="lda", settings={"eval.train_share": 0.3})]
    (table,) = board(*runs).tables
    table.draw()
    assert drawn == {
        "eval.train_share": {"cart": {0.1: 0.05, 0.5: 0.25, 1: 0.9}},
        "model.features": {"cart": {5: 0.3, 40: 0.9}},
    }


def test_a_sweep_across_networks_is_a_matrix():
    def cross(f1, train, test, **more):
        return job(f1, train, protocol="cross", settings={"eval.test_dataset": test}, **more)

    pairs = cross(0.2, "a", "b"), cross(0.4, "b", "a"), cross(0.3, "a", "c")
    others = job(0.9, "a"), job(0.1, "b", "lda"), job(0.1, "b", level="binary")
    matrix, *_ = board(*pairs, cross(0.8, "b", "c", leak_free="false"), *others).tables
    assert matrix.header == ["Trained on", "Tested on a", "Tested on b", "Tested on c"]
    assert [[cell.value for cell in row[1:]] for row in matrix.rows] == [
        [0.9, 0.2, 0.3],
        [0.4, None, 0.8],
    ]
    assert matrix.rows[1][2].absent == "not run" and not matrix.rows[1][3].best
    assert "0.3000 on another network, against 0.9000" in matrix.lead and "b to a" in matrix.lead
    assert matrix.draw()[0].png.startswith(b"\x89PNG")


def test_real_runs_are_ranked_and_drawn(bench, tmp_path):
    bench("report").fails_with("no finished run")
    bench.ok("run", "-m", "dataset.rows=600", "model=majority,naive_bayes", "seed=0,1")
    best, worst = csv.DictReader(io.StringIO(bench.ok("report", "--format=csv").out))
    runs = [run for run in bench.runs() if run.data.params["model"] == "naive_bayes"]
    assert (best["Model"], worst["Model"]) == ("naive_bayes", "majority")
    assert float(best["Macro-F1"]) == pytest.approx(
        sum(r.data.metrics["f1_macro"] for r in runs) / 2
    )
    assert runs[0].info.run_id.startswith(best["Run"])
    assert "synthetic" in best["notes"] and "versions" not in best["notes"]

    page = tmp_path / "board.html"
    assert bench.ok("report", "--out", page).err == ""
    assert page.read_text("utf-8").count('src="data:image/png;base64,iVBOR') == 4
    assert f"/runs/{runs[0].info.run_id}" in page.read_text("utf-8")
    store = open_store(bench.output_dir)
    assert [r.info.run_id for r in store.runs(f"attributes.run_id LIKE '{best['Run']}%'")] == [
        runs[0].info.run_id
    ]
    bench("report", "--out", page).fails_with("--overwrite")
    for each in bench.runs():
        shutil.rmtree(bench.files(each))
    bench.ok("report", "--out", page, "--overwrite")
    assert page.read_text("utf-8").count("<img") == 2


def test_own_files_are_named_filtered_and_ranked_by_class(bench, tmp_path):
    data = custom(tmp_path / "mine.csv", flows(("ok", "scan (TCP)", "flood")))
    bench.ok("run", "-m", *data, "model=majority,cart", "seed=0,1")
    bench.ok("run", "dataset.rows=600", "model=cart")
    board = bench.ok("report", "--where", "dataset=custom").out
    assert "(mine.csv)" in board and "demo" not in board and "sample" not in board

    narrowed = "--where=dataset=custom", "--where=model=cart,majority"
    text = bench.ok("report", "--by-class", "--format=csv", *narrowed).out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Class"] for row in rows[::2]] == ["flood", "scan (TCP)", "ok"]
    assert [row["Model"] for row in rows] == ["cart", "majority"] * 3
    own = [r for r in bench.runs() if "cart coverage custom" in r.info.run_name]
    recalls = [r.data.metrics["recall/scan _TCP_"] for r in own]
    assert float(rows[2]["Recall"]) == pytest.approx(sum(recalls) / 2)
    assert (rows[2]["Test rows"], rows[2]["Seeds"]) == ("24.0", "2")

    bench("report", "--where", "model=svm").fails_with("cart, majority")
    bench("report", "--where", "modle=cart").fails_with("none has modle")
    bench("report", "--metric", "F1-macro").fails_with("f1_macro")
    bench("report", "--by-class", "--across").fails_with("takes no --across")
    bench("report", "treehive_table6", "--metric=mcc").fails_with("--metric is for")
