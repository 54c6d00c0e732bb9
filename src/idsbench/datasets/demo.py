"""Synthetic flows: strongly imbalanced, with text columns and classes that overlap."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.memory import require_memory
from idsbench.datasets.dataset import Column, Dataset, ReadAudit
from idsbench.datasets.labels import Leaf, make_labels
from idsbench.datasets.spec_file import load_spec

SHARES = np.array([600, 170, 70, 25, 65, 25, 20, 12, 7, 4, 2]) / 1000
"""Of the classes, in the order of conf/spec/demo.yaml."""
CATEGORIES = {
    "protocol": ("icmp", "tcp", "udp"),
    "service": ("dns", "ftp", "http", "https", "other", "smtp", "ssh"),
    "state": ("closed", "established", "rejected", "reset"),
}
TRAITS = 12
MODES = 3
BLOCK_ROWS = 2**16


def generate(settings: Mapping[str, Any]) -> Dataset:
    spec, seed, rows = load_spec("demo"), settings["seed"], settings["rows"]
    require_memory(8 * rows, f"Generating {rows:,} rows", "Lower dataset.rows.")
    leaves = [Leaf(a, category) for category, attacks in spec.classes.items() for a in attacks]
    counts = 1 + (SHARES * (rows - len(leaves))).astype(np.int64)
    counts[0] += rows - counts.sum()
    codes = np.repeat(np.arange(len(leaves), dtype=np.int32), counts)
    np.random.default_rng(seed).shuffle(codes)

    # The classes are the same under every seed, so a model can score another seed's rows.
    world = np.random.default_rng(0)
    family = np.unique([leaf.category for leaf in leaves], return_inverse=True)[1]
    centres = (
        world.normal(0, 0.8, (len(spec.classes), 1, TRAITS))[family]
        + world.normal(0, 0.6, (len(leaves), 1, TRAITS))
        + world.normal(0, 0.5, (len(leaves), MODES, TRAITS))
    )
    habits = {
        name: world.dirichlet(np.full(len(values), 0.7), len(leaves)).cumsum(axis=1)[:, :-1]
        for name, values in CATEGORIES.items()
    }

    def blocks(names: Sequence[str]) -> Iterator[NDArray[np.float32]]:
        for start in range(0, len(codes), BLOCK_ROWS):
            own, random = codes[start : start + BLOCK_ROWS], np.random.default_rng([seed, start, 1])
            traits = centres[own, random.integers(MODES, size=len(own))]
            values = _flows((traits + random.standard_normal(traits.shape)).T)
            for name, habit in habits.items():
                values[name] = (random.random((len(own), 1)) > habit[own]).sum(axis=1)
            block = np.empty((len(own), len(names)), np.float32)
            for position, name in enumerate(names):
                block[:, position] = values[name]
            yield block

    return Dataset(
        name="demo",
        columns=tuple(Column(n, CATEGORIES.get(n)) for n in spec.kinds if n not in spec.label),
        labels=make_labels(codes, leaves, spec),
        parts={},
        blocks=blocks,
        fingerprint=f"demo-{seed}-" + "-".join(map(str, counts)),
        audit=ReadAudit(rows),
        synthetic=True,
    )


def _flows(traits: NDArray[np.float64]) -> dict[str, NDArray[Any]]:
    """Heavy-tailed flow statistics from normal traits."""
    duration = np.exp(1.5 * traits[0] - 1)
    sent, received = np.ceil(np.exp(traits[1] + 2)), np.floor(np.exp(traits[2] + 1.5))
    shares = 1 / (1 + np.exp(-traits[3:8]))
    bytes_sent = np.round(sent * (40 + 1460 * shares[0] ** 2))
    bytes_received = np.round(received * (40 + 1460 * shares[1] ** 2))
    return {
        "duration": duration,
        "packets_sent": sent,
        "packets_received": received,
        "bytes_sent": bytes_sent,
        "bytes_received": bytes_received,
        "packets_per_second": (sent + received) / duration,
        "bytes_per_second": (bytes_sent + bytes_received) / duration,
        "syn_share": np.round(shares[2], 2),
        "error_share": np.round(shares[3] ** 3, 2),
        "same_service_share": np.round(shares[4], 2),
        "jitter": np.exp(traits[8] - 3),
        "recent_flows": np.ceil(np.exp(traits[9] + 2.5)),
        "recent_hosts": np.ceil(np.exp(0.8 * traits[10] + 1)),
        "failed_logins": np.floor(np.exp(traits[11] - 1)),
    }
