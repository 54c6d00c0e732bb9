import hashlib
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import yaml
from datasets.generated import flows, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.editions.download import obtain
from idsbench.datasets.spec_file import load_spec


@pytest.fixture(autouse=True)
def kaggle_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KAGGLEHUB_CACHE", str(tmp_path / "kagglehub"))


@pytest.fixture
def mirror(folder, tmp_path, monkeypatch):
    """A server on loopback, and the settings of an NSL-KDD that is mirrored there."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = [
        save(flows("nsl_kdd", "txt", ["normal"] * rows), folder / name, header=False)
        for name, rows in (("KDDTrain+.txt", 5), ("KDDTest+.txt", 3))
    ]
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        mirror = {
            "url": f"http://127.0.0.1:{server.server_port}/",
            "sha256": {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files},
        }
        (tmp_path / "spec.yaml").write_text(yaml.dump({"extends": "nsl_kdd", "mirror": mirror}))
        yield server, {"spec": str(tmp_path / "spec.yaml"), "download": True}
        server.shutdown()


def test_the_first_use_downloads_and_the_second_does_not(load, mirror, folder, tmp_path):
    assert len(load("nsl_kdd", **mirror[1])) == 8
    assert (tmp_path / "data/nsl_kdd/KDDTest+.txt").exists()
    (folder / "KDDTest+.txt").unlink()
    assert len(load("nsl_kdd", **mirror[1])) == 8


def test_a_wrong_checksum_leaves_no_partial_dataset(load, mirror, folder, tmp_path):
    (folder / "KDDTrain+.txt").write_text("something else")
    with pytest.raises(UserError, match="SHA256"):
        load("nsl_kdd", **mirror[1])
    assert not (tmp_path / "data/nsl_kdd").exists()


def test_a_data_folder_that_cannot_be_written(load, mirror, tmp_path):
    (tmp_path / "data").write_text("in the way")
    assert len(load("nsl_kdd", **mirror[1])) == 8


def test_without_a_connection_the_message_names_the_files(load, mirror):
    server, settings = mirror
    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match=r"no connection.*KDDTrain\+.txt.*data.nsl_kdd"):
        load("nsl_kdd", **settings)


def test_a_mistyped_path_is_not_replaced_by_a_download(load, mirror, tmp_path):
    with pytest.raises(UserError, match="no files at"):
        load("nsl_kdd", tmp_path / "typo", **mirror[1])


def test_kaggle_is_asked_only_on_request(load, folder, monkeypatch):
    save(flows("cic_ddos2019", "parquet", ["Syn"]), folder / "a.csv")
    editions = {"dhoogla/cicddos2019": str(folder)}
    monkeypatch.setitem(sys.modules, "kagglehub", SimpleNamespace(dataset_download=editions.get))
    with pytest.raises(UserError, match="no files at"):
        load("cic_ddos2019")
    assert len(load("cic_ddos2019", download=True)) == 1


def test_the_version_first_fetched_is_fetched_again(load, tmp_path, monkeypatch):
    def dataset_download(handle):
        version = handle.partition("/versions/")[2] or str(newest)
        folder = tmp_path / "kagglehub/versions" / version
        save(flows("cic_ddos2019", "parquet", ["Syn"] * int(version)), folder / "a.csv")
        return str(folder)

    monkeypatch.setitem(
        sys.modules, "kagglehub", SimpleNamespace(dataset_download=dataset_download)
    )
    for newest in (3, 4):  # noqa: B007
        assert len(load("cic_ddos2019", download=True)) == 3
        shutil.rmtree(tmp_path / "kagglehub/versions")


def test_kaggle_is_asked_once_by_parallel_jobs_and_again_if_the_files_go(tmp_path, monkeypatch):
    asked, download, rival = [], tmp_path / "download", threading.Event()

    def dataset_download(handle):
        asked.append(handle)
        if len(asked) > 1:
            rival.set()
        rival.wait(0.2)  # Room for a job that no lock holds back.
        download.mkdir()
        (download / "a.csv").touch()
        return str(download)

    def job(name):
        return obtain(spec, tmp_path / "data", {"download": True}, tmp_path / name)

    spec, kagglehub = load_spec("cic_ids2017"), SimpleNamespace(dataset_download=dataset_download)
    monkeypatch.setitem(sys.modules, "kagglehub", kagglehub)
    with ThreadPoolExecutor(3) as pool:
        assert {*pool.map(job, "abc"), job("later")} == {download}
    assert asked == [spec.kaggle]
    shutil.rmtree(download)
    assert job("again") == download and len(asked) == 2
