import csv
import io

import pytest
from reports.stand_ins import run
from tables import custom, flows

from idsbench.reports.leaderboard import HEADER, leaderboard
from idsbench.reports.series import pooled

BEST = [0.90, 0.91, 0.92]


def board(*newest_first):
    return leaderboard(pooled(newest_first), store=None)


def seeds(model, scores, **tags):
    return [run(f1, seed=seed, model=model, **tags) for seed, f1 in enumerate(scores)]


def column(table, name):
    return [row[HEADER.index(name)].text for row in table.rows]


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
        run(0.2, task_key="sample", complete_edition="false"),
    )
    sample, whole = report.tables
    assert column(whole, "Seeds") == ["1", "2"]
    assert column(whole, "Macro-F1") == ["0.9000", "0.7000 ± 1.2706"]
    leak, older = whole.rows[0][0].notes
    assert "Not leak-free" in leak and "newer row" in older
    assert not whole.rows[1][0].notes
    assert "2 versions" in whole.remarks[-1]
    assert sample.title != whole.title
    assert "a sample" in sample.remarks[-1]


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
    assert page.read_text("utf-8").count('src="data:image/png;base64,iVBOR') == 2
    bench("report", "--out", page).fails_with("--overwrite")
    (bench.files(runs[0]) / "confusion_matrix.png").unlink()
    bench.ok("report", "--out", page, "--overwrite")
    assert page.read_text("utf-8").count("<img") == 1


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
    own = [r for r in bench.runs() if r.info.run_name.startswith("cart coverage custom")]
    recalls = [r.data.metrics["recall/scan _TCP_"] for r in own]
    assert float(rows[2]["Recall"]) == pytest.approx(sum(recalls) / 2)
    assert (rows[2]["Test rows"], rows[2]["Seeds"]) == ("24.0", "2")

    bench("report", "--where", "model=svm").fails_with("cart, majority")
    bench("report", "--where", "modle=cart").fails_with("none has modle")
