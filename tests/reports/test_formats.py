import csv
import io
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
    return Report(NAMES[1], NAMES, [Table(NAMES[2], [NAMES[0], "F1"], rows, NAMES, draw, NAMES[1])])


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
    columns = dict.fromkeys(("one", NAMES[2]), [figure(0.5, 0.1, 2)] * 4 + [Cell()])
    pictures = [
        charts.bars(NAMES[2], NAMES[1], NAMES, columns),
        charts.lines(NAMES[2], NAMES[1], NAMES, NAMES, columns),
        charts.matrix(NAMES[2], NAMES[1], NAMES, dict.fromkeys(NAMES, columns["one"])),
    ]
    page = Page(WRITERS["html"](report(lambda: pictures)))
    assert page.texts["span"][1:] == page.texts["li"] == PLAIN
    assert "script" not in page.tags
    assert page.tags.count("img") == 3


def test_csv_holds_unrounded_numbers_and_no_formula():
    header, *rows = csv.reader(io.StringIO(WRITERS["csv"](report())))
    assert header == ["table", "'=SUM(A1)", "F1", "F1 margin", "best in", "notes"]
    assert rows[0][1:4] == ["'=SUM(A1)", "0.123456", "0.01"]
    assert [row[1] for row in rows[1:]] == PLAIN[1:]
    assert all(row[5].startswith(f"{NAMES[1]} =SUM") for row in rows)


@pytest.mark.parametrize("format", WRITERS)
def test_control_characters_are_spelt_out(format):
    table = Table("t", ["name"], [[Cell("one\ntwo\x1b")]])
    text = WRITERS[format](Report("r", [], [table]))
    assert "one two" in text and "\x1b" not in text


@pytest.mark.parametrize(
    ("format", "best"),
    [("markdown", "**0.90"), ("html", "<b>0.90"), ("latex", r"\textbf{0.90"), ("csv", ",Ours,")],
)
def test_the_lead_the_best_and_both_kinds_of_absence_are_written(format, best):
    unpublished = Cell(absent="not published")
    rows = [
        [Cell("a"), unpublished, unpublished, Cell("0.90", 0.9, best=True)],
        [Cell("b"), unpublished, Cell("0.7", 0.7), Cell(absent="not run")],
    ]
    table = Table("t", ["name", "Nowhere", "Published", "Ours"], rows, lead="a wins.")
    text = WRITERS[format](Report("r", [], [table]))
    assert all(part in text for part in ("a wins.", best, "not run", "not published"))
    assert ("Nowhere" in text) == (format == "csv")


def test_csv_joins_tables_with_other_columns():
    tables = [Table(name, ["name", name], [[Cell("x"), figure(1, None, 0)]]) for name in "ab"]
    rows = csv.DictReader(io.StringIO(WRITERS["csv"](Report("r", [], tables))))
    assert [(row["a"], row["b"]) for row in rows] == [("1", ""), ("", "1")]


@pytest.mark.parametrize(
    ("value", "margin", "text"),
    [(0.5, 0.25, "0.50 ± 0.25"), (0.625, 4.76, "0.62 (0 to 1)"), (0.99, 0.04, "0.99 (0.95 to 1)")],
)
def test_no_interval_or_axis_leaves_the_range_of_a_score(value, margin, text, monkeypatch):
    cell = figure(value, margin, 2, limits=(0, 1))
    assert cell.text == text
    monkeypatch.setattr(charts.canvas, "png", lambda axes: axes.get_xlim())
    low, high = charts.bars("", "", ["a"], {"F1": [cell]}).png
    assert 0 == low < value < high <= 1
