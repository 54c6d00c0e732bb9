"""Runs made by hand, for the cases that real jobs would take long to set up."""

from itertools import count
from types import SimpleNamespace

from sklearn.dummy import DummyClassifier

_ids = count()


def run(f1=0.5, *, seed=0, model="cart", params=None, metrics=None, **tags):
    defaults = {
        "task_key": "task",
        "method_key": model,
        "overrides": "[]",
        "synthetic": "false",
        "complete_edition": "true",
        "leak_free": "true",
        "level": "attack",
        "split": "a split",
        "test_fingerprint": f"rows of seed {seed}",
        "code_version": "code",
        "rules_version": "2",
    }
    choices = {"dataset": "demo", "balancing": "none", "model": model, "eval": "auto"}
    return SimpleNamespace(
        info=SimpleNamespace(run_id=f"{next(_ids):08d}" * 4),
        data=SimpleNamespace(
            params=choices | {"seed": str(seed)} | (params or {}),
            metrics={"f1_macro": f1, "fit_seconds": 1.0} | (metrics or {}),
            tags=defaults | tags,
        ),
    )


class InstantNetwork(DummyClassifier):
    """Takes the keys that HCNN's grid sweeps, and needs no TensorFlow."""

    def __init__(self, activation="", batch_size=0, learning_rate=0.0, optimizer=""):
        super().__init__()
        self.activation, self.batch_size = activation, batch_size
        self.learning_rate, self.optimizer = learning_rate, optimizer
