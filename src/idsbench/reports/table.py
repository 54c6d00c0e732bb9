"""The one table model that every format is written from. All its text is plain."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from idsbench._runtime.plain_text import terminal_text


@dataclass(frozen=True)
class Cell:
    text: str = ""
    value: float | None = None
    """The number behind `text`, unrounded."""
    margin: float | None = None
    """Half the width of its 95% interval."""
    notes: tuple[str, ...] = ()
    best: bool = False
    absent: Literal["not run", "not published"] | None = None
    """Why it is empty."""


@dataclass(frozen=True)
class Picture:
    description: str
    png: bytes


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[Cell]]
    remarks: list[str] = field(default_factory=list)
    """What holds for every row."""
    draw: Callable[[], list[Picture]] = list
    """Called only by a format that shows pictures."""
    lead: str = ""
    """The finding, in a sentence."""

    @property
    def footnotes(self) -> list[str]:
        return list(dict.fromkeys(n for row in self.rows for cell in row for n in cell.notes))

    def texts(self, escape: Callable[[str], str], marked: str) -> list[list[str]]:
        """The escaped cells. `marked` is a template for a text and its footnote numbers."""
        numbers = {note: str(number) for number, note in enumerate(self.footnotes, start=1)}

        def written(cell: Cell) -> str:
            marks = ",".join(sorted((numbers[note] for note in cell.notes), key=int))
            return marked.format(escape(cell.text), marks) if marks else escape(cell.text)

        return [[written(cell) for cell in row] for row in self.rows]


@dataclass(frozen=True)
class Report:
    title: str
    paragraphs: list[str]
    tables: list[Table]
    """They share one header, so that one CSV file holds them all."""


def figure(value: float, margin: float | None, decimals: int, notes: tuple[str, ...] = ()) -> Cell:
    text = " ± ".join(f"{x:,.{decimals}f}" for x in (value, margin) if x is not None)
    return Cell(text, value, margin, notes)


def one_line(text: str) -> str:
    return terminal_text(" ".join(text.split()))
