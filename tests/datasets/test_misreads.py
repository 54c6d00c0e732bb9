"""Files that could be read as something else without a word."""

import numpy as np
import pandas as pd
import pytest
from datasets.generated import assert_same, save, values

from idsbench._runtime.errors import UserError
from idsbench.datasets.flows import load_flows

ROWS = 1500


def table(**columns):
    random = np.random.default_rng(0)
    usual = {
        "dur": random.exponential(5, ROWS).round(3),
        "proto": random.choice(["tcp", "udp"], ROWS),
        "kind": random.choice(["ok", "dos"], ROWS),
        "state": random.choice(["open", "shut"], ROWS),
    }
    return pd.DataFrame(usual | columns)


@pytest.mark.parametrize("distance", [1, 2, 40, 1000])
@pytest.mark.parametrize("column", ["dur", "proto", "state"])
@pytest.mark.parametrize("closing", ['"{}', '{}"'])
@pytest.mark.parametrize("chunk_bytes", [6000, 2**22])
def test_stray_quotes_swallow_no_rows(
    load, folder, monkeypatch, distance, column, closing, chunk_bytes
):
    monkeypatch.setattr("idsbench.datasets.reading.table_reader.CHUNK_BYTES", chunk_bytes)
    rows = table().astype(str)
    rows.loc[300, column] = '"' + rows[column][300]
    rows.loc[300 + distance, column] = closing.format(rows[column][300 + distance])
    (folder / "a.csv").write_text("\n".join(map(",".join, [rows.columns, *rows.to_numpy()])))
    with pytest.raises(UserError, match=r"line 302: a quote"):
        load("custom", folder, label="kind")


def test_a_quote_that_outruns_a_cell_is_named(load, folder):
    (folder / "a.csv").write_text('dur,kind,state\n1,ok,"open\n' + "2,dos,shut\n" * 20_000)
    with pytest.raises(UserError, match="line 2: a quote is never closed"):
        load("custom", folder, label="kind")


def test_prose_may_have_commas_and_line_breaks(load, folder):
    prose = "Seen once,\nthen, later, twice.\nClosed, at last."
    dataset = load("custom", save(table(state=prose), folder / "a.csv"), label="kind")
    assert (len(dataset), dataset.columns[-1].categories) == (ROWS, (prose,))


@pytest.mark.parametrize("share", [0.001, 0.06, 0.5, 0.99])
@pytest.mark.parametrize("digits", [3, -1])
def test_a_placeholder_makes_no_category(load, folder, share, digits):
    rows = table().round(digits)
    gaps = np.arange(ROWS) >= ROWS * (1 - share)

    def read(word):
        typed = rows.assign(dur=rows.dur.astype(str).mask(gaps, word))
        return load("custom", save(typed, folder / f"a{word}.csv"), label="kind")

    assert_same(read("Unknown"), read(""))
    with pytest.raises(UserError, match="'timeout' in the column dur"):
        read("timeout")


@pytest.mark.parametrize("start", [3 * 10**9, -(10**11), 2**52])
@pytest.mark.parametrize("form", ["csv", "compiled", "parquet"])
def test_large_whole_numbers_stay_distinct(load, folder, tmp_path, monkeypatch, start, form):
    exact = start + np.random.default_rng(1).choice(6000, ROWS, replace=False)
    if form == "compiled":
        monkeypatch.setattr("idsbench.datasets.reading.table_reader.LARGE_BYTES", 0)
    rows = table(counter=exact)
    rows.to_parquet(folder / "a.parquet") if form == "parquet" else save(rows, folder / "a.csv")
    dataset = load("custom", folder, label="kind")
    held = values(dataset, ["counter"])[:, 0].astype(np.int64)
    np.testing.assert_array_equal(held + dataset.columns[0].offset, exact)

    new = save(rows[:5], tmp_path / "new.csv")
    flows = load_flows({"name": "custom"}, new, dataset.columns, cache_dir=tmp_path, threads=1)
    np.testing.assert_array_equal(values(flows, ["counter"])[:, 0], held[:5])


def test_the_offset_ignores_test_rows_and_a_few_far_values(load, folder):
    exact = 3 * 10**9 + np.random.default_rng(1).choice(6000, ROWS, replace=False)
    exact[:30] = 0
    alone = load("custom", save(table(counter=exact), folder / "a.csv"), label="kind")
    assert len(np.unique(values(alone, ["counter"]))) == len(np.unique(exact))
    test = save(table(counter=exact + 10**12), folder / "b.csv")
    assert load("custom", folder, label="kind", test_path=str(test)).columns == alone.columns


@pytest.mark.parametrize("starts", [[0, 10**10, 10**12], [2**62]])
def test_numbers_that_no_shift_keeps_apart_are_named(load, folder, starts):
    random = np.random.default_rng(1)
    exact = random.choice(starts, ROWS) + random.choice(6000, ROWS, replace=False)
    path = save(table(counter=exact), folder / "a.csv")
    assert "numbers in counter round" in load("custom", path, label="kind").audit.notes[0]
    with pytest.raises(UserError, match=r"in counter round.*no other feature"):
        load("custom", path, label="kind", ignore=["dur"])
    assert len(load("custom", path, label="kind", ignore=["dur"], features=["counter"])) == ROWS


def test_a_category_is_one_in_any_case_or_width(load, folder):
    rows = table(state=np.resize(["S0", "SF", "BitTorrent", "IPv6"], ROWS))
    clean = load("custom", save(rows, folder / "a.csv"), label="kind")
    rows.loc[:5, "proto"] = rows.proto.str.upper()
    rows.loc[6:9, "proto"] = rows.proto.str.title()
    rows.loc[10:20, "proto"] = rows.proto.str.replace("p", "\uff50")
    dataset = load("custom", save(rows, folder / "b.csv"), label="kind")
    assert_same(dataset, clean)
    rows.loc[:3, "state"] = rows.state.str.upper()
    assert (
        len(load("custom", save(rows, folder / "c.csv"), label="kind").columns[2].categories) == 4
    )


@pytest.mark.parametrize(
    "codes",
    [["S", "Sr", "SR", "Dd", "ShADadFf", "ShADadfF"], ["e", "e s", "e S", "e d", "e D", "eU"]],
)
def test_case_stays_where_letters_are_codes(load, folder, codes):
    path = save(table(state=np.resize(codes, ROWS)), folder / "a.csv")
    assert load("custom", path, label="kind").columns[-1].categories == tuple(sorted(codes))
