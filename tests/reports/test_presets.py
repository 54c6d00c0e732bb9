"""The shipped presets."""

import shutil
from functools import cache
from itertools import product

import pytest
from driver import Bench
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from idsbench import CONF_DIR
from idsbench.cli.preset_runs import expand_presets
from idsbench.config.job import GROUPS, check_config
from idsbench.config.presets import load_preset
from idsbench.datasets.spec_file import load_spec
from idsbench.reports.preset_file import read_preset

NAMES = sorted(path.stem for path in (CONF_DIR / "experiment").glob("*.yaml"))
NAMES = [name for name in NAMES if "table" in load_preset(name)]
COUNTING = ["hnids_table6", "hnids_table7"]
ADDED = {"model.count_votes"}  # with a plus sign
INSTANT = """
_target_: reports.stand_ins.InstantNetwork
activation: tanh
batch_size: 32
learning_rate: 0.001
optimizer: adam
"""


def text_of(name):
    return (CONF_DIR / "experiment" / f"{name}.yaml").read_text("utf-8")


@cache
def composed(override):
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        return compose("config", [override])


@cache
def group_config(group, choice):
    return OmegaConf.to_container(composed(f"{group}={choice}")[group], resolve=True)


def config_of(job):
    """As Hydra composes it, but with each file read once."""
    config = OmegaConf.to_container(composed("seed=0"))
    config |= {group: dict(group_config(group, job[group])) for group in GROUPS}
    for key in job.keys() - set(GROUPS):
        group, _, name = key.partition(".")
        assert name in config[group] or key in ADDED, f"Hydra would refuse {key}"
        config[group][name] = job[key]
    return config


def jobs(name):
    return [config_of(job) for job in read_preset(name, []).jobs]


@pytest.fixture(scope="module")
def one_store(empty_store, tmp_path_factory):
    """For all presets, so that the jobs that they share run once."""
    folder = tmp_path_factory.mktemp("presets")
    (folder / "model").mkdir()
    (folder / "model" / "instant.yaml").write_text(INSTANT)
    return shutil.copytree(empty_store, folder / "outputs")


@pytest.mark.parametrize("name", NAMES)
def test_every_job_is_valid_and_runs_under_both_protocols(name):
    assert read_preset(name, []).citation
    for config in jobs(name):
        check_config(config)
        assert config["dataset"]["name"] in read_preset(name, []).data
    if name in COUNTING:
        return
    protocols = [job["eval"] for job in read_preset(name, []).jobs]
    paper = name.partition("_")[0] + "_paper"
    assert protocols.count("auto") == protocols.count(paper) == len(protocols) / 2


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("treehive_table7", ["treehive_table4", "treehive_table5", "treehive_table6"]),
        ("treehive_table3", ["treehive_table6"]),
        ("treehive_classes", ["treehive_table6"]),
        ("hcnn_size", ["hcnn_vs_flat"]),
        *((f"multiclass_{n}", ["multiclass_table3"]) for n in ("figure5", "figure7", "figure8")),
        ("treehive_figure8", ["treehive_table7"]),
        ("treehive_figure9", ["treehive_table7"]),
        *((f"hcnn_table{number}", ["hcnn_table2"]) for number in range(3, 7)),
        ("hcnn_table6", ["hcnn_vs_flat"]),
        ("multiclass_table3", ["multiclass_figure4"]),
    ],
)
def test_tables_from_the_same_runs_have_the_same_jobs(name, sources):
    done = [config for source in sources for config in jobs(source)]
    assert all(config in done for config in jobs(name))


@pytest.mark.parametrize("name", [name for name in NAMES if "grids:" in text_of(name)])
def test_it_runs_through_the_command(name, one_store, capsys):
    bench = Bench(one_store, capsys)
    narrowing = ["dataset=demo", "dataset.rows=400", "model=instant"]
    narrowing += {
        "hcnn_table2": ["model.batch_size=8"],
        "hcnn_vs_flat": ["dataset.level=binary"],
        "treehive_table7": ["balancing=informative"],
        **{name: ["eval.test=test_plus", "eval=auto"] for name in COUNTING},
    }.get(name, [])
    done = bench.ok("run", f"--config-dir={one_store.parent}", f"experiment={name}", *narrowing)
    assert "demo auto" in done.out
    assert name in COUNTING or f"demo {name.partition('_')[0]}_paper" in done.out


@pytest.mark.parametrize("name", NAMES)
def test_its_report_shows_every_published_figure(name, tmp_path, capsys):
    text = Bench(tmp_path / "none", capsys).ok("report", name).out
    for entry in read_preset(name, []).published:
        assert all(f"| {value:,.10g} " in text for value in entry.model_extra.values())


def test_the_published_figures_show_before_anything_has_run(tmp_path, capsys):
    shown = Bench(tmp_path / "none", capsys).ok("report", "treehive_table6").out
    assert "99.96" in shown and "None of its jobs is in the store" in shown
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("name", NAMES)
def test_its_editions_and_classes_are_those_of_the_datasets(name):
    preset = read_preset(name, [])
    for dataset, papers in preset.data.items():
        if papers.edition:
            assert set(papers.rows) & set(load_spec(dataset).editions[papers.edition]["rows"])
    if "class" in preset.table.rows:
        for dataset, *_, label in (entry.row for entry in preset.published):
            dataset = dataset if dataset in preset.data else preset.jobs[0]["dataset"]
            assert label in class_names(dataset)


def class_names(dataset):
    spec = load_spec(dataset)
    stacked = [f"{n} ({year})" for one, year in spec.stack.items() for n in class_names(one)]
    attacks = [name for category in spec.classes.values() for name in category]
    return {"Attack", *spec.classes, *attacks, *spec.shared_classes, *stacked}


def sweeps(*arguments):
    return [
        dict(argument.split("=", 1) for argument in command if argument != "-m")
        for command in expand_presets(arguments)
    ]


def test_the_papers_settings_reach_only_their_jobs_and_yield_to_the_command_line():
    def settings(*overrides):
        found = sweeps("experiment=treehive_table6", "dataset=demo", *overrides)
        return {
            (model, protocol): (sweep.get("model.score_on"), sweep.get("eval.test_share"))
            for sweep in found
            for model in sweep["model"].split(",")
            for protocol in sweep["eval"].split(",")
        }

    assert settings("model=treehive,lda") == {
        ("treehive", "treehive_paper"): ("training", "0.2"),
        ("treehive", "auto"): ("training", None),
        ("lda", "treehive_paper"): (None, "0.2"),
        ("lda", "auto"): (None, None),
    }
    own = settings("model=treehive", "model.score_on=holdout", "balancing=smote")
    assert set(own.values()) == {("holdout", None)}


def test_both_columns_of_table_6_keep_the_papers_rows_of_nsl_kdd():
    budgets = {
        job["eval"]: job["balancing.budget"]
        for job in read_preset("treehive_table6", []).jobs
        if job["dataset"] == "nsl_kdd"
    }
    assert [round(125_973 * budgets[key]) for key in ("treehive_paper", "auto")] == [63_103] * 2


def test_networks_that_are_absent_are_neither_trained_nor_tested_on(shared):
    found = sweeps("experiment=netflow_cross", f"data_dir={shared / 'data'}")
    pairs = {
        (trained, tested)
        for sweep in found
        for trained in sweep["dataset"].split(",")
        for tested in sweep.get("eval.test_dataset", trained).split(",")
    }
    assert pairs == set(product(["nf_unsw_nb15", "nf_ton_iot", "nf_bot_iot"], repeat=2))
