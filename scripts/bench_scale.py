"""The whole job, from CSV to MLflow, at the papers' full size, on generated CIC-layout files."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cic_flows import write_flows
from timing import THREADS


def whole_job(data_dir: Path, model: str) -> tuple[float, float]:
    """Seconds and peak GB of one process, from an empty cache and store."""
    with tempfile.TemporaryDirectory() as output_dir:
        settings = f"data_dir='{data_dir}'", f"output_dir='{output_dir}'", f"threads={THREADS}"
        command = [sys.executable, "-m", "idsbench", "run", "dataset=cic_merged", f"model={model}"]
        start = time.perf_counter()
        with subprocess.Popen([*command, *settings], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"The {model} job failed.")
        return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[190_000, 1_900_000, 19_000_000])
    earlier: dict[str, float] = {}
    for rows in parser.parse_args().rows:
        with tempfile.TemporaryDirectory() as data_dir:
            write_flows(Path(data_dir), rows)
            for model in ("cart", "treehive"):
                seconds, peak = whole_job(Path(data_dir), model)
                step = (
                    f"{seconds / earlier[model]:5.1f}x the size before" if model in earlier else ""
                )
                print(
                    f"{rows:>11,} rows  {model:9}{seconds:7.1f} s {peak:5.1f} GB  {step}",
                    flush=True,
                )
                earlier[model] = seconds


if __name__ == "__main__":
    main()
