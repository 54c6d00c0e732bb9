"""Terminal output. Markup is off, so that names from users' files print as they are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table

from idsbench.plain_text import terminal_text

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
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


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Names in the first column, figures in the others. Nothing is ever cut short."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(terminal_text, row))
    Console(markup=False, emoji=False, width=None if out.is_terminal else 1000).print(table)
