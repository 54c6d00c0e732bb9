"""The files by which MLflow loads a saved model, and builds an environment to serve it in."""

import json
import platform
from importlib.metadata import distributions
from pathlib import Path

import pyarrow as pa
import yaml

from idsbench._runtime.memo import library_versions

TYPES = {"string": "string", "double": "double", "bool": "boolean"}
"""MLflow's names for Arrow's types."""


def describe_to_mlflow(folder: Path, inputs: list[str], answers: pa.Schema) -> None:
    outputs = [{"name": column.name, "type": TYPES[str(column.type)]} for column in answers]
    versions = library_versions() | library_versions(("mlflow", "skops"))
    needs = [f"idsbench @ {_our_source()}", *map("==".join, versions.items())]
    python = platform.python_version()
    flavour = {
        "loader_module": "idsbench.predict",
        "data": "model.json",
        # MLflow passes on only those keys of a caller's `model_config` that stand here.
        "config": {"force": False},
        "env": {"virtualenv": "python_env.yaml", "conda": "conda.yaml"},
        "python_version": python,
    }
    documents = {
        "MLmodel": {
            "flavors": {"python_function": flavour},
            # Given inputs, MLflow drops every column that is spelt otherwise before we see it.
            "signature": {"inputs": None, "outputs": json.dumps(outputs)},
            "metadata": {"inputs": inputs},
        },
        "python_env.yaml": {
            "python": python,
            "build_dependencies": ["pip"],
            "dependencies": ["-r requirements.txt"],
        },
        "conda.yaml": {
            "channels": ["conda-forge"],
            "dependencies": [f"python={python}", "pip", {"pip": needs}],
        },
    }
    for name, document in documents.items():
        (folder / name).write_text(yaml.safe_dump(document), "utf-8")
    (folder / "requirements.txt").write_text("\n".join([*needs, ""]), "utf-8")


def _our_source() -> str:
    """Where idsbench was installed from. Its bare name would fetch whoever takes it on an index."""
    for installed in distributions(name="idsbench"):
        match json.loads(installed.read_text("direct_url.json") or "{}"):
            case {"url": url, "vcs_info": {"vcs": vcs, "commit_id": commit}}:
                return f"{vcs}+{url}@{commit}"
            case {"url": url}:
                return url
    return "${IDSBENCH_SOURCE}"
