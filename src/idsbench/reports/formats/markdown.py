"""Markdown, padded so that it also reads well in a terminal."""

import re

from idsbench.reports.table import Cell, Report, Table, one_line

# An underscore inside a word is no markup, and most names here have one.
MARKUP = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def write(report: Report) -> str:
    blocks = [f"# {_escape(report.title)}", *map(_escape, report.paragraphs)]
    for table in report.tables:
        blocks += [
            f"## {_escape(table.title)}",
            _escape(table.lead),
            " ".join(map(_escape, [*table.remarks, *table.audit])),
            _grid(table.without()),
        ]
        notes = enumerate(table.footnotes, start=1)
        blocks.append("\n".join(f"{number}. {_escape(note)}" for number, note in notes))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _grid(table: Table) -> str:
    rows = [list(map(_escape, table.header)), *table.texts(_cell, "{} [{}]")]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    # Flush left, so that footnote marks do not push the digits out of line.
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _cell(cell: Cell) -> str:
    text = _escape(cell.text or cell.absent or "")
    return f"**{text}**" if cell.best else f"*{text}*" if cell.absent == "not run" else text


def _escape(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", one_line(text))
