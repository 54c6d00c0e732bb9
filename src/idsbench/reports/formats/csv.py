"""One CSV table with unrounded numbers, for a spreadsheet or pandas."""

from idsbench._runtime.plain_text import csv_text
from idsbench.reports.table import Cell, Report, one_line


def write(report: Report) -> str:
    rows = [
        (table, dict(zip(table.header, row, strict=True)))
        for table in report.tables
        for row in table.rows
    ]
    header = list(dict.fromkeys(name for table in report.tables for name in table.header))
    spread = [name for name in header if any(name in row and row[name].margin for _, row in rows)]
    lines: list[list[object]] = [
        ["table", *header, *(f"{name} margin" for name in spread), "best in", "notes"]
    ]
    blank = dict.fromkeys(header, Cell())
    for table, own in rows:
        row = blank | own
        notes = [
            f"{name}: {note}"
            for name, cell in own.items()
            for note in (*[f"{cell.absent}."] * bool(cell.absent), *cell.notes)
        ]
        lines.append(
            [
                one_line(table.title),
                *(one_line(c.text) if c.value is None else c.value for c in row.values()),
                *(row[name].margin for name in spread),
                one_line("; ".join(name for name, cell in own.items() if cell.best)),
                one_line(
                    " ".join(filter(None, [table.lead, *table.remarks, *table.audit, *notes]))
                ),
            ]
        )
    return csv_text(lines)
