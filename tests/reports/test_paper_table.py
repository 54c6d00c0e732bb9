import csv
import io

import pytest
import yaml
from reports.stand_ins import run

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


def table_of(name, *runs, folders=()):
    """Its first table's last three cells, by the row's labels."""
    table = paper_table(name, read_preset(name, folders), Matcher(pooled(runs), folders)).tables[0]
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
    grid = GRID | {"model.var_smoothing": ["1e-4", 0.5]}
    config_dir(tmp_path, {"title": "Mine", "grids": [grid], "table": table})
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
        ({"grids": [{"model": "cart"}]}, "must name dataset"),
        ({"published": [{"row": ["svm"], "accuracy": 1}]}, "published row svm"),
        ({"published": [{"row": ["majority"], "acuracy": 1}]}, "acuracy"),
        ({"published": [{"row": ["majority"], "accuracy": "high"}]}, "valid number"),
    ],
)
def test_a_faulty_preset_gives_one_message(bench, tmp_path, change, words):
    bench("report", "mine", config_dir(tmp_path, OWN | change)).fails_with("mine", words)
