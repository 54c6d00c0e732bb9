"""The one table model that every format is written from. All its text is plain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal

from idsbench._runtime.plain_text import terminal_text

Limits = tuple[float, float]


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
    limits: Limits = (-inf, inf)
    """The least and the most that such a number can be."""
    link: str = ""

    @property
    def parts(self) -> tuple[str, str]:
        """The text before its interval, and the interval."""
        middle, _, rest = self.text.partition(" ")
        return (middle, rest) if self.margin else (self.text, "")

    @property
    def interval(self) -> Limits:
        """Cut at the limits."""
        assert self.value is not None
        reach = self.margin or 0
        return max(self.value - reach, self.limits[0]), min(self.value + reach, self.limits[1])


@dataclass(frozen=True)
class Picture:
    description: str
    png: bytes
    pdf: Callable[[], bytes] | None = None
    """Draws it as vectors, and without its title, which a paper has in the caption."""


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
    audit: Sequence[str] = ()
    """Remarks on the data, which a paper discusses in its text and not under a table."""
    screen_only: Sequence[str] = ()
    """The columns that a paper has no use for."""
    settings: Sequence[str] = ()
    """The columns that a paper states once, where all rows agree."""

    @property
    def columns(self) -> list[tuple[Cell, ...]]:
        return list(zip(*self.rows, strict=True))

    @property
    def name_count(self) -> int:
        """How many columns at the left name a row."""
        naming = [all(cell.text and cell.value is None for cell in c) for c in self.columns]
        return max(1, [*naming, False].index(False))

    @property
    def footnotes(self) -> list[str]:
        return list(dict.fromkeys(n for row in self.rows for cell in row for n in cell.notes))

    def without(self, names: Sequence[str] = ()) -> "Table":
        """Without the named columns, and those that have nothing to say."""
        kept = [
            at
            for at, cells in enumerate(self.columns)
            if self.header[at] not in names
            and any(cell.text or cell.notes or cell.absent == "not run" for cell in cells)
        ]
        rows = [[row[at] for at in kept] for row in self.rows]
        return replace(self, header=[self.header[at] for at in kept], rows=rows)

    def texts(self, write: Callable[[Cell], str], marked: str) -> list[list[str]]:
        """The written cells. `marked` is a template for a text and its footnote numbers."""
        numbers = {note: str(number) for number, note in enumerate(self.footnotes, start=1)}

        def written(cell: Cell) -> str:
            marks = ",".join(sorted((numbers[note] for note in cell.notes), key=int))
            return marked.format(write(cell), marks) if marks else write(cell)

        return [[written(cell) for cell in row] for row in self.rows]


@dataclass(frozen=True)
class Report:
    title: str
    paragraphs: list[str]
    tables: list[Table]


def figure(
    value: float,
    margin: float | None,
    decimals: int,
    notes: tuple[str, ...] = (),
    limits: Limits = (-inf, inf),
) -> Cell:
    """With ± and the margin, or with the interval's two ends where a limit cuts it."""
    cell = Cell("", value, margin, notes, limits=limits)
    middle, reach, low, high = (f"{x:,.{decimals}f}" for x in (value, margin or 0, *cell.interval))
    if margin is None:
        return replace(cell, text=middle)
    if limits[0] <= value - margin and value + margin <= limits[1]:
        return replace(cell, text=f"{middle} ± {reach}")
    ends = (
        f"{end:,.0f}" if end in limits else text
        for end, text in zip(cell.interval, (low, high), strict=True)
    )
    return replace(cell, text=f"{middle} ({' to '.join(ends)})")


def one_line(text: str) -> str:
    return terminal_text(" ".join(text.split()))


def listed(names: Sequence[str], most: int = 3) -> str:
    """As a sentence would."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
