"""The libraries' million objects never die, so the garbage collector need not look at them."""

import atexit
import gc
from functools import cache


@cache
def relax_collector() -> None:
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def collect_after_job() -> None:
    """Figures and tracebacks are cycles, and would keep a job's arrays alive."""
    gc.collect()
    freeze_libraries("imported by the first job")


@cache
def freeze_libraries(which: str) -> None:
    """Only once for each `which`, or the leftovers of every job would pile up."""
    gc.freeze()
