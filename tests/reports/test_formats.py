import csv
import io
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from idsbench.reports import charts
from idsbench.reports.formats import WRITERS
from idsbench.reports.table import Cell, Report, Table, figure

NAMES = [
    "=SUM(A1)",
    "[a](b) <script>alert(1)</script> &amp;",
    r"*a* | _b_ `c` ~~d~~ \input{x} $\e$ 5% #1 ^ -- ",
    'Web – Attack "é" ą 攻击',  # noqa: RUF001
    "_under_score",
]
PLAIN = [name.strip() for name in NAMES]


def report(draw=list):
    rows = [[Cell(name, notes=(name,)), figure(0.123456, 0.01, 2)] for name in NAMES]
    return Report(NAMES[1], NAMES, [Table(NAMES[2], [NAMES[0], "F1"], rows, NAMES, draw)])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        if text.strip():
            self.texts.setdefault(self.tags[-1], []).append(text)


def test_markdown_renders_names_as_they_are():
    renderer = MarkdownIt().enable(["table", "strikethrough"])
    page = Page(renderer.render(WRITERS["markdown"](report())))
    assert page.texts["td"][::2] == [f"{name} [{n}]" for n, name in enumerate(PLAIN, start=1)]
    assert page.texts["li"] == PLAIN
    assert not {"a", "script", "em", "code", "s"} & set(page.tags)


def test_html_shows_names_as_they_are_also_in_pictures():
    columns = dict.fromkeys(("one", "two"), [figure(0.5, 0.1, 2)] * 4 + [Cell()])
    pictures = [
        charts.bars(NAMES[2], NAMES[1], NAMES, columns),
        charts.lines(NAMES[2], NAMES[1], NAMES, NAMES, columns),
    ]
    page = Page(WRITERS["html"](report(lambda: pictures)))
    assert page.texts["td"][::2] == page.texts["li"] == PLAIN
    assert "script" not in page.tags
    assert page.tags.count("img") == 2


def test_csv_holds_unrounded_numbers_and_no_formula():
    header, *rows = csv.reader(io.StringIO(WRITERS["csv"](report())))
    assert header == ["table", "'=SUM(A1)", "F1", "F1 margin", "notes"]
    assert rows[0][1:4] == ["'=SUM(A1)", "0.123456", "0.01"]
    assert [row[1] for row in rows[1:]] == PLAIN[1:]
    assert all(row[4].startswith("'=") for row in rows)


@pytest.mark.parametrize("format", WRITERS)
def test_control_characters_are_spelt_out(format):
    table = Table("t", ["name"], [[Cell("one\ntwo\x1b")]])
    text = WRITERS[format](Report("r", [], [table]))
    assert "one two" in text and "\x1b" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    letters = Table("Letters", ["all"], [[Cell("".join(map(chr, range(32, 0x180))))]])
    text = WRITERS["latex"](report()) + WRITERS["latex"](Report("r", [], [letters]))
    (tmp_path / "page.tex").write_text(
        "\\documentclass{article}\\usepackage{booktabs,graphicx}\\begin{document}\n"
        f"{text}\\end{{document}}",
        "utf-8",
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "page.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
