"""One HTML page with its style and pictures inside, and no script."""

from base64 import b64encode
from html import escape

from idsbench.reports.table import Cell, Picture, Report, Table, one_line

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 96rem; margin: 2rem auto; padding: 0 1rem; }
h1 { line-height: 1.2; }
h2 { margin: 2.5rem 0 0.5rem; font-size: 1.2rem; }
h2, p, li, th span { overflow-wrap: anywhere; }
p, ol { max-width: 52rem; color: #444; }
.lead { color: #000; font-size: 1rem; }
.remarks, ol, nav { font-size: 0.85rem; }
nav a { display: block; }
a { color: #005a8e; }
.scrolls { overflow: auto; max-height: 85vh; width: fit-content; max-width: 100%; }
table { border-spacing: 0; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.55rem; text-align: left; background: #fff; }
td { white-space: nowrap; }
td small { color: #555; }
th { position: sticky; }
thead th { top: 0; z-index: 1; vertical-align: bottom; border-bottom: 2px solid #222; }
th:first-child { left: 0; border-right: 1px solid #ccc; }
thead th:first-child { z-index: 2; }
tbody th { font-weight: normal; }
th div { display: grid; grid-template-columns: var(--names); column-gap: 0.5rem; }
tbody tr:nth-child(even) > * { background: #f3f5f7; }
.not-run { color: #7a3700; background: #fdf0dc; font-style: italic; padding: 0 0.3rem; }
.not-published { color: #6b6b6b; font-size: 0.8em; }
sup { color: #a34a00; line-height: 0; margin-left: 0.15rem; }
img { max-width: 100%; margin-top: 1rem; vertical-align: top; }
@media (max-width: 45rem) {
  th div { display: block; width: 8rem; }
  th span { display: block; }
  th span + span { color: #555; font-size: 0.85em; }
}
@media print { .scrolls { max-height: none; } }
"""


def write(report: Report) -> str:
    links = "".join(
        f'<a href="#table-{number}">{_escape(table.title)}</a>'
        for number, table in enumerate(report.tables)
    )
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_escape(report.title)}</title>\n<style>{STYLE}</style>",
        f"<h1>{_escape(report.title)}</h1>",
        *(f"<p>{_escape(paragraph)}</p>" for paragraph in report.paragraphs),
        f"<nav>{links}</nav>" * (len(report.tables) > 2),
        *(_section(number, table.without()) for number, table in enumerate(report.tables)),
        "</html>\n",
    ]
    return "\n".join(lines)


def _section(number: int, table: Table) -> str:
    count = table.name_count
    # The names share one cell, since only a cell at a known place can stay in view.
    widths = " ".join(
        f"{min(20, 1 + 0.56 * max(len(name), *(len(cell.text) for cell in cells))):.1f}em"
        for name, cells in zip(table.header[:count], table.columns, strict=False)
    )

    def row(texts: list[str], tag: str) -> str:
        return f"<tr><th><div>{_each('span', texts[:count])}</div></th>{_each(tag, texts[count:])}"

    lines = [
        f'<h2 id="table-{number}">{_escape(table.title)}</h2>',
        f'<p class="lead">{_escape(table.lead)}</p>' * bool(table.lead),
        f'<div class="scrolls" tabindex="0"><table style="--names: {widths}">',
        f"<thead>{row(list(map(_escape, table.header)), 'th')}</thead>",
        *(row(texts, "td") for texts in table.texts(_cell, "{}<sup>{}</sup>")),
        "</table></div>",
        f"<ol>{_each('li', list(map(_escape, table.footnotes)))}</ol>" * bool(table.footnotes),
        f'<p class="remarks">{_escape(" ".join([*table.remarks, *table.audit]))}</p>',
        *map(_image, table.draw()),
    ]
    return "\n".join(filter(None, lines))


def _cell(cell: Cell) -> str:
    if cell.absent:
        return f'<span class="{cell.absent.replace(" ", "-")}">{cell.absent}</span>'
    text, interval = map(_escape, cell.parts)
    if cell.link:
        text = f'<a href="{_escape(cell.link)}">{text}</a>'
    return (f"<b>{text}</b>" if cell.best else text) + f" <small>{interval}</small>" * bool(
        interval
    )


def _each(tag: str, contents: list[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)


def _image(picture: Picture) -> str:
    source = f"data:image/png;base64,{b64encode(picture.png).decode()}"
    return f'<img alt="{_escape(picture.description)}" src="{source}">'


def _escape(text: str) -> str:
    return escape(one_line(text))
