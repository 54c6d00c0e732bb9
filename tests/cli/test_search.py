"""Sweepers that choose jobs by their scores."""

import shlex

import pyarrow.parquet as pq
import pytest
import yaml
from driver import SMALL
from hydra.core.config_store import ConfigStore
from hydra.core.plugins import Plugins

from idsbench.cli import main

pytest.importorskip("optuna")

SEARCH = "-m", "hydra/sweeper=optuna", "hydra/sweeper/sampler=grid"


def run_the_advised_command(bench, done):
    program, *arguments = shlex.split(done.out.splitlines()[-1])
    assert program == "idsbench" and main(arguments) == 0
    return bench.runs()[0]


def scored_rows(bench, run):
    return set(pq.read_table(bench.files(run) / "predictions.parquet")["row"].to_pylist())


@pytest.mark.parametrize("protocol", [[], ["eval=validation", "eval.validation_share=0.4"]])
def test_a_search_maximises_on_validation_rows_and_says_how_to_test_the_winner(bench, protocol):
    space = "model.max_depth=0,1,8", "data_dir='données, 2017'"  # a depth of 0 fails
    done = bench.ok("run", *SEARCH, *SMALL, *space, *protocol)
    assert "2 finished, 0 skipped as already done, 1 failed" in done.out and not done.err
    trials = bench.runs("FINISHED")
    assert {run.data.params["eval"] for run in trials} == {"validation"}
    best = max(trials, key=lambda run: run.data.metrics["f1_macro"])
    [results] = bench.output_dir.glob("sweeps/*/optimization_results.yaml")
    assert yaml.safe_load(results.read_text())["best_value"] == best.data.metrics["f1_macro"]

    tested = run_the_advised_command(bench, done)
    assert tested.data.params["eval"] == "auto"
    assert tested.data.params["data_dir"] == "données, 2017"
    assert tested.data.params["model.max_depth"] == best.data.params["model.max_depth"] == "8"
    assert not scored_rows(bench, tested) & scored_rows(bench, best)


def test_a_trial_is_the_same_job_as_one_under_eval_validation(bench):
    bench.ok("run", *SEARCH, *SMALL, "model.max_depth=choice(2)")
    assert "1 skipped" in bench.ok("run", "-m", *SMALL, "model.max_depth=2", "eval=validation").out


def test_the_winner_of_a_search_kept_in_a_file_is_tested_once(bench, tmp_path):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "mine.yaml").write_text(
        "# @package _global_\n"
        "defaults: [{override /hydra/sweeper: optuna}]\n"
        "eval: {split: validation}\n"
        "hydra: {sweeper: {n_trials: 1, params: {model.max_depth: 'range(2, 9)'}}}\n"
    )
    done = bench.ok("run", f"--config-dir={tmp_path}", "experiment=mine", *SMALL)
    tested = run_the_advised_command(bench, done)
    _, trial = bench.runs()
    assert tested.data.params["eval.split"] == "auto"
    assert tested.data.params["model.max_depth"] == trial.data.params["model.max_depth"]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("eval=holdout", "Search under eval=auto"),
        ("eval=cv", "Search under eval=auto"),
        ("+eval.train_on_test_plus=true", "Search under eval=auto"),
        ("hydra.sweeper.storage=sqlite://", "repeat its command"),
        ("seed=0,1", "cannot vary seed"),
        ("eval=auto,validation", "cannot vary eval"),
    ],
)
def test_an_unsound_search_is_refused_before_any_trial(bench, setting, words):
    bench("run", *SEARCH, *SMALL, "model.max_depth=2,3", setting).fails_with(words)
    assert not bench.runs()


def test_a_search_whose_trials_all_fail_names_no_winner(bench):
    bench("run", *SEARCH, *SMALL, "model.max_depth=-1,0").fails_with("no winner")


def test_without_the_extra_the_message_names_it(bench, monkeypatch):
    Plugins.instance()  # registers the plug-ins' configs
    monkeypatch.delitem(ConfigStore.instance().repo["hydra"]["sweeper"], "optuna.yaml")
    bench("run", "-m", "hydra/sweeper=optuna").fails_with("pip install '.[optuna]'")
