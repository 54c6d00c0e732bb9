"""A leak or a sample shows in a run's name, and its reason in the description."""

import html
import re

from driver import SMALL
from tables import custom, flows


def seen(run):
    lines = html.unescape(run.data.tags["mlflow.note.content"]).splitlines()
    return run.info.run_name, run.inputs.dataset_inputs[0].dataset.name, lines


def test_a_leak_and_a_sample_start_the_name_also_when_the_job_is_skipped(bench, tmp_path):
    data = *custom(tmp_path / "f.csv"), "model=cart"
    name, dataset, _ = seen(bench.run(*data))
    assert name.startswith("cart ") and dataset == "custom"

    flows()[:-1].to_csv(tmp_path / "t.csv", index=False)
    sweep = "run", "-m", *data, f"dataset.test_path='{tmp_path / 't.csv'}'", "dataset.max_rows=300"
    for status in ("finished", "skipped"):
        assert f"{status:8}  [leak] [sample] cart " in bench.ok(*sweep).out
    name, dataset, lines = seen(bench.runs()[0])
    assert name.startswith("[leak] [sample] cart ") and dataset == "sample of custom"
    assert lines[0].startswith("- Leak: ") and "also training rows" in lines[0]
    assert lines[1].startswith("- A sample") and "of 410 training rows" in lines[1]


def test_generated_data_is_no_sample(bench):
    assert bench.run(*SMALL).info.run_name.startswith("cart ")


def test_a_partial_copy_says_how_much_it_holds(bench, shared):
    run = bench.run("dataset=bot_iot", f"data_dir='{shared / 'data'}'", "model=cart")
    name, dataset, lines = seen(run)
    assert name.startswith("[sample] cart ") and dataset == "sample of bot_iot"
    assert lines[0].startswith("- A sample") and "11,256 rows" in lines[0]


def test_a_column_name_stays_text_in_the_description(bench, tmp_path):
    odd = "![a](http://x) <b>*c*_d_ www.e.f `g` \\ :smile: &amp;"
    frame = flows().assign(**{odd: lambda f: f.a / 100 + f.label.str.len()})
    run = bench.run(*custom(tmp_path / "f.csv", frame), "model=cart")
    text = run.data.tags["mlflow.note.content"]
    assert odd in html.unescape(text)
    assert not re.search(r"[\[<*_`\\]|://|www\.|:smile:|&amp;", text)
