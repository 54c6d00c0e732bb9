"""Progress bars and notices, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

_bars = Progress(
    SpinnerColumn(),
    TextColumn("{task.description}", markup=False),
    BarColumn(),
    TimeElapsedColumn(),
    console=err,
    transient=True,
)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Draw the stages opened inside. The commands do this; the Python API stays silent."""
    if err.is_terminal:
        with _bars:
            yield
    else:
        yield


@contextmanager
def stage(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """A long step. Yields a function that advances its bar by an amount of `total`."""
    task = _bars.add_task(description, total=total)
    try:
        yield lambda amount: _bars.advance(task, amount)
    finally:
        _bars.remove_task(task)
