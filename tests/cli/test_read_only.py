"""Folders that the user may read but not write."""

import os
import shutil
import subprocess

import pytest
from driver import COMMAND, Done
from tables import custom


@pytest.fixture
def as_reader(bench, tmp_path):
    """Runs a command while everything under `tmp_path` is read-only, even for root."""
    prefix = []
    if os.geteuid() == 0:
        prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
            pytest.skip("root cannot give up its right to write here")

    def run(*arguments):
        subprocess.run(["chmod", "-R", "a-w", tmp_path], check=True)
        try:
            line = [*prefix, *COMMAND, *bench.line(*arguments)]
            done = subprocess.run(line, capture_output=True, text=True)
        finally:
            subprocess.run(["chmod", "-R", "u+w", tmp_path], check=True)
        return Done(done.returncode, done.stdout, done.stderr)

    return run


def test_a_colleagues_copied_results_are_read_in_place(bench, tmp_path, as_reader):
    bench.run(*custom(tmp_path / "f.csv"), "model=cart")
    expected = bench.ok("predict", "last", tmp_path / "f.csv")
    bench.output_dir = shutil.move(bench.output_dir, tmp_path / "theirs")
    assert as_reader("predict", "last", tmp_path / "f.csv") == expected
    assert "cart" in as_reader("report").out
    as_reader("report", "--out", tmp_path / "t.tex").fails_with("/t.tex", "cannot write")
    as_reader("run").fails_with("theirs", "Set output_dir")


def test_read_only_data_trains(bench, tmp_path, tmp_path_factory, as_reader):
    data = custom(tmp_path / "f.csv")
    bench.output_dir = shutil.move(bench.output_dir, tmp_path_factory.mktemp("writable"))
    assert as_reader("run", *data, "model=cart").code == 0
