import numpy as np
import pandas as pd
import pytest
from datasets.generated import features, flows, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.dataset import NO_TIME


def stamps(*texts):
    return [pd.Timestamp(text).value if text else NO_TIME for text in texts]


@pytest.fixture
def times(load, folder):
    def times(cells, **settings):
        table = pd.DataFrame({"when": cells, "bytes": 5, "kind": "ok"})
        path = save(table, folder / "a.csv")
        return load("custom", path, label="kind", time="when", **settings).times().tolist()

    return times


@pytest.mark.parametrize(
    ("form", "unit"),
    [
        (lambda t: t.isoformat(), 1),
        (lambda t: t.tz_localize("UTC").tz_convert("America/St_Johns").isoformat(), 1),
        (lambda t: t.strftime("%Y/%m/%d %H:%M:%S.%f UTC"), 10**3),
        (lambda t: t.strftime("%d.%m.%Y %H:%M"), 60 * 10**9),
        (lambda t: t.strftime("%m/%d/%y %I:%M:%S %p"), 10**9),
        (lambda t: (t + pd.Timedelta("-150min")).strftime("%d/%m/%Y %H:%M:%S -0230"), 10**9),
        (lambda t: f"{t.value // 10**9}.{t.value % 10**9:09}", 1),
        (lambda t: f"{t.value // 10**6},{t.value % 10**6:06}", 1),
        (lambda t: f"{t.value // 10**3}", 10**3),
        (lambda t: f"{t.value}", 1),
        (lambda t: f"{t.value // 10**9:,}.{t.value % 10**9:09}", 1),
        (lambda t: f"{t.value // 10**6:,}".replace(",", "."), 10**6),
        (lambda t: t.strftime("%b %d, %Y %H:%M:%S.%f UTC"), 10**3),
        (lambda t: t.strftime("%d-%B-%Y %H:%M"), 60 * 10**9),
        (lambda t: f"{t.value // 10**6 / 1e12:.12f}E+12", 10**6),
    ],
)
def test_every_form_is_read_exactly(times, small_chunks, form, unit):
    exact = np.random.default_rng(0).integers(10**18, 2 * 10**18, 400) // unit * unit
    cells = [form(pd.Timestamp(value)) for value in exact]
    assert times([*cells, "", "-", "0"]) == [*exact, NO_TIME, NO_TIME, NO_TIME]


def test_times_since_the_start_of_a_capture_keep_their_order(times):
    read = times([0, 5, 10**9, 10**12, 10**15])
    assert read[0] == 0 and read == sorted(set(read))


def test_an_unclear_order_of_day_and_month_is_asked_for(times):
    cells = ["03/04/2024 13:00", "04/04/2024 13:00"]
    with pytest.raises(UserError, match=r"dataset\.day_first"):
        times(cells)
    assert times(cells, day_first=True)[:1] == stamps("2024-04-03 13:00")
    assert times(cells, day_first=False)[:1] == stamps("2024-03-04 13:00")


def test_what_may_be_a_12_hour_clock_is_asked_for(times):
    cells = ["14/02/2018 11:00", "14/02/2018 01:00"]
    with pytest.raises(UserError, match=r"dataset\.day_starts"):
        times(cells)
    assert times(cells, day_starts=7)[1:] == stamps("2018-02-14 13:00")
    assert times(cells, day_starts=0)[1:] == stamps("2018-02-14 01:00")


@pytest.mark.parametrize("cell", ["soon", "31/02/2024", "2024-01-01 25:00", "9" * 19])
def test_a_cell_that_is_no_time_is_refused(times, cell):
    with pytest.raises(UserError, match="when cannot be read as times"):
        times(["2024-01-01", cell])


def test_the_cic_clock(load, folder):
    cells = {
        "7/7/2017 3:56": "2017-07-07 15:56",
        "6/7/2017 12:15": "2017-07-06 12:15",
        "03/07/2017 08:55:58": "2017-07-03 08:55:58",
        "03/07/2017 03:00:00 AM": "2017-07-03 03:00",
        "2017-07-06 02:57:30.566943": "2017-07-06 02:57:30.566943",
        "10/01/1970 03:04:26": None,
    }
    table = flows("cic_ids2017", "traffic_labelling", ["", *["BENIGN"] * len(cells)])
    path = save(table.assign(timestamp=["1/1/2017", *cells]), folder / "a.csv")
    assert load("cic_ids2017", path).times().tolist() == stamps(*cells.values())


@pytest.mark.parametrize(
    ("name", "layout", "label", "named"),
    [
        ("cic_ids2017", "parquet", "Benign", r"publisher \(85 columns\), corrected"),
        ("nsl_kdd", "txt", "normal", r"unsw_nb15: raw \(49 columns\)"),
    ],
)
def test_without_times_the_editions_that_have_them_are_named(
    load, folder, name, layout, label, named
):
    with pytest.raises(UserError, match=named):
        load(name, save(flows(name, layout, [label]), folder / "a.csv")).times()


def test_the_only_column_of_times_is_the_default(load, folder):
    start = pd.date_range("2024-01-01", periods=3, tz="Asia/Tokyo", unit="ns")
    table = pd.DataFrame({"stime": start, "ltime": start.shift(1), "bytes": 5, "kind": "ok"})
    table.to_parquet(folder / "a.parquet")
    with pytest.raises(UserError, match=r"dataset\.time"):
        load("custom", folder, label="kind").times()
    assert list(load("custom", folder, label="kind", ignore=["ltime"]).times()) == list(start.asi8)
    first, last = (load("custom", folder, label="kind", time=n) for n in ("stime", "ltime"))
    assert first.fingerprint != last.fingerprint and features(last) == ["bytes"]
