"""What the benchmarks share: contestants take turns, and medians are compared."""

import statistics
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

DATA_DIR = Path(__file__).parents[2] / "shared" / "data"
SUITE = ("nsl_kdd", "unsw_nb15", "cic_ids2017", "cic_ddos2019")
THREADS = 2


@dataclass
class Timing:
    seconds: float
    peak_mb: float
    """Resident memory above the level at the start, child processes included."""
    result: Any


def _resident_mb() -> float:
    me = psutil.Process()
    total = 0
    for process in (me, *me.children(recursive=True)):
        try:
            total += process.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6


def measure(work: Callable[[], Any]) -> Timing:
    levels = [_resident_mb()]
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            levels.append(_resident_mb())

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    try:
        result = work()
    finally:
        seconds = time.perf_counter() - start
        done.set()
    return Timing(seconds, max(*levels, _resident_mb()) - levels[0], result)


def race(contestants: dict[str, Callable[[], Any]], repeats: int) -> dict[str, Timing]:
    """Per contestant: the median time, the highest peak and the last result."""
    laps = [{name: measure(work) for name, work in contestants.items()} for _ in range(repeats)]
    return {
        name: Timing(
            statistics.median(lap[name].seconds for lap in laps),
            max(lap[name].peak_mb for lap in laps),
            laps[-1][name].result,
        )
        for name in contestants
    }


def show(
    title: str, timings: dict[str, Timing], ours: str = "idsbench", inverse: bool = False
) -> None:
    print(title)
    for name, timing in timings.items():
        times = (timing.seconds / timings[ours].seconds) ** (-1 if inverse else 1)
        ratio = "" if name == ours else f"{times:6.1f}x"
        print(f"  {name:28}{timing.seconds:9.3f} s{timing.peak_mb:8.0f} MB  {ratio}", flush=True)
