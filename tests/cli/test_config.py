import inspect
import subprocess
import sys

import pytest
from driver import COMMAND
from hydra import compose, initialize_config_dir
from hydra.utils import get_class
from omegaconf import OmegaConf

from idsbench import CONF_DIR
from idsbench.cli import main
from idsbench.cli.run_command import ray_overrides
from idsbench.config.job import GROUPS, check_config
from idsbench.config.presets import grids_of

CHOICES = [
    (group, path.relative_to(CONF_DIR / group).with_suffix("").as_posix())
    for group in GROUPS
    for path in sorted((CONF_DIR / group).rglob("*.yaml"))
]


@pytest.mark.parametrize(("group", "name"), CHOICES)
def test_every_choice_composes_and_agrees_with_the_python_defaults(group, name):
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        config = OmegaConf.to_container(compose("config", [f"{group}={name}"]))
    check_config(config)
    own = OmegaConf.to_container(OmegaConf.load(CONF_DIR / group / f"{name}.yaml"))
    target = own.pop("_target_", None) or ""
    # Variants of one class, which cannot all be its defaults.
    if target.startswith("idsbench.") and "/" not in name and name != "id3":
        parameters = inspect.signature(get_class(target)).parameters
        defaults = OmegaConf.create({key: parameters[key].default for key in own})
        assert own == OmegaConf.to_container(defaults)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("model=tree", ["no model 'tree'", "treehive"]),
        ("modle=cart", ["no setting modle", "model"]),
        ("model.n_trees=5", ["model.n_trees", "n_estimators"]),
        ("+model.n_trees=5", ["model.n_trees", "n_estimators"]),
        ("model=logistic +model.c=5", ["model.c", "max_iter"]),
        ("model=logistic +model.solver=none", ["solver", "lbfgs"]),
        ("model.n_estimators=0", ["greater than or equal to 1"]),
        ("model.n_estimators=many", ["integer"]),
        ("model=cart model.max_depth=None", ["None is written null"]),
        ("model=logistic +model.class_weight=None", ["None is written null"]),
        ("dataset.path=flows.csv", ["dataset=custom"]),
        ("+dataset.path=flows.csv", ["reads no files", "dataset=custom"]),
        ("dataset=unsw_nb15 +dataset.ignore=[dur]", ["dataset.ignore", "spec file"]),
        ("dataset=unsw_nb15 +dataset.rows=99", ["dataset.max_rows"]),
        ("dataset=custom dataset.spec=a.yaml dataset.benign=0", ["dataset.benign", "spec file"]),
        ("+eval.folds=10", ["eval=cv"]),
        ("+eval.test_path=test.csv", ["eval=cross", "dataset.test_path"]),
        ("dataset.level=fine", ["binary", "category", "attack"]),
        ("eval.test_share=1.5", ["less than 1"]),
        ("eval.explain=[shapp]", ["'shap' or 'lime'"]),
        ("eval.explain=shap", ["a list, as in [shap]"]),
        ("model=logistic model.tol=1", ["+model.tol="]),
        ("spec=demo", ["dataset.spec="]),
        ("dataset=custom dataset.ignore=[é(s),b]", ["""'dataset.ignore=["é(s)","b"]'"""]),
        ("dataset=custom dataset.hierarchy={A:[é,b],C:[d]}", ["""={A:["é","b"],C:["d"]}'"""]),
        ("eval=cross", ["eval.test_dataset"]),
        ("seed=-1", ["seed=-1"]),
        ("seed=0,1", ["add -m"]),
        ("data_dir=données", ["""'data_dir="données"'"""]),
        ("experiment=nope", ["treehive_table6"]),
        ("model=lda balancing=class_weight", ["sample weights"]),
    ],
)
def test_a_wrong_setting_is_named_before_any_data_is_read(bench, arguments, words):
    bench("run", *arguments.split()).fails_with(*words)
    assert not (bench.output_dir / "cache").exists()


@pytest.mark.parametrize(
    ("group", "content", "words"),
    [
        ("model", b"a: 1\n\tb: 2", ["mine.yaml", "line 2"]),
        ("model", b"a: 1\na: 2", ["mine.yaml", "duplicate key a"]),
        ("model", b"# caf\xe9 noir", ["UTF-8", "# caf"]),
        ("experiment", b"grids:\n- {model: cart, model: id3}", ["model is set twice", "line 2"]),
        ("experiment", b"grids: {model: cart}", ["mine.yaml", "a list of mappings"]),
        ("experiment", b"- cart", ["mine.yaml", "key: value"]),
    ],
)
def test_a_slip_in_a_config_file_is_named(bench, tmp_path, group, content, words):
    (tmp_path / group).mkdir()
    (tmp_path / group / "mine.yaml").write_bytes(content)
    bench("run", f"--config-dir={tmp_path}", f"{group}=mine").fails_with(*words)


def test_a_grid_reads_commas_as_hydra_does():
    grid = {"model": "cart, id3", "eval.explain": "[shap,lime]", "dataset.path": "'a,b'"}
    assert grids_of({"grids": [grid]}) == [
        {"model": ["cart", "id3"], "eval.explain": ["[shap,lime]"], "dataset.path": ["'a,b'"]}
    ]


@pytest.mark.parametrize("line", ["--help", "list", "run --help", "run seed=x", "run model=x"])
def test_quick_answers_import_nothing_heavy(line, tmp_path):
    script = (
        "import atexit, sys, idsbench.cli\n"
        "atexit.register(lambda: print('IMPORTED', *sys.modules))\n"
        f"idsbench.cli.main({line.split()})"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    imported = set(done.stdout.partition("IMPORTED")[2].split())
    assert "idsbench.cli" in imported
    assert not imported & {"sklearn", "mlflow", "pandas", "pyarrow", "numba", "matplotlib"}


@pytest.mark.parametrize("flags", ["--cfg job model=cart", "--info defaults", "--info"])
def test_hydras_own_flags_work(flags):
    done = subprocess.run(
        [*COMMAND, "run", *flags.split()], capture_output=True, text=True, check=True
    )
    assert "balancing" in done.stdout


def test_missing_empty_and_foreign_files_each_give_one_message(bench, tmp_path):
    def run(path):
        return bench("run", "dataset=unsw_nb15", f"dataset.path='{tmp_path / path}'")

    (tmp_path / "empty.csv").touch()
    (tmp_path / "other.csv").write_text("a,b\n1,2\n")
    for name in ("nowhere", "empty.csv", "other.csv"):
        run(name).fails_with(name)
    assert len(bench.runs("FAILED")) == 3


def test_list_shows_one_group_with_your_own_choices(tmp_path, capsys):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "mine.yaml").write_text("# My own.\n")
    assert main(["list", "model", f"--config-dir={tmp_path}"]) == 0
    shown = capsys.readouterr().out
    assert "My own." in shown and "treehive" in shown and "nsl_kdd" not in shown


def test_list_describes_every_choice(capsys):
    assert main(["list"]) == 0
    choices = [line.split() for line in capsys.readouterr().out.splitlines() if line[:2] == "  "]
    assert len(choices) > 60
    assert [words[0] for words in choices if len(words) == 1] == []


@pytest.mark.parametrize(("given", "used"), [("null", "auto"), ("local", "local")])
def test_ray_starts_a_head_only_when_told_to(given, used):
    pytest.importorskip("ray")
    launcher = ["hydra/launcher=ray", f"hydra.launcher.ray.init.address={given}"]
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        config = compose("config", launcher, return_hydra_config=True)
        config = compose("config", [*launcher, *ray_overrides(config)], return_hydra_config=True)
    assert config.hydra.launcher.ray.init.address == used
