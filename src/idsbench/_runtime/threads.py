"""Work spread over threads, with results that do not depend on their number."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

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


def stream_map(work: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """`map` in order, with only a few items ahead of the consumer."""
    # Beyond this the one consumer is the bottleneck, and more threads only cost memory.
    threads = min(threads, 8)
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        ahead: deque[Future[R]] = deque()
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > threads + 1:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def map_row_blocks(
    work: Callable[[NDArray[Any]], NDArray[Any]], X: NDArray[Any], rows: int, n_jobs: int | None
) -> NDArray[Any]:
    """`work` on blocks whose size does not depend on the threads, so neither does the result."""
    starts = range(0, len(X), rows)
    return np.concatenate(thread_map(lambda start: work(X[start : start + rows]), starts, n_jobs))


def single_threaded_blas() -> AbstractContextManager[Any]:
    """BLAS adds in an order that depends on its threads, and results must not."""
    return threadpool_limits(1, user_api="blas")
