import shutil
import sys
from pathlib import Path

import pytest
from driver import Bench


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the real datasets in ../shared")
    return folder


@pytest.fixture(autouse=True)
def no_named_store(monkeypatch):
    """A developer's own tracking server must never receive test runs."""
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    """Made once and copied: MLflow takes seconds to create its tables."""
    from idsbench.tracking.store import open_store

    folder = tmp_path_factory.mktemp("empty_store")
    open_store(folder, create=True)
    return folder


@pytest.fixture
def bench(empty_store, tmp_path, capsys):
    return Bench(Path(shutil.copytree(empty_store, tmp_path / "outputs")), capsys)


@pytest.fixture(autouse=True)
def open_capture(monkeypatch):
    """TensorFlow's absl holds pytest's stderr, and closes it when submitit sets up logging."""
    if absl := sys.modules.get("absl.logging"):
        monkeypatch.setattr(absl.get_absl_handler().python_handler, "stream", sys.__stderr__)
