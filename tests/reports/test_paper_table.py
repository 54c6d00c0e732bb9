import csv
import io
import json

import pandas as pd
import pytest
import yaml
from reports.stand_ins import run

from idsbench.datasets.spec_file import load_spec
from idsbench.reports.matching import Matcher
from idsbench.reports.paper_table import paper_table
from idsbench.reports.preset_file import read_preset
from idsbench.reports.series import pooled

GRID = {
    "dataset": "demo",
    "dataset.rows": 600,
    "balancing": "none",
    "model": ["my_bayes", "majority"],
    "eval": ["hnids_paper", "auto"],
}
OWN = {
    "title": "Mine",
    "grids": [GRID],
    "table": {"rows": ["model"], "metrics": ["accuracy", "test_rows"], "percent": True},
    "published": [{"row": ["my_bayes"], "accuracy": 12.5, "derived": True}],
}


def config_dir(folder, preset):
    bayes = {"_target_": "sklearn.naive_bayes.GaussianNB", "var_smoothing": 0.01}
    for name, content in {"experiment/mine": preset, "model/my_bayes": bayes}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(content))
    return f"--config-dir={folder}"


def report_of(name, *runs, folders=()):
    return paper_table(name, read_preset(name, folders), Matcher(pooled(runs), folders))


def table_of(name, *runs, folders=()):
    """Its first table's last three cells, by the row's labels."""
    table = report_of(name, *runs, folders=folders).tables[0]
    return {tuple(cell.text for cell in row[:-3]): row[-3:] for row in table.rows}


def test_a_new_table_costs_one_file_and_prefers_its_own_settings(bench, tmp_path):
    folder = config_dir(tmp_path, OWN)

    def rows():
        text = bench.ok("report", "mine", folder, "--format=csv").out
        return list(csv.DictReader(io.StringIO(text)))

    def run_mine(*overrides):
        return bench.run(folder, "experiment=mine", "model=my_bayes", *overrides).data.metrics

    other = run_mine("eval=auto", "model.var_smoothing=5.0")
    bayes = rows()[0]
    assert float(bayes["Leak-free"]) == pytest.approx(100 * other["accuracy"])
    assert "Not comparable: run with model.var_smoothing=5.0." in bayes["notes"]
    assert bayes["Paper's protocol"] == ""

    paper = run_mine("eval=hnids_paper")
    exact = run_mine("eval=auto", "model.var_smoothing=0.01")  # repeats the default
    run_mine("eval=auto", "model.var_smoothing=5.0", "seed=1")
    bayes, majority, counts, _ = rows()
    assert exact["accuracy"] != other["accuracy"]
    assert float(bayes["Published"]) == 12.5
    assert float(bayes["Paper's protocol"]) == pytest.approx(100 * paper["accuracy"])
    assert float(bayes["Leak-free"]) == pytest.approx(100 * exact["accuracy"])
    assert float(counts["Leak-free"]) == exact["test_rows"]
    assert "run with" not in bayes["notes"]
    for words in ("Derived", "measured on synthetic data", "different test rows"):
        assert words in bayes["notes"]
    assert majority["Published"] == majority["Leak-free"] == ""
    assert bench.ok("report", "mine", folder, "--format=html").out.count("<img") == 2


def test_a_sample_is_marked_and_a_leaky_run_never_fills_the_leak_free_cell():
    def nsl(model, **tags):
        params = {"dataset": "nsl_kdd"}
        return run(model=model, params=params, metrics={"accuracy": 0.75}, **tags)

    cells = table_of(
        "hnids_table9", nsl("cart", complete_edition="false"), nsl("lda", leak_free="false")
    )
    assert cells["cart",][2].text == "75.000"
    assert "a sample" in cells["cart",][2].notes[0]
    assert cells["lda",][2].value is None
    assert "not leak-free" in cells["lda",][2].notes[0]


def test_one_hierarchical_run_serves_every_level_and_a_flat_one_only_its_own():
    params = {"dataset": "bot_iot"}
    levels = {"level_binary/f1_macro": 0.9, "level_category/f1_macro": 0.8}
    levels |= {"level_binary/accuracy": 1, "level_category/accuracy": 1}
    cells = table_of(
        "hcnn_vs_flat",
        run(0.7, model="hcnn", params=params, metrics=levels),
        run(0.6, model="cnn", params=params, level="category"),
    )
    assert [(*labels, row[2].text) for labels, row in cells.items()] == [
        ("binary", "hcnn", "90.00"),
        ("binary", "cnn", ""),
        ("category", "hcnn", "80.00"),
        ("category", "cnn", "60.00"),
        ("attack", "hcnn", "70.00"),
        ("attack", "cnn", ""),
    ]


def test_a_grid_value_is_matched_as_hydra_reads_it(tmp_path):
    table = {"rows": ["model", "model.var_smoothing"], "metrics": ["f1_macro"]}
    known = {"published": [{"row": ["my_bayes", "1e-4"], "f1_macro": 1}]}
    grid = GRID | {"model.var_smoothing": ["1e-4", 0.5]}
    config_dir(tmp_path, {"title": "Mine", "grids": [grid], "table": table} | known)
    done = run(0.25, model="my_bayes", params={"model.var_smoothing": "0.0001"})
    cells = table_of("mine", done, folders=[tmp_path])
    assert cells["my_bayes", "0.0001"][2].value == 0.25
    assert cells["my_bayes", "0.5"][2].value is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"table": {"rows": ["model"]}}, "table.metrics"),
        ({"table": OWN["table"] | {"rows": ["dataset"]}}, "two jobs"),
        ({"table": OWN["table"] | {"rows": ["level"]}}, "must name level"),
        ({"table": OWN["table"] | {"lines_along": "seed"}}, "lines_along"),
        ({"table": OWN["table"] | {"panels": "bars"}}, "needs class"),
        ({"published": [{"row": ["majority", "a"], "accuracy": 1}]}, "must give model"),
        ({"settings": [{"when": {"model": "cart"}}]}, "when and set"),
        ({"data": {"demo": {"rows": "many"}}}, "data.demo.rows"),
        ({"extends": "mine"}, "extends itself"),
        ({"grids": [{"model": "cart"}]}, "must name dataset"),
        ({"published": [{"row": ["svm"], "accuracy": 1}]}, "published row svm"),
        ({"published": [{"row": ["majority"], "acuracy": 1}]}, "acuracy"),
        ({"published": [{"row": ["majority"], "accuracy": "high"}]}, "valid number"),
    ],
)
def test_a_faulty_preset_gives_one_message(bench, tmp_path, change, words):
    bench("report", "mine", config_dir(tmp_path, OWN | change)).fails_with("mine", words)


@pytest.mark.parametrize(
    ("protocol", "metrics", "tags", "words"),
    [
        ("hcnn_paper", {}, {"edition": "full", "columns_lacking": "[]"}, None),
        ("hcnn_paper", {}, {}, None),
        ("auto", {"features": 18}, {"edition": "full"}, None),
        ("auto", {}, {"edition": "ten_best"}, "is the ten_best edition"),
        ("auto", {"rows_read": 3_668_522}, {}, "has 3,668,522 rows"),
        ("auto", {}, {"columns_lacking": json.dumps(["dur"])}, "lacks the columns dur"),
        ("hcnn_paper", {"features": 16}, {}, "gives 16 features"),
    ],
)
def test_a_whole_edition_that_is_not_the_papers_is_marked(protocol, metrics, tags, words):
    done = run(
        model="hcnn",
        params={"dataset": "bot_iot", "eval": protocol},
        metrics={"accuracy": 0.5, "rows_read": 73_370_443, "features": 26} | metrics,
        **tags,
    )
    cell = table_of("hcnn_table6", done)["attack", "accuracy (%)"][1 + (protocol == "auto")]
    marks = [note for note in cell.notes if note.startswith("Not comparable: this copy of bot_iot")]
    assert cell.value == 50
    assert [words in mark for mark in marks] == [True] * bool(words)


def scored(model, scores, protocol="auto", **tags):
    params = {"dataset": "nsl_kdd", "eval": protocol}
    return [
        run(
            model=model,
            seed=seed,
            params=params,
            metrics={"accuracy": score, "false_alarm_rate": score},
            task_key=protocol,
            **tags,
        )
        for seed, score in enumerate(scores)
    ]


def best_of(table):
    return [
        (row[0].text, name)
        for row in table.rows
        for name, cell in zip(table.header, row, strict=True)
        if cell.best
    ]


def test_the_best_is_never_a_leaking_run_and_follows_the_metrics_direction():
    runs = [*scored("cart", [0.8]), *scored("lda", [0.7]), *scored("svm", [1], leak_free="false")]
    for model, score in (("cart", 0.9), ("lda", 0.99)):
        runs += scored(model, [score], "hnids_paper", leak_free="false", leaks='["Twins."]')
    accuracy, _, _, alarms = report_of("hnids_table9", *runs).tables
    assert best_of(accuracy) == [("cart", "Leak-free")]
    assert best_of(alarms) == [("lda", "Leak-free")]
    assert accuracy.lead.startswith("Leak-free, cart has the best accuracy. A test")
    assert [cell.absent for cell in alarms.rows[-1][1:]] == ["not published", "not run", "not run"]


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        ([0.6, 0.72, 0.79], "lead is significant"),
        ([0.9, 0.7, 0.7], "lead is not significant"),
        ([0.8, 0.9, 1.0], "tie"),
    ],
)
def test_the_first_sentence_says_whether_the_lead_is_significant(rival, words):
    runs = [
        *scored("cart", [0.8, 0.9, 1.0]),
        *scored("lda", rival),
        *scored("svm", [0.1, 0.22, 0.29]),
    ]
    assert words in report_of("hnids_table9", *runs).tables[0].lead


def test_methods_on_other_test_rows_have_no_best():
    runs = [*scored("cart", [0.8]), *scored("lda", [0.7], test_fingerprint="others")]
    table = report_of("hnids_table9", *runs).tables[0]
    assert not best_of(table) and not table.lead


@pytest.mark.parametrize("panels", ["bars", "against_support"])
def test_a_table_by_class_has_panels_and_only_the_columns_that_it_fills(tmp_path, panels):
    table = {"rows": ["model", "class"], "metrics": ["f1"], "panels": panels}
    config_dir(tmp_path, {"title": "Mine", "grids": [GRID | {"eval": "auto"}], "table": table})
    metrics = {"support/ok": 9, "f1/ok": 0.9, "support/a_b": 2, "f1/a_b": 0.25}
    metrics |= {"recall/ok": 1, "recall/a_b": 0.5}
    done = run(model="my_bayes", metrics=metrics, **{"class/a_b": "a$b"})
    (shown,) = report_of("mine", done, folders=[tmp_path]).tables
    assert shown.header == ["model", "class", "Leak-free"]
    assert [[cell.text for cell in row] for row in shown.rows] == [
        ["my_bayes", "a$b", "0.25"],
        ["my_bayes", "ok", "0.90"],
        ["majority", "", ""],
    ]
    assert [picture.png[:4] for picture in shown.draw()] == [b"\x89PNG"]


@pytest.mark.parametrize("along", [None, "model"])
def test_a_table_of_one_column_is_drawn(tmp_path, along):
    table = {"rows": ["model"], "metrics": ["f1_macro"], "lines_along": along}
    config_dir(tmp_path, {"title": "Mine", "grids": [GRID | {"eval": "auto"}], "table": table})
    assert len(report_of("mine", run(model="my_bayes"), folders=[tmp_path]).tables[0].draw()) == 1


def test_figures_by_class_come_from_a_runs_files_too(bench, tmp_path):
    metrics = ["share_called_benign", "train_support"]
    table = {"rows": ["model", "class"], "metrics": metrics, "panels": "outcomes"}
    grid = GRID | {"model": "my_bayes", "eval": "auto"}
    folder = config_dir(tmp_path, {"title": "Mine", "grids": [grid], "table": table})
    done = bench.run(folder, "experiment=mine", "model.var_smoothing=5.0")
    rows = pd.read_csv(io.StringIO(bench.ok("report", "mine", folder, "--format=csv").out))
    shares, trained = (rows[rows.table == name].set_index("class")["Leak-free"] for name in metrics)
    saved = pd.read_parquet(bench.files(done) / "predictions.parquet").astype(str)
    benign = load_spec("demo").benign
    expected = (saved.predicted == benign).groupby(saved.true).mean().drop(benign)
    assert expected.max() > 0
    assert shares.dropna().to_dict() == pytest.approx(expected.to_dict())
    assert 0.9 < trained.sum() / done.data.metrics["train_rows"] <= 1
    assert bench.ok("report", "mine", folder, "--format=html").out.count("<img") == 1
