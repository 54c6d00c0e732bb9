"""The shipped presets."""

import shutil
from functools import cache

import pytest
from driver import Bench
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from idsbench import CONF_DIR
from idsbench.config.job import GROUPS, check_config
from idsbench.reports.preset_file import read_preset

NAMES = sorted(path.stem for path in (CONF_DIR / "experiment").glob("*.yaml"))
INSTANT = """
_target_: reports.stand_ins.InstantNetwork
activation: tanh
batch_size: 32
learning_rate: 0.001
optimizer: adam
"""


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
        assert name in config[group], f"Hydra would refuse {key}"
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
    assert composed(f"experiment={name}").experiment.citation
    for config in jobs(name):
        check_config(config)
    protocols = [job["eval"] for job in read_preset(name, []).jobs]
    paper = name.partition("_")[0] + "_paper"
    assert protocols.count("auto") == protocols.count(paper) == len(protocols) / 2


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("treehive_table7", ["treehive_table4", "treehive_table5", "treehive_table6"]),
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


@pytest.mark.parametrize("name", NAMES)
def test_it_runs_and_reports_through_the_command(name, one_store, capsys):
    bench = Bench(one_store, capsys)
    narrowing = ["dataset=demo", "dataset.rows=400", "model=instant"]
    narrowing += {
        "hcnn_table2": ["model.batch_size=8"],
        "hcnn_vs_flat": ["dataset.level=binary"],
        "treehive_table7": ["balancing=informative"],
        "treehive_figure8": ["balancing=smote"],
        "treehive_figure9": ["balancing=undersample"],
    }.get(name, [])
    done = bench.ok("run", f"--config-dir={one_store.parent}", f"experiment={name}", *narrowing)
    assert "demo auto" in done.out and f"demo {name.partition('_')[0]}_paper" in done.out
    text = bench.ok("report", name).out
    for entry in read_preset(name, []).published:
        assert all(f"| {value:,.10g} " in text for value in entry.model_extra.values())


def test_the_published_figures_show_before_anything_has_run(tmp_path, capsys):
    shown = Bench(tmp_path / "none", capsys).ok("report", "treehive_table6").out
    assert "99.96" in shown and "None of its jobs is in the store" in shown
    assert not (tmp_path / "none").exists()
