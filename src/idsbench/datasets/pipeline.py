"""Work on a stream with several threads, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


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
