"""The NetFlow and IoT datasets' editions, and copies with only some of the columns."""

import pytest
from datasets.generated import classes, counts, features, flows, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.spec_file import load_spec

NETFLOW = ["nf_unsw_nb15", "nf_ton_iot", "nf_bot_iot", "nf_cse_cic_ids2018"]
NOT_ON_KAGGLE = ("sttl", "dttl", "ct_srv_src", "ct_state_ttl", "ct_dst_ltm", "ct_dst_src_ltm")
NOT_ON_KAGGLE += ("ct_src_ltm", "ct_srv_dst")


@pytest.mark.parametrize("name", NETFLOW)
@pytest.mark.parametrize(
    ("version", "columns", "width"), [("v1", 14, 8), ("v2", 45, 38), ("v3", 55, 46)]
)
def test_every_netflow_version(load, folder, name, version, columns, width):
    table = flows(name, version, [("Benign", 0), ("", 1)])
    dataset = load(name, save(table, folder / "a.csv"))
    assert (table.shape[1], len(features(dataset))) == (columns, width)
    assert (dataset.edition, dataset.lacking) == (version, ())
    assert classes(dataset, "binary") == ["Benign", "Attack"]


def test_versions_are_never_mixed(load, folder):
    for rows, version in enumerate(["v1", "v2", "v3"], 1):
        save(flows("nf_bot_iot", version, ["DoS"] * rows), folder / f"{version}.csv")
    dataset = load("nf_bot_iot", folder)
    assert (len(dataset), set(dataset.audit.files_passed_over)) == (2, {"v1.csv", "v3.csv"})


@pytest.mark.parametrize(
    ("attack", "spellings"),
    [
        ("DoS", {"nf_ton_iot": "dos", "nf_bot_iot": "DoS", "nf_unsw_nb15": "DoS"}),
        (
            "Web XSS",
            {"ton_iot": "xss", "cic_iot2023": "XSS", "nf_cse_cic_ids2018": "Brute_Force_-XSS"},
        ),
        ("Port Scan", {"iot23": "PartOfAHorizontalPortScan", "cic_iot2023": "RECON-PORTSCAN"}),
        ("DDoS TCP", {"bot_iot": "DDoS\x1fTCP", "cic_iot2023": "DDoS-TCP_Flood"}),
        ("Benign", {"ton_iot": "normal", "iot23": "benign\x1f-", "cic_iot2023": "BenignTraffic"}),
    ],
)
def test_one_attack_has_one_name(attack, spellings):
    for name, spelling in spellings.items():
        spec = load_spec(name)
        assert LabelMap(spec).leaf(spelling + "\x1f1" * bool(spec.flag)).attack == attack


@pytest.mark.parametrize(("layout", "columns", "width"), [("merged", 40, 39), ("parts", 47, 46)])
def test_ciciot_editions_with_a_label_column(load, folder, layout, columns, width):
    table = flows("cic_iot2023", layout, ["BENIGN", "MIRAI-GREIP_FLOOD"])
    dataset = load("cic_iot2023", save(table, folder / "XSS.csv"))
    assert (dataset.edition, table.shape[1], len(features(dataset))) == (layout, columns, width)
    assert classes(dataset, "category") == ["Benign", "Mirai"]


def test_a_class_in_the_name_of_the_file_or_its_folder(load, folder):
    names = ["BenignTraffic3.pcap.csv", "XSS.pcap (1).csv", "Recon-OSScan/1.csv", "Merged01.csv"]
    for seed, name in enumerate(names):
        table = flows("cic_iot2023", "merged", ["x"] * 2, seed).drop(columns="label")
        save(table, folder / name)
    dataset = load("cic_iot2023", folder)
    assert counts(dataset) == {"Benign": 2, "Web XSS": 2, "OS Fingerprint": 2}
    assert "no class" in dataset.audit.files_passed_over["Merged01.csv"]


def test_the_full_ton_iot_has_times_and_an_address_among_its_numbers(load, folder):
    table = flows("ton_iot", "timed", [("normal", 0), ("xss", 1)])
    table = table.assign(ts=[1554198358, 1554198359], src_bytes=["0.0.0.0", "7"])
    dataset = load("ton_iot", save(table, folder / "a.csv"))
    assert (dataset.edition, dataset.times()[1]) == ("timed", 1554198359 * 10**9)
    assert str(next(dataset.blocks(["src_bytes"])).ravel().tolist()) == "[nan, 7.0]"


def test_kaggles_unsw_nb15_has_the_split_but_is_not_complete(load, folder):
    for name, rows in (("training", 175_341), ("testing", 82_332)):
        table = flows("unsw_nb15", "partition", [("Normal", 0)]).drop(
            columns=["id", *NOT_ON_KAGGLE]
        )
        table.iloc[[0] * rows].to_parquet(folder / f"{name}.parquet", index=False)
    dataset = load("unsw_nb15", folder)
    assert (table.shape[1], set(dataset.parts)) == (36, {"train", "test"})
    assert (dataset.edition, dataset.lacking, dataset.complete) == (
        "partition",
        NOT_ON_KAGGLE,
        False,
    )
    assert any(", ".join(NOT_ON_KAGGLE) in note for note in dataset.audit.notes)


@pytest.mark.parametrize("kept", [1, 3, 30])
def test_a_copy_with_some_features_loads_alone_and_yields_to_the_whole(load, folder, kept):
    table = flows("nf_bot_iot", "v2", ["DoS", "Benign", "Theft"])
    whole = load("nf_bot_iot", save(table, folder / "whole.csv"))
    chosen = features(whole)[-kept:]
    copy = load("nf_bot_iot", save(table[[*chosen, "Attack"]], folder / "best.csv"))
    assert (features(copy), copy.edition) == (chosen, "v2")
    assert copy.lacking == tuple(features(whole)[:-kept])
    both = load("nf_bot_iot", folder)
    assert (both.fingerprint, list(both.audit.files_passed_over)) == (
        whole.fingerprint,
        ["best.csv"],
    )


def test_a_few_common_names_do_not_make_a_copy(load, folder):
    table = flows("unsw_nb15", "partition", ["Normal"])[["dur", "attack_cat"]].assign(a=1, b=2)
    with pytest.raises(UserError, match="holds no rows"):
        load("unsw_nb15", save(table, folder / "a.csv"))


def test_kdd_cup_spellings_of_the_columns(load, folder):
    table = flows("nsl_kdd", "arff", ["normal"])
    table.columns = ["l" * (12 <= i < 20) + name for i, name in enumerate(table)]
    assert len(features(load("nsl_kdd", save(table, folder / "a.csv")))) == 41
