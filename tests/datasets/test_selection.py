"""Which files are used, and which classes their labels give."""

import shutil

import pandas as pd
import pytest
from datasets.generated import classes, counts, features, flows, save

from idsbench import CONF_DIR
from idsbench._runtime.errors import UserError
from idsbench.datasets.editions.paths import is_available

LABELS_2017 = (
    "BENIGN,Bot,DDoS,DoS GoldenEye,DoS Hulk,DoS Slowhttptest,DoS slowloris,FTP-Patator,Heartbleed,"
    "Infiltration,PortScan,SSH-Patator,Web Attack - Brute Force,Web Attack - Sql Injection,"
    "Web Attack - XSS"
)
LABELS_2018 = (
    "Benign,Bot,Brute Force -Web,Brute Force -XSS,DDOS attack-HOIC,DDOS attack-LOIC-UDP,"
    "DDoS attacks-LOIC-HTTP,DoS attacks-GoldenEye,DoS attacks-Hulk,DoS attacks-SlowHTTPTest,"
    "DoS attacks-Slowloris,FTP-BruteForce,Infilteration,SQL Injection,SSH-Bruteforce"
)


def test_the_years_share_names_but_stay_apart_when_merged(load, folder):
    for name, layout, labels in (
        ("cic_ids2017", "machine_learning_cve", LABELS_2017),
        ("cse_cic_ids2018", "processed", LABELS_2018),
    ):
        save(flows(name, layout, labels.split(",")), folder / name / "day.csv")
    merged = load("cic_merged", data_dir=folder)
    assert len(counts(merged)) == 28
    assert {name for name, rows in counts(merged).items() if rows == 2} == {"Benign", "Bot"}
    assert "protocol" not in features(merged)
    old, new = (load(name, data_dir=folder) for name in ("cic_ids2017", "cse_cic_ids2018"))
    assert set(counts(old)) - set(counts(new)) == {"Heartbleed", "Port Scan"}
    assert set(counts(old, "category")) - set(counts(new, "category")) == {
        "Heartbleed",
        "Port Scan",
    }


def test_attempted_is_benign_and_unknown_labels_are_kept(load, folder):
    labels = ["DoS Hulk - Attempted", "DoS", "Normal", "-1", "1", "攻击", "探测"]
    dataset = load("cic_ids2017", save(flows("cic_ids2017", "corrected", labels), folder / "a.csv"))
    assert classes(dataset) == ["Benign", *labels[1:]]
    assert classes(dataset, "binary") == ["Benign"] + ["Attack"] * 6
    assert "攻击" in dataset.audit.notes[0]
    assert "attempted_category" not in [column.name for column in dataset.columns]


def test_an_empty_category_is_benign_only_if_the_flag_says_so(load, folder):
    table = flows("unsw_nb15", "raw", [("", 0), ("", 1), ("Backdoors", 1)])
    dataset = load("unsw_nb15", save(table, folder / "a.csv", header=False))
    assert classes(dataset) == ["Normal", "Attack", "Backdoor"]


def test_kdd_cup_99_is_refused(load, folder):
    save(flows("nsl_kdd", "arff", ["normal.", "smurf."]), folder / "kddcup.data", header=False)
    with pytest.raises(UserError, match="KDD Cup 99"):
        load("nsl_kdd", folder)


def test_swapped_names_land_on_the_right_sides(load, folder):
    training = flows("unsw_nb15", "partition", [("DoS", 1)] * 5).assign(dur=0.121478)
    testing = flows("unsw_nb15", "partition", [("Worms", 1)], 1).to_csv(index=False).splitlines()
    save(training, folder / "UNSW_NB15_testing-set.csv")
    short = ",".join(value.split(".")[0] for value in testing[1].split(","))
    (folder / "UNSW_NB15_training-set.csv").write_text(testing[0] + f"\n{short}" * 82_332)
    save(flows("unsw_nb15", "raw", [("", 0)]), folder / "UNSW-NB15_1.csv", header=False)
    dataset = load("unsw_nb15", folder)
    assert {part: len(rows) for part, rows in dataset.parts.items()} == {"train": 5, "test": 82_332}
    assert "raw edition" in dataset.audit.files_passed_over["UNSW-NB15_1.csv"]


def test_copies_of_the_same_flows_are_read_once(load, folder):
    first, second = (flows("cic_ids2017", "traffic_labelling", ["Bot"] * 4, n) for n in (0, 1))
    save(first, folder / "a/monday.csv")
    save(second, folder / "a/tuesday.csv")
    save(first[::-1], folder / "b/shuffled.csv.gz")
    narrow = ["flow_id", "src_ip", "src_port", "dst_ip", "protocol", "timestamp"]
    save(second.drop(columns=narrow), folder / "b/tuesday.csv")
    save(pd.concat([first, second]), folder / "merged.csv")
    (folder / "paper.pdf").write_bytes(bytes(range(256)))
    dataset = load("cic_ids2017", folder)
    assert list(dataset.audit.files_used) == ["a/monday.csv", "a/tuesday.csv"]
    assert (dataset.audit.rows_read, len(dataset.audit.files_passed_over)) == (8, 4)


def test_the_head_of_a_part_is_not_mixed_in(load, folder):
    table = flows("nsl_kdd", "txt", ["normal"] * 10)
    save(table, folder / "KDDTrain+.txt")
    save(table[:2], folder / "KDDTrain+_20Percent.txt")
    assert load("nsl_kdd", folder).audit.rows_read == 10


def test_a_column_of_only_some_files_is_left_out(load, folder):
    save(
        flows("cse_cic_ids2018", "processed", ["Benign"]).drop(columns="idle_min"), folder / "a.csv"
    )
    save(flows("cse_cic_ids2018", "processed", ["Bot"]).assign(Class="Attack"), folder / "b.csv")
    dataset = load("cse_cic_ids2018", folder)
    assert len(features(dataset)) == 76
    assert "idle_min" in dataset.audit.notes[0] and "Class" in dataset.audit.notes[1]


def test_the_fingerprint_follows_content_and_not_place(load, folder, tmp_path):
    table = flows("nsl_kdd", "txt", ["normal", "pod"])
    fingerprint = load("nsl_kdd", save(table, folder / "a.csv")).fingerprint
    assert load("nsl_kdd", shutil.copytree(folder, tmp_path / "moved")).fingerprint == fingerprint
    for change in (
        {"hot": 0.5},
        {"service": "ssh"},
        {"label": ["pod", "normal"]},
        {"difficulty": 1},
    ):
        changed = save(table.assign(**change), folder / "a.csv")
        assert load("nsl_kdd", changed).fingerprint != fingerprint


def test_missing_data_says_where_to_get_it(load, folder):
    with pytest.raises(UserError, match=r"MachineLearningCSV.zip .* dataset.download=true"):
        load("cic_ids2017", data_dir=folder)


def test_is_available(folder):
    save(flows("cic_ids2017", "parquet", ["Bot"]), folder / "cic_ids2017/a.csv")
    (folder / "bot_iot").mkdir()
    names = [path.stem for path in sorted((CONF_DIR / "dataset").glob("*.yaml"))]
    assert [name for name in names if is_available({"name": name}, folder)] == [
        "cic_ids2017",
        "demo",
    ]
    assert is_available({"name": "nsl_kdd", "download": True}, folder)
