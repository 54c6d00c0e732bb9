import numpy as np
import pandas as pd
import pytest
from datasets.generated import counts, features, values

from idsbench._runtime.errors import UserError


@pytest.mark.parametrize(
    ("name", "rows", "leaves", "width"),
    [
        ("unsw_nb15", 82_332, 10, 42),
        ("cic_ids2017", 43_419, 16, 82),
        ("cse_cic_ids2018", 9_877, 15, 77),
        ("cic_ddos2019", 104_528, 11, 77),
        ("bot_iot", 11_256, 9, 10),
        ("cic_merged", 53_296, 29, 77),
        ("ton_iot", 211_043, 10, 33),
        ("iot23", 46_662, 7, 14),
        ("nf_unsw_nb15", 71_709, 10, 38),
        ("nf_ton_iot", 50_822, 10, 38),
        ("nf_bot_iot", 45_317, 5, 38),
    ],
)
def test_every_row_is_read_and_every_label_known(load, shared, name, rows, leaves, width):
    dataset = load(name, data_dir=shared / "data")
    assert (dataset.audit.rows_read, len(dataset)) == (rows, rows)
    assert (len(counts(dataset)), len(features(dataset))) == (leaves, width)
    assert list(dataset.labels.names) == ["binary", "category", "attack"]
    assert not any("not known" in note for note in dataset.audit.notes)
    assert (dataset.complete, dataset.lacking) == (name == "ton_iot", ())


def test_nsl_kdd_has_the_published_counts(load, shared):
    dataset = load("nsl_kdd", data_dir=shared / "data", without_parts=["test_21"])
    codes, names = dataset.labels.at("category")
    assert names == ("DoS", "Normal", "Probe", "R2L", "U2R")
    assert np.bincount(codes[dataset.parts["test"]]).tolist() == [7460, 9711, 2421, 2885, 67]
    assert (len(dataset.parts["train"]), dataset.audit.rows_read) == (125_973, 148_517)
    assert set(dataset.audit.files_used) == {"KDDTrain+.txt", "KDDTest+.txt"}
    assert len(features(dataset)) == 41
    assert dataset.complete


def test_arff_holds_the_same_flows_as_text(load, shared):
    arff, text = (load("nsl_kdd", shared / f"data/nsl_kdd/KDDTest-21.{x}") for x in ("arff", "txt"))
    np.testing.assert_array_equal(values(arff), values(text))
    assert counts(arff, "binary") == counts(text, "binary")


@pytest.mark.parametrize(
    ("layout", "rows", "recognised"),
    [
        ("bot_iot/full", 1109, "full"),
        ("bot_iot/per_attack", 142, "per_attack"),
        ("cic_ddos2019/publisher", 5739, "ddos2019"),
        ("cic_ids2017/machine_learning_cve", 13_007, "machine_learning_cve"),
        ("cic_ids2017/traffic_labelling", 1652, "traffic_labelling"),
        ("cse_cic_ids2018/corrected", 5000, "corrected"),
        ("cse_cic_ids2018/publisher", 7, "processed"),
        ("cic_iot2023/per_class", 3000, "per_class"),
        ("nf_ton_iot/v2_csv", 10_000, "v2"),
        ("nf_unsw_nb15/v1", 24_347, "v1"),
        ("unsw_nb15/raw", 3000, "raw"),
        ("unsw_nb15/training_head", 5000, "partition"),
    ],
)
def test_real_layouts(load, shared, layout, rows, recognised):
    dataset = load(layout.split("/")[0], shared / "layouts" / layout)
    assert len(dataset) == rows
    assert {about.split()[0] for about in dataset.audit.files_used.values()} == {recognised}
    assert dataset.audit.dropped == ({"cut last line": 12} if recognised == "ddos2019" else {})
    assert not dataset.audit.files_passed_over
    assert not any("not known" in note for note in dataset.audit.notes)


def test_edge_iiotset_loads_without_its_times_and_addresses(load, shared):
    dataset = load("custom", shared / "layouts/edge_iiotset", label="Attack_type")
    assert counts(dataset) == {"MITM": 1229, "OS_Fingerprinting": 1001}
    leaks = ("frame.time", "timestamp", "_host", "proto_ipv4", "srcport", "dstport", "Attack_label")
    assert not [name for name in features(dataset) if name.endswith(leaks)]


def test_values_agree_with_pandas(load, shared):
    path = shared / "layouts/cic_ids2017/machine_learning_cve/all_days_sample.csv"
    table = pd.read_csv(path)
    table = table.drop(columns=[" Destination Port", " Fwd Header Length.1", " Label"])
    expected = table.replace([np.inf, -np.inf], np.nan).to_numpy(np.float32)
    np.testing.assert_array_equal(values(load("cic_ids2017", path)), expected)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("nsl_kdd", "data/unsw_nb15"),
        ("nf_ton_iot", "data/nf_bot_iot"),
        ("cic_iot2023", "layouts/bot_iot/full"),
        ("bot_iot", "layouts/unsw_nb15/raw"),
        ("cic_ids2017", "data/cse_cic_ids2018/ids2018_sample.csv"),
        ("cse_cic_ids2018", "data/cic_ddos2019/Syn-testing.parquet"),
        ("cic_ddos2019", "layouts/cic_ids2017/machine_learning_cve"),
    ],
)
def test_another_dataset_is_refused(load, shared, name, other):
    with pytest.raises(UserError, match=f"holds no rows of {name}"):
        load(name, shared / other)
