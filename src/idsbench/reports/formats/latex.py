"""LaTeX tables and figures to `\\input`. They compile with pdfLaTeX, booktabs and graphicx."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import ceil

import numpy as np

from idsbench.reports.table import Cell, Report, Table, one_line

SPECIAL = (
    {character: f"\\{character}" for character in "#$%&_{}"}
    # In braces, these are neither an argument of the \\ before them nor half of a ligature.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "±": r"$\pm$",
        "χ": r"$\chi$",
        "²": r"$^2$",
    }
)
ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"
"""Those that LaTeX's default font encoding has."""
MOST_ROWS = 36
"""On one page, since a float cannot break."""
MOST_LETTERS = 95
"""Across one page. A wider table is set as bands, one above the other."""
MOST_FLOATS = 40
"""LaTeX stops when 52 are waiting for a page."""
FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
FIT_HEIGHT = r"\resizebox{!}{\ifdim\height>.85\textheight.85\textheight\else\height\fi}"


def write(report: Report) -> str:
    return with_figures(report, None)[0]


def with_figures(report: Report, stem: str | None) -> tuple[str, dict[str, bytes]]:
    """The text of the file `stem`.tex, and the figures that belong beside it, by name."""
    floats: list[str] = []
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for table in report.tables:
        label = _label(taken, stem or report.title, table.title)
        floats += _table(f"{report.title}. {table.title}", label, table)
        for picture in table.draw() if stem else ():
            name = _label(taken, label, picture.description.partition(": ")[0])
            file = f"{name}.{'pdf' if picture.pdf else 'png'}"
            files[file] = picture.pdf() if picture.pdf else picture.png
            floats.append(_figure(picture.description, name, file))
    for at in range(MOST_FLOATS, len(floats), MOST_FLOATS):
        floats[at] = f"\\clearpage\n{floats[at]}"
    comments = [r"Needs \usepackage{booktabs,graphicx}.", *report.paragraphs]
    head = "\n".join(f"% {one_line(comment)}" for comment in comments)
    return "\n\n".join([head, *floats]) + "\n", files


def _label(taken: set[str], *texts: str) -> str:
    """Also a file's name, so it has nothing that TeX or a file system could mind."""
    words = ("-".join(re.findall("[a-z0-9]+", text.lower()))[:80] for text in texts)
    stem = "-".join(filter(None, words)) or "report"
    label = next(x for n in count(1) if (x := stem + f"-{n}" * (n > 1)) not in taken)
    taken.add(label)
    return label


def _table(title: str, label: str, whole: Table) -> Iterator[str]:
    shared = {
        name: cells[0].text
        for name, cells in zip(whole.header, whole.columns, strict=True)
        if name in whole.settings and len(set(cells)) == 1 and not cells[0].notes
    }
    table = whole.without([*whole.screen_only, *shared])
    table = replace(table, remarks=[*(f"{k}: {v}." for k, v in shared.items()), *table.remarks])
    caption = _escape(f"{title.rstrip('.')}. {table.lead}")
    texts, bands = table.texts(_cell, r"{}\textsuperscript{{{}}}"), _bands(table)
    pages = ceil(len(texts) * len(bands) / MOST_ROWS)
    step = ceil(len(texts) / pages)
    for start in range(0, len(texts), step):
        own = rf"\caption{{{caption}}}\label{{tab:{label}}}"
        grids = (_grid(table, texts[start : start + step], band) for band in bands)
        last = start + step >= len(texts)
        lines = [
            r"\begin{table}[htbp]",
            rf"\centerline{{Table~\ref{{tab:{label}}}, continued.}}" if start else own,
            r"\medskip\centering\small\setlength{\tabcolsep}{4pt}",
            rf"{FIT}{{\begin{{tabular}}{{@{{}}l@{{}}}}",
            " \\\\ \\addlinespace\n".join(grids),
            r"\end{tabular}}\par\smallskip",
            *(rf"{{\scriptsize\raggedright {note}\par}}" for note in _notes(table) if last),
            *(f"% {one_line(finding)}" for finding in table.audit if last),
            r"\end{table}",
        ]
        yield "\n".join(lines)


def _bands(table: Table) -> list[list[int]]:
    """The columns of each band, the names in all of them."""
    widths = [
        1
        + max(*map(len, _heading(name)), *(len(c.parts[0]) + 0.7 * len(c.parts[1]) for c in cells))
        for name, cells in zip(table.header, table.columns, strict=True)
    ]
    names = table.name_count
    room = max(MOST_LETTERS - sum(widths[:names]), MOST_LETTERS / 2)
    parts = np.array_split(np.arange(names, len(widths)), ceil(sum(widths[names:]) / room) or 1)
    return [[*range(names), *part] for part in parts if len(part) or part is parts[0]]


def _heading(name: str) -> list[str]:
    return textwrap.wrap(name, 13, break_long_words=False, break_on_hyphens=False) or [""]


def _grid(table: Table, rows: list[list[str]], band: list[int]) -> str:
    def heading(name: str) -> str:
        first, *more = lines = list(map(_escape, _heading(name)))
        stacked = r" \\ ".join(lines)
        return rf"\begin{{tabular}}[b]{{@{{}}l@{{}}}}{stacked}\end{{tabular}}" if more else first

    return "\n".join(
        [
            rf"\begin{{tabular}}{{{'l' * len(band)}}}",
            r"\toprule",
            " & ".join(heading(table.header[at]) for at in band) + r" \\",
            r"\midrule",
            *(" & ".join(row[at] for at in band) + r" \\" for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _cell(cell: Cell) -> str:
    if cell.absent:
        return r"\textit{not run}" if cell.absent == "not run" else "--"
    text, interval = map(_escape, cell.parts)
    if cell.value is not None:
        text = text.replace("-", "$-$")
    text = rf"\textbf{{{text}}}" if cell.best else text
    return text + rf" {{\scriptsize {interval}}}" * bool(interval)


def _notes(table: Table) -> list[str]:
    cells = [cell for row in table.rows for cell in row]
    signs = {
        "The best is bold.": any(cell.best for cell in cells),
        "Means over seeds, with 95% intervals.": any(cell.margin for cell in cells),
        "A dash: not published.": any(cell.absent == "not published" for cell in cells),
    }
    general = _escape(" ".join([*(sign for sign, used in signs.items() if used), *table.remarks]))
    return [general] * bool(general) + [
        rf"\textsuperscript{{{number}}}{_escape(note)}"
        for number, note in enumerate(table.footnotes, start=1)
    ]


def _figure(description: str, label: str, file: str) -> str:
    lines = [
        r"\begin{figure}[htbp]",
        r"\centering",
        # So that the figure is found when a paper inputs this file from another folder.
        r"\ifdefined\CurrentFilePath\graphicspath{{\CurrentFilePath/}}\fi",
        rf"{FIT}{{{FIT_HEIGHT}{{\includegraphics[scale=0.8]{{{file}}}}}}}",
        rf"\caption{{{_escape(description.rstrip('.'))}.}}\label{{fig:{label}}}",
        r"\end{figure}",
    ]
    return "\n".join(lines)


def _escape(text: str) -> str:
    return "".join(SPECIAL.get(c) or _typeset(c) for c in one_line(text)).replace("--", "-{}-{}")


def _typeset(character: str) -> str:
    """pdfLaTeX stops at a character that it has no glyph for, so that one is spelt out."""
    letter = unicodedata.normalize("NFD", character).rstrip(ACCENTS)
    accented = character < "\u0180" and letter.isascii()
    known = accented or character in "ßæÆøØłŁ\N{EN DASH}\N{EM DASH}"
    return character if known else f"(U+{ord(character):04X})"
