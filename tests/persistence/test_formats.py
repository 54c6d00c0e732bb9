import inspect
import json
import pkgutil
import subprocess
import sys
import zipfile
from importlib import import_module

import numpy as np
import pytest
from imblearn.pipeline import make_pipeline
from sklearn.base import BaseEstimator
from sklearn.ensemble import VotingClassifier
from sklearn.naive_bayes import GaussianNB

import idsbench.models
from idsbench._runtime.errors import UserError
from idsbench.balancing import SMOTESampler
from idsbench.features.encoding import Feature
from idsbench.features.scaling import FlowScaler
from idsbench.models import DecisionTreeClassifier, KNNClassifier, RandomForestClassifier
from idsbench.models.base import Classifier, Diagnostics
from idsbench.persistence import kinds
from idsbench.persistence.packing import pack, unpack
from idsbench.persistence.saved_model import SavedModel

X = np.random.default_rng(0).normal(size=(120, 3)).astype(np.float32)
Y = (X[:, 0] > 0.5).astype(int)
MINE = [__name__.partition(".")[0]]


class Mine(Classifier):
    """A user's class, with parts of ours."""

    def _train(self, data):
        self.scaler_ = FlowScaler.learn(data.X, data.categorical)
        self.tree_ = DecisionTreeClassifier().fit(self.scaler_.transform(data.X), data.y)

    def _probabilities(self, X):
        return self.tree_.predict_proba(self.scaler_.transform(X))


class MyForest(RandomForestClassifier):
    pass


class Moved(KNNClassifier):
    """Our class after it has moved and gained a parameter."""

    def __init__(self, *, n_neighbors=5, gained=7):
        super().__init__(n_neighbors=n_neighbors)
        self.gained = gained


def saved(estimator, folder):
    features = tuple(Feature(name) for name in "abc")
    model = SavedModel(estimator.fit(X, Y), features, ("ok", "dos"), "binary", {}, synthetic=True)
    model.save(folder / "model")
    return folder / "model"


def external(estimator):
    return pkgutil.resolve_name(kinds.CLASSES["external"])(estimator)


def test_every_model_has_a_kind_and_every_kind_its_class():
    classes = {
        cls
        for module in pkgutil.walk_packages(idsbench.models.__path__, "idsbench.models.")
        if not module.name.endswith("litert")  # no model, and it imports TensorFlow
        for _, cls in inspect.getmembers(import_module(module.name), inspect.isclass)
        if cls.__module__ == module.name and issubclass(cls, BaseEstimator)
    }
    bases = {base for cls in classes for base in cls.__bases__}
    public = {getattr(idsbench.models, name) for name in idsbench.models.__all__}
    models = {f"{cls.__module__}.{cls.__name__}" for cls in (classes - bases) | (classes & public)}
    assert len(models) > 20 and models - set(kinds.KINDS) == set()
    for path in kinds.CLASSES.values():
        cls = pkgutil.resolve_name(path)
        assert f"{cls.__module__}.{cls.__name__}" == path


@pytest.mark.parametrize(
    "make",
    [
        lambda: RandomForestClassifier(n_estimators=3),
        lambda: idsbench.models.NaiveBayesBaggingClassifier(),
        lambda: external(
            VotingClassifier([("a", KNNClassifier()), ("b", GaussianNB())], voting="soft")
        ),
        lambda: external(make_pipeline(SMOTESampler(), DecisionTreeClassifier())),
        Mine,
        lambda: MyForest(n_estimators=3),
    ],
)
def test_a_model_comes_back_and_names_no_module_of_ours(make, tmp_path):
    folder = saved(estimator := make(), tmp_path)
    loaded = SavedModel.load(folder, [*MINE, "imblearn"]).estimator
    assert type(loaded) is type(estimator)
    assert np.array_equal(loaded.predict_proba(X), estimator.predict_proba(X))
    names = (folder / "model.json").read_bytes()
    for path in folder.glob("*.skops"):
        names += zipfile.ZipFile(path).read("schema.json")
    assert b"idsbench." not in names


@pytest.mark.parametrize("nested", [False, True])
def test_a_class_may_move_and_gain_a_parameter(nested, tmp_path, monkeypatch):
    knn = KNNClassifier(n_neighbors=2)
    folder = saved(external(make_pipeline(knn)) if nested else knn, tmp_path)
    monkeypatch.setitem(kinds.CLASSES, "knn", f"{__name__}:Moved")
    loaded = SavedModel.load(folder, ["imblearn"]).estimator
    loaded = loaded.estimator_[-1] if nested else loaded
    assert type(loaded) is Moved and loaded.get_params() == {"n_neighbors": 2, "gained": 7}


def test_values_keep_their_types():
    values = [
        *(None, True, 2**70, float("inf"), "é", (1, [2.0]), {"kind": "knn", "list": []}, {1: 2}),
        *(np.float32(0.1), np.float64(2), np.array(3), np.array(["a"]), np.array(["a"], object)),
    ]
    tree, files = pack(values)
    assert repr(unpack(json.loads(json.dumps(tree)), files, ())) == repr(values)


def test_a_users_class_needs_trust_even_inside_ours(tmp_path):
    folder = saved(external(make_pipeline(Mine())), tmp_path)
    with pytest.raises(UserError, match=f"--trust {MINE[0]}"):
        SavedModel.load(folder, ["imblearn"])


def test_a_class_of_ours_without_a_kind_is_not_saved_by_its_module(tmp_path):
    estimator = DecisionTreeClassifier()
    estimator.notes = Diagnostics()
    with pytest.raises(UserError, match="Diagnostics"):
        saved(estimator, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["arrays.npz", "estimator.skops"])
def test_the_checksum_covers_each_file(name, tmp_path):
    path = saved(external(GaussianNB()), tmp_path) / name
    for damage in (lambda: path.write_bytes(path.read_bytes() + b" "), path.unlink):
        damage()
        with pytest.raises(UserError, match="damaged"):
            SavedModel.load(path.parent)


def test_a_model_of_a_later_release_asks_for_an_upgrade(tmp_path, monkeypatch):
    folder = saved(KNNClassifier(), tmp_path)
    monkeypatch.delitem(kinds.CLASSES, "knn")
    with pytest.raises(UserError, match=r"knn.*Upgrade"):
        SavedModel.load(folder)
    monkeypatch.setattr("idsbench.persistence.saved_model.MODEL_FORMAT", 1)
    with pytest.raises(UserError, match=r"has format.*Upgrade"):
        SavedModel.load(folder)


def test_our_own_models_never_import_skops(tmp_path):
    script = (
        "import sys, pathlib; from idsbench.persistence.saved_model import SavedModel;"
        "here = pathlib.Path(); SavedModel.load(here / 'model').save(here / 'again');"
        "sys.exit('skops' in sys.modules)"
    )
    saved(DecisionTreeClassifier(), tmp_path)
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
