"""One CSV table with unrounded numbers, for a spreadsheet or pandas."""

from idsbench._runtime.plain_text import csv_text
from idsbench.reports.table import Report, one_line


def write(report: Report) -> str:
    header = report.tables[0].header
    everything = [row for table in report.tables for row in table.rows]
    spread = [at for at in range(len(header)) if any(row[at].margin for row in everything)]
    lines: list[list[object]] = [
        ["table", *header, *(f"{header[at]} margin" for at in spread), "notes"]
    ]
    for table in report.tables:
        for row in table.rows:
            notes = [
                f"{name}: {note}"
                for name, cell in zip(header, row, strict=True)
                for note in cell.notes
            ]
            lines.append(
                [
                    one_line(table.title),
                    *(one_line(cell.text) if cell.value is None else cell.value for cell in row),
                    *(row[at].margin for at in spread),
                    one_line(" ".join([*table.remarks, *notes])),
                ]
            )
    return csv_text(lines)
