"""However a table is saved, the result is the same, or a message says where the fault is."""

import csv
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from datasets.generated import assert_same, classes, features, flows, save, values

from idsbench._runtime.errors import UserError
from idsbench.datasets.reading.numbers import identifier_number, parse_number
from idsbench.datasets.spec_file import load_spec

LABELS = {
    "nsl_kdd": ["normal", "neptune", "guess_passwd"],
    "unsw_nb15": [("Normal", 0), (" Fuzzers ", 1), ("Backdoors", 1)],
    "bot_iot": [("Normal", "Normal", 0), ("DoS", "TCP", 1), ("DDoS", "TCP", 1)],
    "cic_ids2017": ["BENIGN", "Web Attack \ufffd XSS"],
    "cse_cic_ids2018": ["Benign", "Infilteration"],
    "cic_ddos2019": ["BENIGN", "DrDoS_UDP", "UDP-lag"],
}
LAYOUTS = [(name, layout) for name in LABELS for layout in load_spec(name).layouts]


def resave(table, path, random):
    """Write `table` with a random choice of the ways in which people save files."""

    def chance():
        return random.random() < 0.4

    if chance():
        table = table[random.permutation(table.columns)]
    if chance():
        table = table.rename(columns=lambda name: " " + name.upper().replace("_", " "))
    text = table.to_csv(
        sep=(separator := random.choice([",", ";", "\t"])),
        decimal="," if chance() else ".",
        index=chance(),
        quoting=csv.QUOTE_ALL if chance() else csv.QUOTE_MINIMAL,
        na_rep=random.choice(["", "NaN", "Infinity", "-inf", "N/A"]),
    )
    header, *lines = text.splitlines()
    for junk in (header, "", "  ", separator * header.count(separator)):
        if chance():
            lines.insert(random.integers(len(lines) + 1), junk)
    lines = ["Flows, as exported", ""] * chance() + [header, *lines]
    ends = [["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]][random.integers(4)]
    text = "\ufeff" * chance() + "".join(line + random.choice(ends) for line in lines)
    data = (text.rstrip("\r\n") if chance() else text).encode()
    if chance():
        data = gzip.compress(data)
    if chance():
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("a folder /flows.csv", data)
            archive.writestr("README.txt", "About these flows")
        data = packed.getvalue()
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("seed", range(45))
def test_resaving_changes_nothing(load, folder, small_chunks, monkeypatch, seed):
    name, layout = LAYOUTS[seed % len(LAYOUTS)]
    table = flows(name, layout, LABELS[name] * 15, seed)
    numbers = [column for column in table if table[column].dtype == float]
    table.loc[3, numbers[-1]] = np.nan
    settings = {}
    if seed >= 2 * len(LAYOUTS):
        name, settings = "custom", {"label": load_spec(name).label[0]}
    clean = load(name, save(table, folder / "clean.csv"), **settings)
    monkeypatch.setattr("idsbench.datasets.reading.table_reader.LARGE_BYTES", 0)
    path = resave(table, folder / "saved", np.random.default_rng(seed))
    assert_same(load(name, path, threads=1 + seed % 2, **settings), clean)


@pytest.mark.parametrize(("name", "layout"), LAYOUTS)
def test_each_layout_loads_without_a_header_and_as_parquet(load, folder, name, layout):
    table = flows(name, layout, LABELS[name] * 4)
    clean = load(name, save(table, folder / "clean.csv"))
    assert clean.audit.files_used["clean.csv"].startswith(f"{layout} layout")
    numbers = [c.name for c in clean.columns if c.categories is None]
    np.testing.assert_array_equal(values(clean, numbers), table[numbers].to_numpy(np.float32))
    assert_same(load(name, save(table, folder / "bare.csv", header=False)), clean)
    table.to_parquet(folder / "flows.parquet")
    assert_same(load(name, folder / "flows.parquet"), clean)
    (folder / "flows.parquet.gz").write_bytes(gzip.compress(table.to_parquet()))
    assert_same(load(name, folder / "flows.parquet.gz"), clean)


def test_parquet_types_may_differ_between_files_in_a_zip(load, folder):
    first = flows("cic_ddos2019", "parquet", ["Benign"] * 3).assign(flow_duration=np.int8(7))
    second = flows("cic_ddos2019", "parquet", ["Syn"] * 2, 1).assign(flow_duration=-(2**40))
    with zipfile.ZipFile(folder / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.parquet", first.astype({"label": "category"}).to_parquet())
        archive.writestr("b.parquet", second.to_parquet())
        archive.writestr("c.parquet", second.astype(str).assign(flow_duration="5").to_parquet())
    durations = values(load("cic_ddos2019", folder), ["flow_duration"])
    assert durations.ravel().tolist() == [7] * 3 + [-(2**40)] * 2 + [5] * 2


def test_damaged_dashes_fall_together(load, folder):
    text = flows("cic_ids2017", "parquet", ["Web Attack @ XSS"] * 5).to_csv(index=False).encode()
    for dash in (b"\x96", *(x.encode() for x in ("\ufffd", "\u2013", "ï¿½", "-"))):
        text = text.replace(b"@", dash, 1)
    (folder / "a.csv").write_bytes(text)
    assert classes(load("cic_ids2017", folder)) == ["Web XSS"] * 5


def test_every_dropped_row_is_counted(load, folder):
    table = flows("cic_ids2017", "parquet", ["BENIGN", "", "Bot", "Bot"])
    header, *lines = table.to_csv(index=False).splitlines()
    (folder / "a.csv").write_text("\n".join([header, *lines, header, "," * 77, lines[0][:90]]))
    audit = load("cic_ids2017", folder).audit
    assert audit.rows_read == 7
    reasons = ["no label", "repeated header", "empty row", "cut last line"]
    assert audit.dropped == dict.fromkeys(reasons, 1)


def test_a_cut_anywhere_in_the_last_line_never_makes_a_class(load, folder):
    text = flows("cic_ids2017", "parquet", ["BENIGN", "DoS Hulk"]).to_csv(index=False)
    for cut in (2, 4, 6, 8, 9, 10, 60):
        (folder / "a.csv").write_text(text[:-cut])
        dataset = load("cic_ids2017", folder)
        assert (classes(dataset), dataset.audit.rows_read) == (["Benign"], 2)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda line: "many" + line[line.index(",") :], "'many' in the column protocol"),
        (lambda line: line[:50], "where 78 are expected"),
        (lambda line: line + ",1", "79 fields"),
        (lambda line: line.replace("Bot", '"Bot'), "quote"),
    ],
)
def test_a_fault_is_named_with_its_line(load, folder, small_chunks, end, damage, cause):
    lines = flows("cic_ids2017", "parquet", ["Bot"] * 60).to_csv(index=False).splitlines()
    lines[37:40] = ["", lines[0], damage(lines[39])]
    (folder / "a.csv").write_text(end.join(lines) + end, newline="")
    with pytest.raises(UserError, match=f"a.csv, line 40: .*{cause}"):
        load("cic_ids2017", folder)


def test_a_damaged_first_row_is_not_taken_for_a_title(load, folder):
    text = flows("nsl_kdd", "txt", ["normal"] * 5).to_csv(index=False, header=False)
    (folder / "a.txt").write_text(text[40:])
    with pytest.raises(UserError, match="line 1: it has"):
        load("nsl_kdd", folder)


def test_an_ambiguous_comma_is_not_guessed(load, folder):
    (folder / "a.csv").write_text("size;kind\n7;a\n1,500;b\n")
    with pytest.raises(UserError, match=r"line 3: the comma of '1,500'"):
        load("custom", folder, label="kind")
    assert values(load("custom", folder, label="kind", decimal=",")).ravel().tolist() == [7, 1.5]


def test_line_breaks_in_quotes_survive_chunking(load, folder, small_chunks):
    table = pd.DataFrame({"note": ['a\n"b"', "c\n\nd"] * 2000, "size": 1.5, "kind": "x"})
    dataset = load("custom", save(table, folder / "a.csv"), label="kind")
    assert (len(dataset), dataset.columns[0].categories) == (4000, ('a\n"b"', "c\n\nd"))


def test_limits_are_refused(load, folder, small_chunks):
    (folder / "wide.csv").write_text(",".join(f"c{n}" for n in range(10_001)) + "\n")
    with pytest.raises(UserError, match="10,001 columns"):
        load("custom", folder / "wide.csv", label="c0")
    (folder / "long.csv").write_text("size,kind\n1,a\n" + "9" * 2**21)
    with pytest.raises(UserError, match="line 3: it is over the limit"):
        load("custom", folder / "long.csv", label="kind")


@pytest.mark.parametrize("suffix", [".csv.gz", ".zip", ".parquet"])
def test_a_cut_archive_is_refused(load, folder, suffix):
    table, path = flows("cic_ids2017", "parquet", ["Bot"] * 50), folder / f"a{suffix}"
    table.to_parquet(path) if suffix == ".parquet" else save(table, path)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(UserError, match=f"a{suffix} cannot be read"):
        load("cic_ids2017", folder)


def test_blocks_hold_no_infinity_and_no_negative_zero(load, folder):
    (folder / "a.csv").write_text("size,kind\n-0.0,a\n1e300,a\nInfinity,a\n")
    dataset = load("custom", folder, label="kind")
    (block,) = dataset.blocks(features(dataset))
    assert block.tobytes() == np.float32([0, np.nan, np.nan]).tobytes()
    assert block.flags.writeable and block.flags.c_contiguous


@pytest.mark.parametrize(
    ("text", "mark", "number"),
    [
        ("1.234,5", ",", 1234.5),
        ("1,234.5", ".", 1234.5),
        ("1 234", ".", 1234),
        ("4,4E8", ",", 4.4e8),
        ("0x0303", ".", 771),
        ("1.5", ",", None),
        ("1,5", ".", None),
        ("1_0", ".", None),
        ("192.168.100.150", ",", None),
    ],
)
def test_numbers(text, mark, number):
    assert parse_number(text, mark) == number


def test_identifiers_become_numbers_that_keep_their_meaning():
    assert identifier_number(b"0x0050") == identifier_number(b"80.0") == 80
    assert identifier_number(b"01/03/2018 09:56:59") == identifier_number(b"2018-03-01 09:56:59")
    assert len({np.float32(identifier_number(b"192.168.100.%d" % n)) for n in range(255)}) == 255
