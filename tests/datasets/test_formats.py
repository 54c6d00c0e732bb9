"""Zeek's logs, nfdump's output and spreadsheets give what the same table gives as CSV."""

import gzip
import json
import zipfile
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd
import pytest
from datasets.generated import assert_same, counts, features, flows, save, values

from idsbench._runtime.errors import UserError
from idsbench.datasets.flows import load_flows


@pytest.fixture(autouse=True, params=[0, 2**30], ids=["compiled", "arrow"])
def parser(request, monkeypatch):
    monkeypatch.setattr("idsbench.datasets.reading.table_reader.LARGE_BYTES", request.param)


@pytest.fixture
def table():
    random, rows = np.random.default_rng(0), 300

    def some(*choices):
        return [choices[i] for i in random.integers(len(choices), size=rows)]

    return pd.DataFrame(
        {
            "ts": (1.7e9 + random.uniform(0, 1e5, rows)).round(6),
            "uid": [f"C{i}x" for i in range(rows)],
            "id.orig_p": random.integers(1024, 60000, rows),
            "service": ["-"] * 250 + some("dns", '"http', "ssl,http", "-")[:50],
            "duration": some("-", *random.exponential(9, 99).round(6).tolist()),
            "orig_bytes": some("-", *range(0, 900, 7)),
            "local_orig": some("T", "F", "-"),
            "label": some("Benign", "Malicious"),
        }
    )


def zeek_log(table):
    head = ["#separator \\x09", "#unset_field\t-", "\t".join(["#fields", *table])]
    rows = ["\t".join(map(str, row)) for row in table.to_numpy()]
    return "\n".join([*head, "#types" + "\tstring" * table.shape[1], *rows, "#close\t2024", ""])


def json_lines(table):
    words = {"T": True, "F": False, "ssl,http": ["ssl", "http"]}
    return "".join(
        json.dumps({key: words.get(cell, cell) for key, cell in row.items() if cell != "-"}) + "\n"
        for row in table.to_dict("records")
    )


def write_workbook(path, sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    with zipfile.ZipFile(path, "w") as book:
        named = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        links = "".join(
            f'<Relationship Id="{n}" Type="/worksheet" Target="worksheets/{n}.xml"/>'
            for n in sheets
        )
        book.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/'
            'officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>'
            "</Relationships>",
        )
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{named}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, rows in sheets.items():
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            sheet = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{name}.xml", sheet)


FORMS = {
    "log": zeek_log,
    "crlf": lambda t: "\ufeff" + zeek_log(t).replace("\n", "\r\n"),
    "two logs": lambda t: zeek_log(t[:100]) + zeek_log(t[100:]),
    "json": json_lines,
    "json without a last line end": lambda t: "\ufeff" + json_lines(t).strip(),
    "json below a comment": lambda t: "# flows\n" + json_lines(t),
    "gzip": lambda t: gzip.compress(json_lines(t).encode()),
    "sheet": None,
}


@pytest.mark.parametrize("form", FORMS)
def test_training_and_predicting_read_what_csv_gives(load, folder, table, small_chunks, form):
    expected = load("custom", save(table, folder / "plain.csv"), label="label")
    if form == "sheet":
        rows = [["Flows"], list(table), *table.to_numpy()]
        write_workbook(path := folder / "a.xlsx", {"about": [["No flows here"]], "flows": rows})
    else:
        data = FORMS[form](table)
        (path := folder / "conn.log").write_bytes(data if form == "gzip" else data.encode())
    dataset = load("custom", path, label="label")
    assert features(dataset) == ["duration", "local_orig", "orig_bytes", "service"]
    assert_same(dataset, expected)
    np.testing.assert_array_equal(dataset.times(), expected.times())

    columns = [column for column in expected.columns if not column.identifier]
    settings = {"name": "custom", "label": "label"}
    new = load_flows(settings, path, columns, cache_dir=folder.parent / "cache", threads=1)
    assert list(new.columns) == columns
    np.testing.assert_array_equal(values(new), values(expected))
    assert new.places()[:100].tolist() == list(range(1, 101))


def test_a_field_that_no_json_row_sets_is_unset_when_predicting(load, folder, table):
    trained = load("custom", save(table, folder / "plain.csv"), label="label")
    (folder / "new.json").write_text(json_lines(table[:5].drop(columns="label")))
    columns = [column for column in trained.columns if not column.identifier]
    settings = {"name": "custom", "label": "label"}
    new = load_flows(settings, folder / "new.json", columns, cache_dir=folder / "c", threads=1)
    assert {column.name: column.categories for column in new.columns}["service"] == ("-",)


@pytest.mark.parametrize("form", [zeek_log, json_lines])
def test_a_cut_last_line_is_dropped_and_a_bad_one_named(load, folder, table, small_chunks, form):
    lines = [line for line in form(table).splitlines(True) if not line.startswith("#close")]
    (folder / "a.log").write_text("".join(lines)[:-40])
    assert load("custom", folder, label="label").audit.dropped == {"cut last line": 1}
    lines[199] = lines[199][:20] + "\n"
    (folder / "a.log").write_text("".join(lines))
    with pytest.raises(UserError, match=r"a\.log, line 200"):
        load("custom", folder, label="label")


def test_a_json_array_is_refused_with_a_remedy(load, folder, table):
    table.to_json(folder / "a.json", orient="records")
    with pytest.raises(UserError, match="one object a line"):
        load("custom", folder, label="label")


def test_logs_with_other_columns_cannot_be_joined(load, folder, table):
    (folder / "a.log").write_text(zeek_log(table) + zeek_log(table[table.columns[::-1]]))
    with pytest.raises(UserError, match="line 308"):
        load("custom", folder, label="label")


@pytest.mark.parametrize("as_log", [True, False])
def test_iot23_parts_its_labels_with_spaces(load, folder, as_log):
    table = flows("iot23", "conn", [("benign", "-"), ("Malicious", "C&C-HeartBeat")])
    expected = load("iot23", save(table, folder / "plain.csv"))
    last = list(table)[-3:]
    table["   ".join(last)] = table[last].map(str).agg("   ".join, axis=1)
    table = table.drop(columns=last)
    (folder / "a").write_text(zeek_log(table) if as_log else table.to_csv(index=False))
    assert_same(load("iot23", folder / "a"), expected)
    assert counts(expected) == {"Benign": 1, "C&C Heartbeat": 1}


def test_nfdump_shortens_numbers_and_adds_a_summary(load, folder):
    (folder / "a.csv").write_text(
        "Bytes,Radio,class\n   913,4G,a\n 4.8 M,5G,b\n 2.1 G,4G,b\nSummary\nflows,bytes\n3,2.1 G\n"
    )
    dataset = load("custom", folder, label="class")
    assert values(dataset, ["Bytes"]).ravel().tolist() == [913, 4.8e6, np.float32(2.1e9)]
    assert dataset.columns[1].categories == ("4G", "5G")


@pytest.mark.parametrize("start", ["d4c3b2a1", "a1b23c4d", "0a0d0d0a6c0000004d3c2b1a"])
@pytest.mark.parametrize("name", ["custom", "iot23"])
def test_a_capture_is_sent_to_a_flow_meter(load, folder, start, name):
    (folder / "traffic").write_bytes(bytes.fromhex(start) + bytes(40))
    with pytest.raises(UserError, match=r"packet capture.*Zeek"):
        load(name, folder)
