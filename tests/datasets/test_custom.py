import zipfile

import numpy as np
import pandas as pd
import pytest
from datasets.generated import assert_same, classes, features, save, values

from idsbench._runtime.errors import UserError


def table(rows=60, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "size": random.exponential(100, rows).round(2),
            "proto": random.choice(["tcp", "udp"], rows),
            "kind": np.resize(["ok", "syn", "scan"], rows),
        }
    )


def test_levels_follow_the_settings(load, folder):
    save(table(3), folder / "a.csv")
    assert list(load("custom", folder, label="Kind").labels.names) == ["attack"]
    hierarchy = {"Fine": ["ok"], "DoS": ["syn"]}
    dataset = load("custom", folder, label="kind", benign="ok", hierarchy=hierarchy)
    assert classes(dataset, "binary") == ["ok", "Attack", "Attack"]
    assert classes(dataset, "category") == ["ok", "DoS", "scan"]


def test_labels_and_names_keep_their_text(load, folder):
    (folder / "a.csv").write_text("流量1,速度1,类别\n1,2,-1\n3,4,1\n5,6,攻击\n7,8,1.0\n", "utf-8")
    dataset = load("custom", folder, label="类别", benign=1)
    assert (classes(dataset), features(dataset)) == (["-1", "1", "攻击", "1"], ["流量1", "速度1"])


def test_types_are_right_for_the_whole_file(load, folder, small_chunks):
    rows = table(3000).assign(late_text=["0"] * 2999 + ["http"], late_number=[""] * 2999 + ["0.5"])
    dataset = load("custom", save(rows, folder / "a.csv"), label="kind")
    assert [column.categories for column in dataset.columns[:2]] == [None, ("0", "http")]
    assert values(dataset, ["late_number", "late_text"])[-1].tolist() == [0.5, 1]


def test_a_word_among_measurements_is_reported(load, folder):
    rows = table().astype(str)
    rows.loc[40, "size"] = "about 3"
    save(rows, folder / "a.csv")
    with pytest.raises(UserError, match=r"line 42: 'about 3' .* dataset.text"):
        load("custom", folder, label="kind")
    assert features(load("custom", folder, label="kind", ignore=["SIZE"])) == ["proto"]
    assert "about 3" in load("custom", folder, label="kind", text=["size"]).columns[1].categories


def test_identifiers_are_left_out_and_reported(load, folder):
    random = np.random.default_rng(0)
    identifiers = {
        "a": random.permutation(60),
        "b": [f"10.0.0.{n % 4}" for n in range(60)],
        "c": pd.date_range("2020", periods=60, freq="6h").floor("D"),
        "d": 1.6e9 + random.random(60) * 1000,
        "e": [f"C{n}x" for n in range(60)],
        "Dst Port": 80,
        "is_attack": 1,
    }
    rows = table().assign(same_src_port_rate=0.5, idle_time=3, **identifiers)
    rows.to_parquet(folder / "a.parquet")
    dataset = load("custom", folder / "a.parquet", label="kind")
    assert features(dataset) == ["idle_time", "proto", "same_src_port_rate", "size"]
    assert all(f"{name} (" in dataset.audit.notes[0] for name in identifiers)
    assert_same(load("custom", save(rows, folder / "a.csv"), label="kind"), dataset)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_is_decoded_strictly(load, folder, encoding):
    save(table(3).assign(kind="déni"), folder / "a.csv", encoding=encoding)
    with pytest.raises(UserError, match=r"dataset\.encoding"):
        load("custom", folder, label="kind")
    assert classes(load("custom", folder, label="kind", encoding=encoding)) == ["déni"] * 3


def test_a_test_file_inside_the_folder_is_not_trained_on(load, folder):
    save(table(30), folder / "a.csv")
    test = save(table(9, 1).assign(proto="icmp").rename(columns=str.upper), folder / "b.csv")
    dataset = load("custom", folder, label="kind", test_path=str(test))
    assert {part: len(rows) for part, rows in dataset.parts.items()} == {"train": 30, "test": 9}
    assert dataset.columns[0].categories == ("icmp", "tcp", "udp")


def test_the_cache_may_lie_in_the_folder(load, folder, tmp_path):
    save(table().rename(columns={"kind": "label"}), folder / "a.csv")
    for _ in range(2):
        audit = load("custom", tmp_path, label="label").audit
        assert (list(audit.files_used), audit.files_passed_over) == (["files/a.csv"], {})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, r"(?s)Set dataset.label.*size, proto, kind"),
        ({"label": "sort"}, r"(?s)label column sort.*size, proto, kind"),
        ({"label": "kind", "benign": "normal"}, "none of the labels: ok, scan, syn"),
        ({"label": "kind", "ignore": ["nothing"]}, "dataset.ignore names nothing"),
        ({"label": "kind", "encoding": "hex"}, "not a text encoding"),
        ({"label": "kind", "hierarchy": {"A": ["syn"], "B": ["syn"]}}, "dataset.hierarchy"),
        ({"label": "kind", "test_path": "nowhere"}, "no files at nowhere"),
    ],
)
def test_wrong_settings(load, folder, settings, message):
    with pytest.raises(UserError, match=message):
        load("custom", save(table(), folder / "a.csv"), **settings)


@pytest.mark.parametrize("separator", ",;")
def test_percentages_are_numbers(load, folder, separator):
    rows = table().assign(share=np.arange(-5, 55) / 40)
    clean = load("custom", save(rows, folder / "a.csv"), label="kind")
    typed = rows.share.map("{:.1%}".format)
    if separator == ";":
        typed = typed.str.replace(".", ",").str.replace("%", "\N{NO-BREAK SPACE}%")
    decimal = "," if separator == ";" else "."
    rows.assign(share=typed).to_csv(folder / "b.csv", sep=separator, decimal=decimal, index=False)
    dataset = load("custom", folder / "b.csv", label="kind")
    assert_same(dataset, clean)
    assert dataset.audit.notes == ["These columns are read as categories: proto."]


@pytest.mark.parametrize("form", ["({})", "{}-"])
def test_negatives_as_accounts_write_them(load, folder, form):
    rows = table().assign(change=np.arange(-30, 30) / 4)
    clean = load("custom", save(rows, folder / "a.csv"), label="kind")
    typed = [form.format(-value) if value < 0 else value for value in rows.change]
    path = save(rows.assign(change=typed), folder / "b.csv")
    assert_same(load("custom", path, label="kind"), clean)


def test_labels_that_differ_in_case_or_spacing_need_a_decision(load, folder):
    rows = table().replace({"kind": {"syn": "SYN flood"}})
    clean = load("custom", save(rows, folder / "a.csv"), label="kind", benign="ok")
    rows.loc[[1, 4, 0], "kind"] = "syn flood", "SYN  Flood.", "\uff2f\uff2b"
    settings = {"path": save(rows, folder / "b.csv"), "label": "kind", "benign": "ok"}
    with pytest.raises(UserError, match=r"'syn flood' and 'SYN flood'.*merge_spellings"):
        load("custom", **settings)
    merged, apart = (load("custom", merge_spellings=m, **settings) for m in (True, False))
    assert classes(merged) == classes(clean)
    assert len(set(classes(apart))) == 5 and merged.fingerprint != apart.fingerprint


def test_a_file_that_is_no_table_is_not_blamed_on_the_label(load, folder):
    with zipfile.ZipFile(folder / "a.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    table().to_csv(folder / "b.txt", encoding="utf-16")
    with pytest.raises(UserError, match=r"^No file can be read as a table") as caught:
        load("custom", folder, label="kind")
    assert "save it as CSV" in str(caught.value) and "=utf-16" in str(caught.value)


def test_own_data_is_whole(load, folder):
    save(table(), folder / "a.csv")
    assert load("custom", folder, label="kind").complete
