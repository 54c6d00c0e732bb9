import pytest
import yaml

from idsbench import CONF_DIR
from idsbench.datasets.loading import load_dataset


@pytest.fixture
def load(tmp_path):
    """Load a dataset with its default settings and some changes. It never downloads unasked."""

    def load(name, path=None, *, data_dir=None, threads=2, without_parts=(), **changes):
        settings = yaml.safe_load((CONF_DIR / "dataset" / f"{name}.yaml").read_text())
        return load_dataset(
            settings | {"path": path and str(path), "download": False} | changes,
            data_dir=data_dir or tmp_path / "data",
            cache_dir=tmp_path / "cache",
            threads=threads,
            without_parts=without_parts,
        )

    return load


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


@pytest.fixture
def small_chunks(monkeypatch):
    """Make a small file span many chunks and row groups."""
    monkeypatch.setattr("idsbench.datasets.reading.table_reader.CHUNK_BYTES", 6000)
    monkeypatch.setattr("idsbench.datasets.reading.ingest.GROUP_BYTES", 6000)
