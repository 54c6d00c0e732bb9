"""The cores and memory that a job may use."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import joblib
import psutil

from idsbench.errors import UserError

T = TypeVar("T")
R = TypeVar("R")


def thread_count(n_jobs: int | None) -> int:
    """`n_jobs` as scikit-learn reads it: None is one thread, -1 is every usable core."""
    if n_jobs is None:
        return 1
    return n_jobs if n_jobs > 0 else max(1, joblib.cpu_count() + 1 + n_jobs)


def thread_map(work: Callable[[T], R], items: Iterable[T], n_jobs: int | None) -> list[R]:
    """`map` on a thread pool, in order. For work that releases the GIL."""
    threads = thread_count(n_jobs)
    if threads == 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def require_memory(size: float, what: str, advice: str) -> None:
    """Refuse up front what would otherwise end in swapping or a kill."""
    free = psutil.virtual_memory().available
    if size > free:
        raise UserError(
            f"{what} would need {size / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB "
            f"is free. {advice}"
        )
