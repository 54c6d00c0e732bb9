"""Write CIC-IDS2017 and CSE-CIC-IDS2018 files of any size, from real rows with small changes.

    python scripts/cic_flows.py FOLDER ROWS
    idsbench run dataset=cic_merged data_dir=FOLDER

The 28 classes have the publishers' shares. The rows serve benchmarks of speed, not of quality.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from timing import DATA_DIR, THREADS

from idsbench._runtime.threads import stream_map
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.loading import load_dataset
from idsbench.datasets.spec import Kind
from idsbench.datasets.spec_file import load_spec
from idsbench.splits.sampling import quotas

# Per dataset: the publisher's layout, and its labels with their numbers of rows.
PUBLISHED = {
    "cic_ids2017": ("traffic_labelling", {
        "BENIGN": 2_273_097, "DoS Hulk": 231_073, "PortScan": 158_930, "DDoS": 128_027,
        "DoS GoldenEye": 10_293, "FTP-Patator": 7_938, "SSH-Patator": 5_897, "DoS slowloris": 5_796,
        "DoS Slowhttptest": 5_499, "Bot": 1_966, "Web Attack - Brute Force": 1_507,
        "Web Attack - XSS": 652, "Infiltration": 36, "Web Attack - Sql Injection": 21,
        "Heartbleed": 11,
    }),
    "cse_cic_ids2018": ("processed", {
        "Benign": 13_484_708, "DDOS attack-HOIC": 686_012, "DDoS attacks-LOIC-HTTP": 576_191,
        "DoS attacks-Hulk": 461_912, "Bot": 286_191, "FTP-BruteForce": 193_360,
        "SSH-Bruteforce": 187_589, "Infilteration": 161_934, "DoS attacks-SlowHTTPTest": 139_890,
        "DoS attacks-GoldenEye": 41_508, "DoS attacks-Slowloris": 10_990,
        "DDOS attack-LOIC-UDP": 1_730, "Brute Force -Web": 611, "Brute Force -XSS": 230,
        "SQL Injection": 87,
    }),
}  # fmt: skip
BLOCK_ROWS = 50_000
CHANGE = 0.03


def write_flows(folder: Path, rows: int, data_dir: Path = DATA_DIR, seed: int = 0) -> list[Path]:
    """Write `rows` rows in all to <folder>/<dataset>/flows.csv, and return the two files."""
    published = np.array([n for _, labels in PUBLISHED.values() for n in labels.values()])
    counts = scaled(published, rows)
    return [
        write_year(folder / name / "flows.csv", name, own, data_dir, seed)
        for name, own in zip(PUBLISHED, np.split(counts, 2), strict=True)
    ]


def scaled(counts: np.ndarray, rows: int) -> np.ndarray:
    """`counts` brought to a total of `rows`, without losing a class."""
    return quotas(counts * (rows // counts.sum() + 1), rows, None)


def write_year(path: Path, name: str, counts: np.ndarray, data_dir: Path, seed: int) -> Path:
    """One file of a dataset, with `counts` rows of its labels."""
    spec, (layout, labels) = load_spec(name), PUBLISHED[name]
    columns = spec.layouts[layout]
    real_names = ["dst_port", *(c for c in columns if spec.kinds[c] is Kind.NUMBER)]
    with tempfile.TemporaryDirectory() as cache:
        real = load_dataset(
            {"name": name}, data_dir=data_dir, cache_dir=Path(cache), threads=THREADS
        )
        values = real.matrix(real_names, np.arange(len(real))).astype(np.float64).T
    attacks = np.array(real.labels.names["attack"])[real.labels.leaves]
    pools = [np.flatnonzero(attacks == LabelMap(spec).leaf(label).attack) for label in labels]
    pool, sizes = np.concatenate(pools), np.array([len(own) for own in pools])
    whole = (values == np.round(values)).all(axis=1)
    # Flags, protocols and ports stay as they are.
    measured = [len(np.unique(column)) > 20 for column in values]
    measured[0] = False
    classes = np.repeat(np.arange(len(labels), dtype=np.int8), counts)
    np.random.default_rng(seed).shuffle(classes)

    def block(start: int) -> pa.Buffer:
        random, own = np.random.default_rng([seed, start, 1]), classes[start : start + BLOCK_ROWS]
        picks = pool[(np.cumsum(sizes) - sizes)[own] + random.integers(sizes[own])]
        table = {}
        for column, real_values, changes, is_whole in zip(
            real_names, values, measured, whole, strict=True
        ):
            new = real_values[picks]
            if changes:
                new *= random.uniform(1 - CHANGE, 1 + CHANGE, len(own))
            table[column] = np.rint(new).astype(np.int64) if is_whole else np.round(new, 6)
        table |= dict(_identifiers(random, len(own)))
        table["fwd_header_length_1"] = table["fwd_header_length"]
        table["label"] = pa.array(list(labels)).take(own)
        text = pa.BufferOutputStream()
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
        pyarrow.csv.write_csv(pa.table(table).select(columns), text, options)
        return text.getvalue()

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(",".join(c.replace("_", " ").title() for c in columns).encode() + b"\n")
        file.writelines(stream_map(block, range(0, len(classes), BLOCK_ROWS), THREADS))
    return path


def _identifiers(random: np.random.Generator, rows: int) -> Iterator[tuple[str, pa.Array]]:
    patterns = {
        "flow_id": "192.168.10.{0}-172.16.0.{1}-49{0}-80-6",
        "src_ip": "192.168.10.{0}",
        "dst_ip": "172.16.0.{1}",
        "src_port": "49{0}",
        "timestamp": "14/02/2018 09:{1:02}:{1:02}",
    }
    for name, pattern in patterns.items():
        values = pa.array([pattern.format(n, n % 60) for n in range(250)])
        yield name, values.take(random.integers(250, size=rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("rows", type=int)
    parser.add_argument("--data-dir", type=Path, default=DATA_DIR, help="the real rows")
    arguments = parser.parse_args()
    print(*write_flows(arguments.folder, arguments.rows, arguments.data_dir), sep="\n")
