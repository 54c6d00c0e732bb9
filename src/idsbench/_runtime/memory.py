"""The memory that a job may use, and that it did use."""

import threading

import psutil

from idsbench._runtime.errors import UserError


def require_memory(size: float, what: str, advice: str) -> None:
    """Refuse up front what would otherwise end in swapping or a kill."""
    free = psutil.virtual_memory().available
    if size > free:
        raise UserError(
            f"{what} would need {size / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB "
            f"is free. {advice}"
        )


class PeakMemory:
    """The highest resident memory inside a `with` block, sampled 20 times a second.

    The operating system's own peak covers the whole process, and so a sweep's earlier jobs.
    """

    def __enter__(self) -> "PeakMemory":
        self._process = psutil.Process()
        self._peak = 0
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()

    @property
    def megabytes(self) -> float:
        return max(self._peak, self._process.memory_info().rss) / 1e6

    def _watch(self) -> None:
        while not self._done.wait(0.05):
            self._peak = max(self._peak, self._process.memory_info().rss)
