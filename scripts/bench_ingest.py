"""Text to Parquet: the reader against pandas, and the reader's memory at ten times the rows.

Every contestant runs in a process of its own, and first converts a smaller file, so that
its imports are not timed. The files are synthetic, or real lines drawn with replacement.
"""

import argparse
import json
import multiprocessing
import statistics
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from cic_flows import PUBLISHED, scaled, write_year
from timing import DATA_DIR, THREADS, Timing, measure, show

from idsbench.datasets.loading import load_dataset

LAYOUTS_DIR = DATA_DIR.parent / "layouts"
ZEEK_LOG = DATA_DIR / "iot23" / "CTU-IoT-Malware-Capture-34-1" / "conn.log.labeled"
FILES = {
    "cic": ("cse_cic_ids2018", None),
    "netflow": ("nf_ton_iot", LAYOUTS_DIR / "nf_ton_iot/v2_csv/NF-ToN-IoT-v2_lines.csv"),
    "ton_iot": ("ton_iot", DATA_DIR / "ton_iot/train_test_network.csv.zip"),
    "cic_iot2023": ("cic_iot2023", LAYOUTS_DIR / "cic_iot2023/per_class/SqlInjection.pcap.csv"),
    "zeek": ("iot23", ZEEK_LOG),
    "zeek_json": ("iot23", ZEEK_LOG),
}
"""Each layout's dataset, and the real file that its lines come from."""


def write(layout: str, folder: Path, rows: int) -> Path:
    name, real = FILES[layout]
    folder.mkdir()
    if real is None:
        published = np.array(list(PUBLISHED[name][1].values()))
        return write_year(folder / "flows.csv", name, scaled(published, rows), DATA_DIR, seed=0)
    source = zipfile.Path(real, real.stem) if real.suffix == ".zip" else real
    lines = source.read_bytes().splitlines(keepends=True)
    head, body = (lines[:8], lines[8:-1]) if real == ZEEK_LOG else (lines[:1], lines[1:])
    file = folder / source.name
    if layout == "zeek_json":
        file, head, body = folder / "conn.json", [], [as_json(head, line) for line in body]
    with file.open("wb") as stream:
        stream.writelines(head)
        stream.writelines(body[i] for i in np.random.default_rng(0).integers(len(body), size=rows))
    return file


def as_json(head: list[bytes], line: bytes) -> bytes:
    names, types = (text.decode().split()[1:] for text in head[-2:])
    read = {"time": float, "interval": float, "count": int, "port": int}
    cells = zip(names, types, line.decode().split(), strict=True)
    row = {name: read.get(kind, str)(cell) for name, kind, cell in cells if cell != "-"}
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


def with_idsbench(layout: str, file: Path, folder: Path) -> None:
    settings = {"name": FILES[layout][0], "path": str(file)}
    load_dataset(settings, data_dir=folder, cache_dir=folder, threads=THREADS)


def with_pandas(layout: str, file: Path, folder: Path) -> None:
    if layout == "zeek":
        # Splitting at any white space also parts the labels, and keeps pandas on its C parser.
        table = pd.read_csv(file, sep=r"\s+", comment="#", header=None, na_values="-")
    elif layout == "zeek_json":
        table = pd.read_json(file, lines=True)
    else:
        table = pd.read_csv(file)
    table.rename(columns=str).to_parquet(folder / "flows.parquet")


def timed(convert, file: Path, warm_up: Path) -> Timing:
    """The time, the whole process's peak memory, and the CPU time as the result."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        convert(warm_up, Path(folder))
        before, start = psutil.Process().memory_info().rss / 1e6, time.process_time()
        timing = measure(lambda: convert(file, Path(folder)))
        return Timing(timing.seconds, before + timing.peak_mb, time.process_time() - start)


def compare(layout: str, contestants: dict, rows: int, repeats: int) -> None:
    fresh = {"max_tasks_per_child": 1, "mp_context": multiprocessing.get_context("spawn")}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, **fresh) as pool:
        file = write(layout, Path(folder) / "timed", rows)
        warm_up = write(layout, Path(folder) / "warm_up", 80_000 if layout == "cic" else 200_000)
        laps = {name: [] for name in contestants}
        for _ in range(repeats):
            for name, convert in contestants.items():
                laps[name].append(
                    pool.submit(timed, partial(convert, layout), file, warm_up).result()
                )
        title = f"{layout} to Parquet, {rows:,} rows, {file.stat().st_size / 1e6:,.0f} MB"
    medians = {
        name: Timing(
            statistics.median(lap.seconds for lap in own),
            max(lap.peak_mb for lap in own),
            statistics.median(lap.result for lap in own),
        )
        for name, own in laps.items()
    }
    show(title, medians)
    print("  CPU seconds:", ", ".join(f"{name} {t.result:.2f}" for name, t in medians.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--large-rows", type=int, default=10_000_000, help="0 leaves this run out")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--layouts", nargs="+", choices=FILES, default=list(FILES))
    arguments = parser.parse_args()
    both = {"idsbench": with_idsbench, "pandas": with_pandas}
    for layout in arguments.layouts:
        compare(layout, both, arguments.rows, arguments.repeats)
        if arguments.large_rows:
            compare(layout, {"idsbench": with_idsbench}, arguments.large_rows, repeats=1)
