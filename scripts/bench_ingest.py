"""CSV to Parquet: the reader against pandas, and the reader's memory at ten times the rows.

Every contestant runs in a process of its own, and first converts a smaller file, so that
its imports are not timed.
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from cic_flows import PUBLISHED, scaled, write_year
from timing import DATA_DIR, THREADS, Timing, measure, show

from idsbench.datasets import load_dataset

NAME = "cse_cic_ids2018"


def with_idsbench(file: Path, folder: Path) -> None:
    settings = {"name": NAME, "path": str(file)}
    load_dataset(settings, data_dir=folder, cache_dir=folder, threads=THREADS)


def with_pandas(file: Path, folder: Path) -> None:
    pd.read_csv(file).to_parquet(folder / "flows.parquet")


def timed(convert, file: Path, warm_up: Path) -> Timing:
    """The time, the whole process's peak memory, and the CPU time as the result."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        convert(warm_up, Path(folder))
        before, start = psutil.Process().memory_info().rss / 1e6, time.process_time()
        timing = measure(lambda: convert(file, Path(folder)))
        return Timing(timing.seconds, before + timing.peak_mb, time.process_time() - start)


def compare(contestants: dict, rows: int, repeats: int) -> None:
    published = np.array(list(PUBLISHED[NAME][1].values()))
    fresh = {"max_tasks_per_child": 1, "mp_context": multiprocessing.get_context("spawn")}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, **fresh) as pool:
        file, warm_up = (
            write_year(Path(folder) / name, NAME, scaled(published, size), DATA_DIR, seed=0)
            for name, size in (("flows.csv", rows), ("warm_up.csv", 80_000))
        )
        laps = {name: [] for name in contestants}
        for _ in range(repeats):
            for name, convert in contestants.items():
                laps[name].append(pool.submit(timed, convert, file, warm_up).result())
        title = f"CSV to Parquet, {rows:,} rows, {file.stat().st_size / 1e6:,.0f} MB"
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
    arguments = parser.parse_args()
    compare({"idsbench": with_idsbench, "pandas": with_pandas}, arguments.rows, arguments.repeats)
    if arguments.large_rows:
        compare({"idsbench": with_idsbench}, arguments.large_rows, repeats=1)
