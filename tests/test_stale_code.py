"""Nothing that older code made is taken for the present code's work."""

import importlib
import os
import shutil
import subprocess
import sys

import pytest
from driver import SMALL

from idsbench import PACKAGE_DIR
from idsbench._runtime import memo
from idsbench._runtime.memo.plug_ins import identify


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def python(folder, program):
    # Python's own cache would miss an edit that keeps a file's size and second.
    line = [sys.executable, "-B", "-c", program]
    options = {"cwd": folder, "env": os.environ | {"PYTHONHASHSEED": "random"}, "text": True}
    return subprocess.check_output(line, **options).split()


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(
        PACKAGE_DIR, tmp_path / "idsbench", ignore=shutil.ignore_patterns("__pycache__")
    )


def test_a_kernel_is_compiled_again_only_when_what_it_uses_changed(package):
    head = "from idsbench._runtime.kernels import kernel\n"
    (package / "far.py").write_text("FACTOR = 2\nUNUSED = 0\n")
    (package / "callee.py").write_text(
        f"{head}from idsbench import far\n@kernel\ndef callee(x): return x * far.FACTOR + 1\n"
    )
    (package / "caller.py").write_text(
        f"{head}from idsbench.callee import callee\n@kernel\ndef caller(x): return callee(x)\n"
    )
    program = "from idsbench.caller import caller; print(caller(10), len(caller.stats.cache_hits))"
    assert python(package.parent, program) == ["21", "0"]
    edit(package / "far.py", "UNUSED = 0", "UNUSED = 1")
    assert python(package.parent, program) == ["21", "1"]
    edit(package / "callee.py", "+ 1", "+ 5")
    assert python(package.parent, program) == ["25", "0"]
    edit(package / "far.py", "FACTOR = 2", "FACTOR = 3")
    assert python(package.parent, program) == ["35", "0"]


def test_the_version_follows_what_computes_and_not_what_shows(package, monkeypatch):
    monkeypatch.setattr(memo, "PACKAGE_DIR", package)
    version = memo.code_version.__wrapped__

    def changes(name):
        before = version()
        (package / name).write_text((package / name).read_text() + "#")
        return version() != before

    for name in memo.PRESENTATION:  # a name that has moved fails here
        assert not changes(f"{name}/__init__.py" if (package / name).is_dir() else f"{name}.py")
    assert not changes("reports/formats/html.py")
    assert all(
        map(changes, ["engines/trees/growing.py", "splits/audit.py", "evaluation/metrics.py"])
    )
    before = version()
    monkeypatch.setattr(memo, "library_versions", lambda: {"numpy": "99"})
    assert version() != before


PLUG_IN = {
    "mine.py": "import near\nfrom parents import Base\n"
    "class Model(Base):\n"
    "    def fit(self):\n"
    "        from kit.inner import deep\n"
    "        import importlib, vendored\n"
    "        importlib.import_module('named')\n",
    "near.py": "import mine\n",
    "named.py": "",
    "parents.py": "class Base: ...\n",
    "kit/__init__.py": "",
    "kit/inner/deep.py": "from ..shared import *\n",
    "kit/shared.py": "",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder, whose modules are forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    forget(tmp_path)


def forget(folder):
    """As a new process would."""
    for name, module in list(sys.modules.items()):
        if str(folder) in str(vars(module).get("__spec__")):
            del sys.modules[name]
    memo.modules._installed.cache_clear()
    memo.modules._first_read.clear()
    importlib.invalidate_caches()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    forget(folder)


def test_a_plug_in_is_known_by_all_that_it_imports(folder):
    def identity(files):
        write(folder, files)
        return identify(importlib.import_module("mine").Model)

    installed = "vendored-1.dist-info"
    metadata = "Name: vendored\nVersion: 1\n"
    first = identity(
        PLUG_IN
        | {"vendored.py": "", f"{installed}/METADATA": metadata}
        | {f"{installed}/RECORD": "vendored.py,sha256=a,0\n"}
    )
    sys.modules["mine"].Model().fit()
    assert identify(sys.modules["mine"].Model) == first
    assert identity({"unrelated.py": "", "kit/unrelated.py": ""}) == first
    edits = [{name: text + "#"} for name, text in PLUG_IN.items()]
    edits += [{f"{installed}/METADATA": metadata.replace("1", "2")}]
    edits += [{f"{installed}/RECORD": "vendored.py,sha256=b,0\n"}]
    assert len({first, *map(identity, edits)}) == len(edits) + 1


def test_an_edit_counts_once_it_is_loaded(folder):
    write(folder, {"mine.py": "class Model: ..."})
    module = importlib.import_module("mine")
    first = identify(module.Model)
    edit(folder / "mine.py", "...", "size = 1")
    assert identify(module.Model) == first
    assert identify(importlib.reload(module).Model) != first


NOTEBOOK = """
import dataclasses, functools, numpy as np
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
UNUSED, SCALE, TABLE = 0, 2, np.ones(3)
@dataclasses.dataclass
class Options:
    names: frozenset = frozenset("abc")
@functools.cache
def helper(x, shift=1): return x * SCALE + shift + TABLE[0] + (x in {"p", "q", "r"})
class Base(RidgeClassifier):
    @property
    def size(self): return 7
class Model(Base):
    def fit(self, X, y):
        self.extra_ = helper(1), Options()
        return super().fit(X, y)
model = make_pipeline(FunctionTransformer(lambda X: X + 4), Model(alpha=0.5))
"""


def notebook_model(text):
    exec(text, cells := {"__name__": "__main__"})
    return cells["model"]


def test_an_object_from_a_notebook_is_known_by_its_code_and_parameters(tmp_path):
    model = notebook_model(NOTEBOOK)
    first = identify(model)
    assert identify(model.fit(sys.modules["numpy"].eye(2), [0, 1])) == first
    assert identify(notebook_model("\n" + NOTEBOOK.replace("= 0, 2", "= 1, 2"))) == first
    edits = ["0, 2>0, 3", "ones>zeros", "shift=1>shift=2", "n 7>n 8", "+ 4>- 4", "0.5>1", "abc>ab"]
    changed = {identify(notebook_model(NOTEBOOK.replace(*edit.split(">")))) for edit in edits}
    assert len(changed - {first}) == len(edits)
    program = (
        f"{NOTEBOOK}from idsbench._runtime.memo.plug_ins import identify\nprint(identify(model))"
    )
    assert python(tmp_path, program) == [first]


def test_a_sweep_runs_again_after_a_nested_targets_helper_changed(bench, folder):
    config = (
        "_target_: sklearn.ensemble.VotingClassifier\nestimators: [[a, {_target_: mine.Model}]]"
    )
    mine = "import helper\nfrom sklearn.naive_bayes import GaussianNB as Model"
    write(folder, {"conf/model/mine.yaml": config, "mine.py": mine, "helper.py": ""})
    sweep = "-m", "--config-dir", "conf", "dataset.rows=1500", "model=mine", "balancing=none"
    assert "1 finished" in bench.ok("run", *sweep).out
    assert "1 skipped" in bench.ok("run", *sweep).out
    write(folder, {"helper.py": "#"})
    assert "1 finished" in bench.ok("run", *sweep).out
    assert len({run.data.tags["method_key"] for run in bench.runs()}) == 2


def test_a_plan_is_made_again_after_an_edit_or_when_forced(bench, folder):
    mine = (
        "from idsbench.balancing import UnderSampler\n"
        "class Mine(UnderSampler):\n"
        "    def plan(self, *args, **options):\n"
        "        print('planning')\n"
        "        return super().plan(*args, **options)\n"
    )
    write(folder, {"conf/balancing/mine.yaml": "_target_: mine.Mine", "mine.py": mine})

    def plans(*more):
        done = bench.ok("run", "--config-dir", "conf", *SMALL, "balancing=mine", *more)
        return "planning" in done.out + done.err

    assert [plans(), plans(), plans("rerun=true")] == [True, False, True]
    write(folder, {"mine.py": mine + "#"})
    assert plans()


def test_runs_under_other_rules_are_ranked_apart(bench, monkeypatch):
    bench.ok("run", *SMALL, "seed=0")
    monkeypatch.setattr("idsbench.tracking.identity.RULES_VERSION", "earlier")
    bench.ok("run", *SMALL, "seed=1")
    assert bench.ok("report").out.count("Against the best") == 2
