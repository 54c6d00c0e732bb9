import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from datasets.generated import assert_same, classes, flows, save, values

from idsbench._runtime.errors import UserError

LOAD = """
import os, sys
from pathlib import Path
from idsbench.datasets.reading import ingest
from idsbench.datasets.reading import table_reader as tables
from idsbench.datasets.loading import load_dataset

tables.CHUNK_BYTES = ingest.GROUP_BYTES = 6000
if sys.argv[3] == "die":
    ingest.Summary = lambda **_: os._exit(9)  # After the rows are written, with no clean-up.
settings, cache = {"name": "nsl_kdd", "path": sys.argv[1]}, Path(sys.argv[2])
print(load_dataset(settings, data_dir=cache, cache_dir=cache, threads=1).fingerprint)
"""


@pytest.fixture
def file(folder):
    return save(flows("nsl_kdd", "txt", ["normal", "pod"] * 200), folder / "a.csv")


def test_a_second_load_reads_only_the_cache(load, file, monkeypatch):
    first = load("nsl_kdd", file)
    monkeypatch.delattr("idsbench.datasets.reading.sources.Source.open")
    assert_same(load("nsl_kdd", file), first)


def test_a_change_is_seen_even_with_the_same_size_and_time(load, file):
    before, status = load("nsl_kdd", file), file.stat()
    file.write_bytes(file.read_bytes().replace(b"pod", b"phf"))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "phf" in classes(load("nsl_kdd", file))
    with pytest.raises(UserError, match="changed while it was in use"):
        values(before)


def test_a_damaged_or_deleted_cache_is_rebuilt(load, file, tmp_path, small_chunks):
    dataset = load("nsl_kdd", file)
    expected, labels = values(dataset), classes(dataset)
    (cached,) = tmp_path.glob("cache/**/*.parquet")
    whole = cached.read_bytes()
    for position in np.random.default_rng(0).integers(len(whole), size=12):
        cached.write_bytes(whole[:position] + bytes([whole[position] ^ 4]) + whole[position + 1 :])
        again = load("nsl_kdd", file)
        np.testing.assert_array_equal(values(again), expected)
        assert classes(again) == labels
    cached.unlink()
    np.testing.assert_array_equal(values(dataset), expected)


def test_killed_and_simultaneous_ingests(load, file, tmp_path):
    command = [sys.executable, "-c", LOAD, str(file), str(tmp_path / "cache")]
    assert subprocess.run([*command, "die"]).returncode == 9
    assert [*tmp_path.glob("cache/*/*.partial")] and not [*tmp_path.glob("cache/*/*.parquet")]
    jobs = [subprocess.Popen([*command, "live"], stdout=subprocess.PIPE, text=True) for _ in "ab"]
    printed = {job.communicate()[0].strip() for job in jobs}
    assert not [*tmp_path.glob("cache/*/*.partial")]
    assert printed == {load("nsl_kdd", shutil.copy(file, file.with_name("b.csv"))).fingerprint}


def test_a_cache_that_cannot_be_written(load, file, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    with pytest.raises(UserError, match="cannot be written"):
        load("nsl_kdd", file)


def test_a_full_disk_is_not_blamed_on_the_source(load, file, monkeypatch, small_chunks):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("pyarrow.parquet.ParquetWriter.write_table", full)
    with pytest.raises(UserError, match="cannot be written: No space"):
        load("nsl_kdd", file)


def test_looking_for_files_imports_nothing_heavy():
    code = "import sys, idsbench.datasets.editions.paths; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pyarrow", "pooch", "kagglehub"} & set(modules)
