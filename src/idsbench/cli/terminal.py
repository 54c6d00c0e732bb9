"""Standard output. Markup is off, so that names from users' files print as they are."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from idsbench._runtime.plain_text import terminal_text

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Names in the first column, figures in the others. Nothing is ever cut short."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(terminal_text, row))
    Console(markup=False, emoji=False, width=None if out.is_terminal else 1000).print(table)
