"""Which columns and classes two datasets share under eval=cross."""

import numpy as np
import pytest
from datasets.generated import classes, features, flows, save, values

from idsbench._runtime.errors import UserError
from idsbench.splits.cross import join

DURATION = "FLOW_DURATION_MILLISECONDS"


@pytest.fixture
def made(load, folder):
    def made(name, layout, labels=("Benign", "DDoS"), columns=None):
        table = flows(name, layout, list(labels))
        return load(name, save(table[columns or list(table)], folder / f"{name}-{layout}.csv"))

    return made


@pytest.mark.parametrize(
    ("first", "second", "width"),
    [("v2", "v2", 38), ("v2", "v3", 37), ("v1", "v2", 7), ("v3", "v1", 8)],
)
def test_v2s_duration_joins_only_itself(made, first, second, width):
    joined = join(made("nf_bot_iot", first), made("nf_ton_iot", second), "attack")
    differs = [first, second].count("v2") == 1
    assert (len(features(joined)), DURATION not in features(joined)) == (width, differs)
    assert any(DURATION in n and "no duration" in n for n in joined.audit.notes) == differs
    assert classes(joined) == ["Benign", "DDoS"] * 2


def test_a_copy_that_may_be_of_v2_keeps_its_duration_out(made):
    copy = made("nf_bot_iot", "v2", columns=["IN_BYTES", DURATION, "Attack"])
    assert features(join(copy, made("nf_ton_iot", "v1"), "attack")) == ["IN_BYTES"]


def test_the_corrected_meter_counts_flags_otherwise(made):
    corrected = made("cic_ids2017", "corrected", ["Benign"])
    for layout, is_shared in (("corrected", True), ("processed", False)):
        joined = join(corrected, made("cse_cic_ids2018", layout, ["Benign"]), "attack")
        assert ("syn_flag_count" in features(joined)) == is_shared


def test_zeeks_columns_are_matched_under_either_name(made):
    ton, iot = made("ton_iot", "train_test"), made("iot23", "conn", [("Benign", "-")])
    own = values(ton, ["src_bytes"]), values(iot, ["orig_bytes"])
    forth, back = join(ton, iot, "attack"), join(iot, ton, "attack")
    assert len(features(forth)) == len(features(back)) == 11
    np.testing.assert_array_equal(values(forth, ["src_bytes"]), np.vstack(own))
    np.testing.assert_array_equal(values(back, ["orig_bytes"]), np.vstack(own[::-1]))


def test_equal_names_from_other_meters_are_not_shared(made):
    with pytest.raises(UserError, match="no features: one is measured by"):
        join(made("nsl_kdd", "txt", ["normal"]), made("ton_iot", "train_test"), "binary")


def test_own_flows_with_another_benign_name_spelling_and_unit(load, folder):
    def table(unit, label):
        rows = flows("cic_ids2017", "parquet", [label, "Bot"])
        counts = {"total_fwd_packets": 3, "total_backward_packets": 1, "flow_packets_s": 2}
        return rows.assign(flow_duration=2 * unit, **counts)

    mine = save(table(1, "ok").rename(columns={"total_fwd_packets": "Tot Fwd Pkts"}), folder / "a")
    joined = join(
        load("custom", mine, label="label", benign="ok"),
        load("cic_ids2017", save(table(10**6, "BENIGN"), folder / "b")),
        "attack",
    )
    assert classes(joined) == ["ok", "Bot"] * 2
    assert "Tot Fwd Pkts" in features(joined) and "flow_iat_mean" not in features(joined)
    assert any("microseconds" in note for note in joined.audit.notes)
