"""Runs made by hand, for the cases that real jobs would take long to set up."""

import json
from itertools import count
from types import SimpleNamespace

from sklearn.dummy import DummyClassifier

from idsbench.config.roles import Role, role_of
from idsbench.tracking.identity import RULES_VERSION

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
        "rules_version": RULES_VERSION,
        "data_fingerprint": "data",
    }
    choices = {"dataset": "demo", "balancing": "none", "model": model, "eval": "auto"}
    return SimpleNamespace(
        info=SimpleNamespace(
            run_id=f"{next(_ids):08d}" * 4,
            start_time=0,
            experiment_id="1",
            artifact_uri="file:///no/artifacts",
        ),
        data=SimpleNamespace(
            params=choices | {"seed": str(seed)} | (params or {}),
            metrics={"f1_macro": f1, "fit_seconds": 1.0} | (metrics or {}),
            tags=defaults | tags,
        ),
    )


def job(f1, dataset="demo", model="cart", protocol="auto", settings=None, **more):
    """A run whose keys and tags follow from its settings, as a real one's do."""
    settings = settings or {}
    task = {key: value for key, value in settings.items() if role_of(key) is Role.TASK}
    tags = {
        "task_key": f"{dataset} {protocol} {task} {more.get('level')}",
        "method_key": f"{model} {settings}",
        "data_fingerprint": dataset,
        "overrides": json.dumps([f"{key}={value}" for key, value in settings.items()]),
    }
    params = {"dataset": dataset, "eval": protocol, "eval.split": protocol}
    params |= {key: str(value) for key, value in settings.items()}
    return run(f1, model=model, params=params, **tags | more)


def column(table, name, part="text"):
    return [getattr(row[table.header.index(name)], part) for row in table.rows]


class InstantNetwork(DummyClassifier):
    """Takes the keys that HCNN's grid sweeps, and needs no TensorFlow."""

    def __init__(self, activation="", batch_size=0, learning_rate=0.0, optimizer=""):
        super().__init__()
        self.activation, self.batch_size = activation, batch_size
        self.learning_rate, self.optimizer = learning_rate, optimizer
