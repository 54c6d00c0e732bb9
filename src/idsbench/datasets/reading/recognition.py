"""What a file is, from its first lines: its format, its separator and where the rows begin."""

import codecs
import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from idsbench._runtime.errors import UserError, listed
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.reading.dialects import Dialect
from idsbench.datasets.reading.layouts import Shape, by_header, by_values, is_number
from idsbench.datasets.reading.numbers import decimal_mark
from idsbench.datasets.reading.sources import SPREADSHEETS, Source
from idsbench.datasets.spec import Kind, Spec

MAX_LINE_BYTES = 2**20
MAX_COLUMNS = 10_000
HEAD_LINES = 200
SEPARATORS = ",;\t|"
JSON_LINES = "{"
"""In the place of a separator."""
CAPTURE = re.compile(
    rb"\xa1\xb2(\xc3\xd4|\x3c\x4d)|(\xd4\xc3|\x4d\x3c)\xb2\xa1|\n\r\r\n.{4}(M<|\x1a\+)", re.S
)
"""The first bytes of pcap and pcapng files."""
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?((#|//).*\n)*(?=[\s\[]*{\s*")')


class UnrecognisedError(UserError):
    """The file is no table of this dataset. The message is the reason."""


class NoTableError(UnrecognisedError):
    """The file is no table at all, in any form that is read."""


def recognise(source: Source, spec: Spec) -> Shape:
    start = source.start(12)
    if CAPTURE.match(start):
        raise NoTableError(
            "it is a packet capture. Run a flow meter on it first, such as Zeek (zeek -r FILE) "
            "or CICFlowMeter, and give the flows that it writes"
        )
    if start.startswith(b"PAR1"):
        with source.open_parquet() as file:
            header = file.schema_arrow.names
        shape = _recognise_names(source, header, spec)
    else:
        shape = _recognise_text(source, spec)
    if set(spec.label_columns) & set(shape.columns):
        return shape
    path = f"{source.path.parent.name}/{source.name}"
    label = LabelMap(spec).in_name(path) if spec.labelled_by_name else None
    if spec.label_required and not label:
        name = ", and its name is that of no class" if spec.labelled_by_name else ""
        raise UnrecognisedError(f"it lacks the label column, {listed(spec.label_columns)}{name}")
    return replace(shape, label=label)


def _recognise_text(source: Source, spec: Spec) -> Shape:
    with source.open_text(spec.encoding) as stream:
        head = stream.read(MAX_LINE_BYTES + 1)
    if not head.removeprefix(codecs.BOM_UTF8).strip():
        raise NoTableError("it is empty")
    lines = head.splitlines(keepends=True)
    if len(head) > MAX_LINE_BYTES and len(lines) > 1:
        lines.pop()  # It goes on beyond the head.
    lines = lines[:HEAD_LINES]
    if b"\0" in b"".join(lines)[:100]:
        if source.name.lower().endswith((*SPREADSHEETS, ".numbers")):
            raise NoTableError("it is a spreadsheet that cannot be opened; save it as CSV in UTF-8")
        if head[257:262] == b"ustar":
            raise NoTableError("it is a tar archive; unpack it first")
        remedy = "set dataset.encoding=utf-16" if spec.custom else "save it as UTF-8"
        raise NoTableError(f"it is neither text nor Parquet (if it is UTF-16, {remedy})")
    if len(lines[0]) > MAX_LINE_BYTES:
        raise NoTableError(f"its first line is over the limit of {MAX_LINE_BYTES:,} bytes")
    if start := _JSON_START.match(head):
        return _recognise_json(source, spec, head, start.end())
    dialect = Dialect.of(lines)
    texts = [dialect.header(line).decode("utf-8", "replace") for line in lines]
    splits = {
        separator: [_split(text, separator) for text in texts]
        for separator in SEPARATORS
        if separator == "," or separator.encode() in head
    }
    for number in range(len(lines)):
        for separator, rows in splits.items():
            below = [row for row in rows[number + 1 : number + 20] if any(row)]
            if shape := by_header(_fit_to_rows(rows[number], below), spec):
                _check_width(source, shape.header)
                with source.open_text(spec.encoding):  # For its message about a wrong encoding.
                    spec.decode(lines[number])
                first = number + 1
                while first < len(lines) and dialect.is_comment(lines[first]):
                    first += 1
            elif shape := by_values([rows[number], *below], spec):
                # A damaged first row is no title: reading it gives the message.
                first = next((n for n in range(number) if _is_data(rows[n])), number)
            else:
                continue
            numeric = shape.positions(spec, Kind.NUMBER)
            values = (row[i] for row in rows[first:] for i in numeric if i < len(row))
            return replace(
                shape,
                separator=separator,
                offset=sum(map(len, lines[:first])),
                decimal=spec.decimal or decimal_mark(values),
                dialect=dialect,
            )
    raise UnrecognisedError(_mismatch([row for rows in splits.values() for row in rows], spec))


def _recognise_json(source: Source, spec: Spec, head: bytes, offset: int) -> Shape:
    from idsbench.datasets.reading.json_lines import all_keys, is_zeek, parse_object

    if not any(map(parse_object, head[offset:].lstrip().splitlines()[:2])):
        raise NoTableError("it is JSON, but not one object a line, which jq -c '.[]' writes")
    header = all_keys(source, spec.encoding, *source.stamp)
    shape = _recognise_names(source, header, spec)
    if is_zeek(header) and not spec.label_required:  # A field that no row sets is nowhere named.
        unset = [name for name in spec.layouts[shape.layout] if name not in shape.columns]
        shape = by_header(header + spec.features(unset), spec) or shape
    return replace(shape, separator=JSON_LINES, offset=offset, decimal=spec.decimal)


def _recognise_names(source: Source, header: list[str], spec: Spec) -> Shape:
    _check_width(source, header)
    if not (shape := by_header(header, spec)):
        raise UnrecognisedError(_mismatch([header], spec))
    return shape


def _split(line: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [value.strip() for value in fields]


def _check_width(source: Source, header: Sequence[str]) -> None:
    if len(header) > MAX_COLUMNS:
        raise UserError(f"{source.name} has {len(header):,} columns. The limit is {MAX_COLUMNS:,}.")


def _fit_to_rows(header: list[str], rows: list[list[str]]) -> list[str]:
    """Name the field that every row has and the header lacks: a trailing one, or an index."""
    if len(rows) > 1 and all(len(row) == len(header) + 1 for row in rows[:-1]):
        if not any(row[-1] for row in rows[:-1]):
            return [*header, ""]
        if all(row[0].isdigit() for row in rows) and len({row[0] for row in rows}) == len(rows):
            return ["", *header]
    return header


def _is_data(row: list[str]) -> bool:
    """Mostly numbers, but not the header 0, 1, 2... that pandas gives to unnamed columns."""
    numbers = list(filter(is_number, row))
    return len(numbers) > max(3, len(row) / 2) and numbers != list(map(str, range(len(numbers))))


def _mismatch(rows: list[list[str]], spec: Spec) -> str:
    """Why none of `rows` is a header."""
    found = max(({spec.column(name) for name in row[:MAX_COLUMNS]} for row in rows), key=len)
    wanted = next(iter(spec.layouts.values()))
    missing = [name for name in wanted if name not in found]
    reasons = [f"it has no column {listed(missing, 4)}"] if missing else []
    if spec.custom or not missing:
        reasons.append(f"its columns seem to be {listed(max(rows, key=len), 100)}")
    if spec.custom and any("\ufffd" in name for row in rows for name in row):
        reasons.append(f"it is not {spec.encoding} text, so set dataset.encoding")
    return "; ".join(reasons)
