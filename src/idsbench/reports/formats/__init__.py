"""Writes a report as text. Each format escapes every string that it is given."""

from collections.abc import Callable

from idsbench.reports.formats import csv, html, latex, markdown
from idsbench.reports.table import Report

WRITERS: dict[str, Callable[[Report], str]] = {
    "markdown": markdown.write,
    "latex": latex.write,
    "csv": csv.write,
    "html": html.write,
}
BY_SUFFIX = {".tex": "latex", ".csv": "csv", ".html": "html", ".htm": "html"}
