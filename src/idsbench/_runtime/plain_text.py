"""Users' text stays text in a spreadsheet and in a terminal."""

import csv
import io
from collections.abc import Iterable
from typing import Any


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe stops a formula. A negative number, such as the label -1, is none."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    number = text[1:].replace(".", "", 1).isdecimal() and text[0] in "+-"
    return f"'{text}" if formula and not number else text


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return stream.getvalue()


def terminal_text(text: str) -> str:
    """Control characters are shown, so that a label cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
