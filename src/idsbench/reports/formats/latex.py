"""LaTeX tables to `\\input`. They compile with pdfLaTeX, booktabs and graphicx."""

import unicodedata

from idsbench.reports.table import Report, Table, one_line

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
    }
)
ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"
"""Those that LaTeX's default font encoding has."""


def write(report: Report) -> str:
    comments = [r"Needs \usepackage{booktabs,graphicx}.", *report.paragraphs]
    blocks = ["\n".join(f"% {one_line(comment)}" for comment in comments)]
    return "\n\n".join(blocks + [_table(report.title, table) for table in report.tables]) + "\n"


def _table(title: str, table: Table) -> str:
    rows = table.texts(_escape, r"{}\textsuperscript{{{}}}")
    notes = [
        rf"\textsuperscript{{{number}}}{_escape(note)}"
        for number, note in enumerate(table.footnotes, start=1)
    ]
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\small",
        rf"\caption{{{_escape(' '.join([f'{title}. {table.title}.', *table.remarks]))}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{'l' * len(table.header)}}}",
        r"\toprule",
        " & ".join(map(_escape, table.header)) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}}",
        *(rf"\par{{\footnotesize\raggedright {note}\par}}" for note in notes),
        r"\end{table}",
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
