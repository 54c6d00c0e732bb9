"""One HTML page with its style and pictures inside, and no script."""

from base64 import b64encode
from html import escape

from idsbench.reports.table import Picture, Report, Table, one_line

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 90rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2.5rem 0 0.5rem; font-size: 1.2rem; }
p, ol { max-width: 52rem; color: #444; }
ol { font-size: 0.85rem; }
div { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.55rem; text-align: left; white-space: nowrap; }
th { border-bottom: 2px solid #222; }
tbody tr:nth-child(even) { background: #f3f5f7; }
sup { color: #a34a00; line-height: 0; margin-left: 0.15rem; }
img { max-width: 100%; margin-top: 1rem; vertical-align: top; }
"""


def write(report: Report) -> str:
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_escape(report.title)}</title>\n<style>{STYLE}</style>",
        f"<h1>{_escape(report.title)}</h1>",
        *(f"<p>{_escape(paragraph)}</p>" for paragraph in report.paragraphs),
        *map(_section, report.tables),
        "</html>\n",
    ]
    return "\n".join(lines)


def _section(table: Table) -> str:
    rows = table.texts(_escape, "{}<sup>{}</sup>")
    lines = [
        f"<h2>{_escape(table.title)}</h2>",
        f"<p>{_escape(' '.join(table.remarks))}</p>" * bool(table.remarks),
        f"<div><table>\n<thead><tr>{_each('th', list(map(_escape, table.header)))}</tr></thead>",
        *(f"<tr>{_each('td', row)}</tr>" for row in rows),
        "</table></div>",
        f"<ol>{_each('li', list(map(_escape, table.footnotes)))}</ol>" * bool(table.footnotes),
        *map(_image, table.draw()),
    ]
    return "\n".join(filter(None, lines))


def _each(tag: str, contents: list[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)


def _image(picture: Picture) -> str:
    source = f"data:image/png;base64,{b64encode(picture.png).decode()}"
    return f'<img alt="{_escape(picture.description)}" src="{source}">'


def _escape(text: str) -> str:
    return escape(one_line(text))
