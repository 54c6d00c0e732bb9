"""Flows to predict know which row of their file they are."""

import numpy as np
import pandas as pd
import pytest
from datasets.generated import values

from idsbench.datasets.dataset import Column
from idsbench.datasets.flows import load_flows


def read(folder):
    columns = [Column("number"), Column("proto", ("tcp",))]
    cache = folder.parent / "cache"
    return load_flows({"name": "custom"}, folder, columns, cache_dir=cache, threads=2)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("junk", ["", ",", "-,-", "number,proto", "  "])
def test_lines_that_are_no_rows_are_counted(folder, small_chunks, junk, end):
    real = np.random.default_rng(0).random(3000) > 0.01
    lines = [f"{n},tcp" if is_row else junk for n, is_row in enumerate(real, 2)]
    (folder / "a.csv").write_bytes(end.join(["title", "number,proto", junk, *lines]).encode())
    flows = read(folder)
    assert flows.files == (("a.csv", real.sum()),)
    np.testing.assert_array_equal(flows.places(), values(flows, ["number"])[:, 0])


def test_each_file_counts_from_one(folder):
    (folder / "a.csv").write_text('number,proto,remark\n1,tcp,"two\nlines"\n\n3,tcp,\n')
    pd.DataFrame({"number": [1, 2, 3], "proto": "udp"}).to_parquet(folder / "b.parquet")
    flows = read(folder)
    assert flows.files == (("a.csv", 2), ("b.parquet", 3))
    assert flows.places().tolist() == [1, 3, 1, 2, 3]
