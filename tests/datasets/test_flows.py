import numpy as np
import pytest
from datasets.generated import classes, features, flows, save, values

from idsbench._runtime.errors import UserError
from idsbench.datasets.dataset import Column
from idsbench.datasets.flows import load_flows
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.spec_file import load_spec


@pytest.fixture
def read(tmp_path):
    def read(name, path, columns, **settings):
        settings |= {"name": name, "max_rows": 1}
        return load_flows(settings, path, columns, cache_dir=tmp_path / "cache", threads=2)

    return read


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("width", [41, 43])
def test_every_flow_is_kept_in_order(load, read, folder, header, width):
    table = flows("nsl_kdd", "txt", ["pod", "normal", "pod"])
    trained = load("nsl_kdd", save(table, folder / "a.csv"))
    table.loc[1, "label"] = ""
    path = save(table.iloc[:, :width], folder / "KDDTest-21.txt", header=header)
    new = read("nsl_kdd", path, [c for c in trained.columns if not c.identifier])
    np.testing.assert_array_equal(values(new, features(trained)), values(trained))
    assert classes(new) == (["pod", None, "pod"] if width == 43 else [None] * 3)


@pytest.mark.parametrize("name", ["demo", "custom", "nsl_kdd"])
def test_any_table_with_the_wanted_columns(read, folder, name):
    (folder / "a.csv").write_text("other,Service,duration\nx,80,1\ny,443,\n")
    columns = [Column("duration"), Column("service", ("80", "http"))]
    new = read(name, folder, columns, label="kind")
    assert {c.name: c.categories for c in new.columns}["service"] == ("443", "80")
    np.testing.assert_array_equal(values(new, ["duration", "service"]), [[1, 1], [np.nan, 0]])
    for missing in (["jitter"], ["jitter", "hot", "land"]):
        with pytest.raises(UserError, match="jitter"):
            read(name, folder, [*columns, *map(Column, missing)], label="kind")


def test_merged_flows_get_their_year(read, folder):
    save(flows("cic_ids2017", "machine_learning_cve", ["DoS Hulk"]), folder / "a.csv")
    save(flows("cse_cic_ids2018", "processed", ["DoS attacks-Hulk", "Bot"]), folder / "b.csv")
    new = read("cic_merged", folder, [Column("flow_duration")])
    assert classes(new) == ["DoS Hulk (2017)", "DoS Hulk (2018)", "Bot"]


@pytest.mark.parametrize("name", ["cic_ids2017", "cic_ddos2019", "cic_merged", "custom"])
def test_the_meters_placeholders_are_no_labels(read, folder, name):
    labels = ["NeedManualLabel", "No Label", "Need Manual Label", "NO_LABEL", "Benign"]
    save(flows("cse_cic_ids2018", "processed", labels), folder / "a.csv")
    new = read(name, folder, [Column("flow_duration")], label="label")
    assert classes(new) == [None] * 4 + ["Benign"]


@pytest.mark.parametrize("name", ["cic_ids2017", "cic_ddos2019", "cse_cic_ids2018"])
@pytest.mark.parametrize("rows", [1, 5])
def test_the_java_meters_flows_need_no_header(read, folder, name, rows):
    table = flows("cse_cic_ids2018", "processed_with_addresses", ["No Label"] * rows)
    wanted = list(table.columns[7:-1])
    new = read(name, save(table, folder / "a.csv", header=False), list(map(Column, wanted)))
    np.testing.assert_array_equal(values(new, wanted), table[wanted].astype(np.float32))


def test_the_corrected_meters_later_name_for_a_connections_time(read, folder):
    table = flows("cic_ids2017", "corrected", ["Benign"] * 3)
    later = table.rename(columns={"total_tcp_flow_time": "Total Connection Flow Time"})
    wanted = ["total_tcp_flow_time"]
    new = read("cic_ids2017", save(later, folder / "a.csv"), list(map(Column, wanted)))
    np.testing.assert_array_equal(values(new, wanted), table[wanted].astype(np.float32))


def test_full_width_labels_are_the_plain_ones_and_a_damaged_dash_is_still_a_dash():
    labels = LabelMap(load_spec("cic_ids2017"))
    for plain in ("BENIGN", "DoS-Hulk", "Botnet-Attempted"):
        assert labels.leaf("".join(chr(ord(c) + 0xFEE0) for c in plain)) == labels.leaf(plain)
    assert labels.leaf("Web Attack ï¿½ XSS").attack == "Web XSS"
