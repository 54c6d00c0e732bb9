"""Our hand-written parts against doing without them, each on a whole job.

Every lap is a process with one thread, timed in CPU seconds. A rival is patched in at its start.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from cic_flows import write_flows
from timing import DATA_DIR

COMMAND = """
import gc, sys, types
from idsbench.cli import collector, main
{patch}
sys.exit(main())
"""
NEIGHBOURS = {
    "SciPy's k-d tree": """
collector.relax_collector()  # as the command does before it imports anything
from scipy.spatial import KDTree
from idsbench.engines import neighbours
neighbours.nearest = lambda points, queries, k, _: KDTree(points).query(queries, range(1, k + 1))[1]
"""
}
PARSERS = {
    "PyArrow alone": """
collector.relax_collector()
from idsbench.datasets.reading import table_reader
table_reader.LARGE_BYTES = float("inf")
"""
}
COLLECTORS = {
    "default threshold": "gc.set_threshold = lambda _: None",
    "no freeze at exit": "collector.atexit = types.SimpleNamespace(register=lambda _: None)",
    "no freeze of libraries": "collector.freeze_libraries = lambda _: None",
    "no settings": "gc.set_threshold = gc.freeze = gc.collect = lambda *_: None",
}
SWEEP = "-m", "model=cart", "balancing=none", "seed=0,1,2,3"
RACES = {
    "smote": (NEIGHBOURS, ("dataset=nsl_kdd", "balancing=smote", "model=cart")),
    "knn": (NEIGHBOURS, ("dataset=nsl_kdd", "balancing=none", "model=knn")),
    "reading": (PARSERS, ("dataset=cic_merged", "model=cart")),
    "run": (COLLECTORS, ("dataset=nsl_kdd",)),
    "sweep": (COLLECTORS, (*SWEEP, "dataset=nsl_kdd")),
}


def lap(patch: str, arguments: list[str]) -> tuple[float, float]:
    """CPU seconds, and the peak of resident memory in MB."""
    command = [sys.executable, "-c", COMMAND.format(patch=patch), "run", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This job failed: {' '.join(arguments)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def race(name: str, scratch: Path, rows: int, repeats: int) -> None:
    rivals, job = RACES[name]
    data_dir, outputs = DATA_DIR, scratch / "outputs"
    if name == "reading":
        write_flows(data_dir := scratch / "flows", rows)
    places = f"data_dir='{data_dir}'", f"output_dir='{outputs}'"
    arguments = [*job, *places, "threads=1", "rerun=true"]
    lap("", arguments)  # compiles the kernels, and makes the store and the cache
    patches = {"idsbench": "", **rivals}
    laps = {contestant: [] for contestant in patches}
    for _ in range(repeats):
        for contestant, patch in patches.items():
            if name == "reading":
                shutil.rmtree(outputs)
            laps[contestant].append(lap(patch, arguments))
    print(f"{name}: {' '.join(job)}")
    for contestant, own in laps.items():
        seconds, peaks = zip(*own, strict=True)
        middle, spread = statistics.median(seconds), f"{min(seconds):.1f} to {max(seconds):.1f}"
        print(f"  {contestant:24}{middle:7.1f} s ({spread}){max(peaks):7.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--rows", type=int, default=2_000_000, help="of the generated CIC files")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for chosen in options.only:
            race(chosen, Path(folder), options.rows, options.repeats)
