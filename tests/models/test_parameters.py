import inspect
import re

import pytest
from sklearn.base import clone
from tables import blobs

from idsbench import balancing, models
from idsbench._runtime.errors import UserError
from idsbench.config.schema import check_estimator

PUBLIC = [getattr(package, name) for package in (models, balancing) for name in package.__all__]


def documented(cls):
    """The parameters in its docstring, and in those of the base classes that this names."""
    text = inspect.cleandoc(cls.__doc__)
    section = text.partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    own = set(re.findall(r"\w+", " ".join(re.findall(r"^\w.*", section, re.MULTILINE))))
    assert own <= inspect.signature(cls).parameters.keys()
    return own.union(*(documented(b) for b in cls.__mro__[1:] if f"`{b.__name__}`" in text))


@pytest.mark.parametrize("cls", PUBLIC)
def test_a_public_class_documents_its_parameters_and_its_source(cls):
    assert inspect.signature(cls).parameters.keys() <= documented(cls)
    assert re.search(r"\nReferences\n-{10}\n\w", inspect.cleandoc(cls.__doc__))


@pytest.mark.parametrize("cls", PUBLIC)
def test_defaults_are_valid_and_every_setting_is_checked(cls):
    names = inspect.signature(cls).parameters.keys()
    built = cls(models.KNNClassifier()) if "estimator" in names else cls()
    check_estimator(built)
    for name in names - {"estimator", "random_state", "benign", "categorical_features"}:
        with pytest.raises(UserError, match=f"^model.{name}='nonsense' is not valid"):
            check_estimator(clone(built).set_params(**{name: "nonsense"}), "model.")


def test_a_subclass_with_a_plain_constructor_keeps_its_parameters_and_the_checks():
    class Mine(models.KNNClassifier):
        def __init__(self, n_neighbors=1, note="mine"):
            super().__init__(n_neighbors=n_neighbors)
            self.note = note

    X, y = blobs([30, 20], spread=3)
    assert clone(Mine(note=3)).get_params() == {"n_neighbors": 1, "note": 3}
    assert Mine().fit(X, y).score(X, y) == 1
    with pytest.raises(UserError, match="n_neighbors=0"):
        Mine(0).fit(X, y)
