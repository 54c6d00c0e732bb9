"""Whole processes: a warm run against bare imports, and a cold sweep against a plain script."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import DATA_DIR, THREADS, race, show


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def idsbench(output_dir: object, *arguments: str) -> None:
    places = f"data_dir='{DATA_DIR}'", f"output_dir='{output_dir}'", f"threads={THREADS}"
    python("-m", "idsbench", "run", *arguments, "dataset=nsl_kdd", *places)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as scratch:

        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch)) / "outputs"

        warm = new_folder()
        idsbench(warm, "-m", "model=treehive,random_forest,cart")  # also compiles the kernels
        imports = "import sklearn.ensemble, mlflow, matplotlib.pyplot"
        timings = race(
            {
                "idsbench": lambda: idsbench(warm),
                "imports alone": lambda: python("-c", imports),
                "top-level imports alone": lambda: python(
                    "-c", "import sklearn, mlflow, matplotlib"
                ),
            },
            2 * repeats - 1,
        )
        show("A warm default run on NSL-KDD (ratios: our time over theirs)", timings, inverse=True)

        sweep = "-m", "balancing=none,smote,undersample", "model=random_forest,cart", "seed=0,1"
        plain = Path(__file__).with_name("plain_sweep.py")
        timings = race(
            {
                "idsbench": lambda: idsbench(new_folder(), *sweep),
                "plain script": lambda: python(plain, DATA_DIR, new_folder()),
            },
            repeats,
        )
        show("A 12-job sweep on NSL-KDD, from an empty cache and store", timings)


if __name__ == "__main__":
    main()
