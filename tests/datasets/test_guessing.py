"""Columns of a user's table that are no features, and features that only look so."""

import numpy as np
import pandas as pd
import pytest
from datasets.generated import features, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.custom.column_names import Look, look_of

ROWS = 1200
STEPS = np.arange(ROWS)


def random(seed=1):
    return np.random.default_rng(seed)


ATTACKS = random(2).choice(["normal", "dos", "scan"], ROWS, p=[0.6, 0.3, 0.1])
IS_ATTACK = ATTACKS != "normal"
CONNECTIONS = STEPS // 8
BY_CONNECTION = ATTACKS[CONNECTIONS]
SHUFFLE = random(3).permutation(ROWS)


@pytest.fixture
def read(load, folder, small_chunks):
    def read(columns, labels=ATTACKS, order=STEPS, **settings):
        table = pd.DataFrame({"x": random(0).random(ROWS), **columns, "verdict": labels})
        return load(
            "custom", save(table.iloc[order], folder / "a.csv"), label="verdict", **settings
        )

    return read


NAMES = {
    Look.ADDRESS: "ip.src ipv6.dst eth.src tcp.srcport udp.port Source Destination _ws.col.Source "
    "sourceIPv4Address destinationTransportPort postNATSourceIPv4Address sourceMacAddress "
    "ipNextHopIPv4Address IPV4_SRC_ADDR L4_DST_PORT IN_SRC_MAC SRC_AS sa da sp dp ismc Src_Pt "
    "SrcAddr Sport DstMac id.orig_h id.resp_p orig_l2_addr Port_src IP_SRC_4",
    Look.TIME: "frame.time frame.time_epoch frame.time_relative Time flowStartMilliseconds "
    "flowEndSysUpTime FIRST_SWITCHED FLOW_END_MILLISECONDS ts te Date_first_seen Date_flow_start "
    "StartTime LastTime stime bidirectional_first_seen_ms",
    Look.ROW: "No. frame.number Seq rowNumber",
    Look.CONNECTION: "uid tcp.stream flowId community_id SessionID",
    Look.ID: "ip.id observationDomainId SrcId",
    Look.LABEL: "attackType isMalicious detailed-label label_tactic",
    None: "frame.time_delta frame.len ip.proto ip.ttl tcp.flags flowDurationMilliseconds td "
    "octetDeltaCount ipClassOfService flowLabelIPv6 flowEndReason SrcBytes sTtl IdleTime "
    "orig_ip_bytes local_orig dst_host_count dscp_class Time_To_Live is_sm_ips_ports "
    "ports transport update valid",
}


@pytest.mark.parametrize("look", NAMES)
def test_the_names_of_common_tools(look):
    for name in NAMES[look].split():
        assert look_of(name) == look, name
        if look in (Look.ADDRESS, Look.TIME):
            assert look_of(name.upper()) == look_of(name.lower().replace(".", " ")) == look, name


LEAKS = {
    "renamed labels": pd.Series(ATTACKS).map({"normal": "a", "dos": "b", "scan": "c"}),
    "coded labels": np.unique(ATTACKS, return_inverse=True)[1],
    "finer labels": np.where(IS_ATTACK, ATTACKS + random().choice(["_a", "_b"], ROWS), ""),
    "coarser labels": IS_ATTACK,
    "row numbers with gaps": np.sort(random().choice(10**6, ROWS, replace=False)),
    "shuffled row numbers with gaps": random().choice(10 * ROWS, ROWS, replace=False),
    "row numbers that start again": STEPS % 400,
    "shuffled times": random().integers(1.6e12, 1.61e12, ROWS),
    "addresses among zeros": np.where(STEPS % 5, "0", [f"192.0.2.{n % 7}" for n in STEPS]),
}
HONEST = {
    "protocols that decide the class": ("v", np.where(IS_ATTACK, "udp", "tcp")),
    "a state that decides the class": ("v", np.where(IS_ATTACK, "S0", "SF")),
    "a history that decides the class": ("v", np.where(IS_ATTACK, "S", "ShADadFf")),
    "a service that decides the class": ("service", np.where(IS_ATTACK, "irc", "mail")),
    "a flag that decides the class": ("syn_flag", IS_ATTACK.astype(int)),
    "two readings that decide the class": ("v", np.where(IS_ATTACK, 255, 64)),
    "a count that only attacks have": ("v", IS_ATTACK * random().integers(1, 6, ROWS)),
    "a count whose range is the class": ("v", random().integers(0, 60, ROWS) + 60 * IS_ATTACK),
    "an ordinary count": ("v", random().integers(0, 200, ROWS)),
    "counts too sparse to repeat": ("v", random().choice(10**7, ROWS, replace=False)),
    "a rate as large as a time": ("v", random().integers(1e9, 1.8e9, ROWS)),
    "a named rate": ("bytes_per_sec", random().integers(1e9, 1.1e9, ROWS)),
    "a protocol's number": ("protocolIdentifier", random().choice([1, 6, 17], ROWS)),
    "one of several flags": ("proto_ipv6", random().integers(0, 2, ROWS)),
}


@pytest.mark.parametrize("case", LEAKS)
def test_values_give_a_leak_away(read, case):
    dataset = read({"v": LEAKS[case]})
    assert (features(dataset), dataset.group_by) == (["x"], None)


@pytest.mark.parametrize("case", HONEST)
def test_honest_features_stay(read, case):
    name, column = HONEST[case]
    dataset = read({name: column})
    assert (features(dataset), dataset.group_by) == ([name, "x"], None)


def test_a_guess_can_be_overruled(read):
    columns = {"time": random().random(ROWS), "sessionId": CONNECTIONS}
    assert "dataset.features" in read(columns).audit.notes[0]
    dataset = read(columns, features=["Time", "session_id"])
    assert features(dataset) == ["sessionId", "time", "x"]
    assert (dataset.group_by, dataset.audit.notes) == (None, [])
    with pytest.raises(UserError, match=r"dataset\.features names tmie"):
        read(columns, features=["tmie"])
    with pytest.raises(UserError, match="both name time"):
        read(columns, features=["time"], ignore=["time"])


def test_test_rows_decide_no_guess(read, load, folder):
    read({"v": LEAKS["renamed labels"]})
    test = save(pd.read_csv(folder / "a.csv").assign(v="a"), folder / "b.csv")
    assert features(load("custom", folder, label="verdict", test_path=str(test))) == ["x"]


SCATTERED = random().choice(10**9, ROWS, replace=False)[CONNECTIONS]


@pytest.mark.parametrize(
    ("name", "ids", "labels", "order"),
    [
        ("connection_id", CONNECTIONS, ATTACKS, SHUFFLE),
        ("v", CONNECTIONS, ATTACKS, STEPS),
        ("v", CONNECTIONS, BY_CONNECTION, SHUFFLE),
        ("v", SCATTERED, BY_CONNECTION, SHUFFLE),
        ("v", [f"C{n:x}" for n in SCATTERED], BY_CONNECTION, SHUFFLE),
        ("v", [f"C{n:x}" for n in SCATTERED], ATTACKS, STEPS),
    ],
)
def test_connections_are_found(read, name, ids, labels, order):
    dataset = read({name: ids, "bytes": SCATTERED % 10**5}, labels, order)
    assert (dataset.group_by, features(dataset)) == (name, ["bytes", "x"])


def test_more_connections_than_are_sampled(load, folder):
    ids = random().permutation(np.arange(30_000) // 5)
    labels = random(4).choice(["ok", "dos"], 6000)[ids]
    table = pd.DataFrame({"v": ids, "row": 0, "w": random().permutation(90_000)[:30_000]})
    dataset = load("custom", save(table.assign(x=0.5, y=labels), folder / "a.csv"), label="y")
    assert (dataset.group_by, features(dataset)) == ("v", ["x"])


def test_ports_addresses_times_and_unique_ids_are_no_connections(read):
    columns = {
        "src_port": 1024 + CONNECTIONS,
        "a": [f"192.0.2.{n}" for n in CONNECTIONS],
        "b": 1_600_000_000 + CONNECTIONS,
        "uid": [f"C{n}" for n in STEPS],
    }
    dataset = read(columns, BY_CONNECTION)
    assert (dataset.group_by, features(dataset)) == (None, ["x"])


def test_repeated_rows_make_no_connection_of_a_count(read):
    dataset = read({"v": SCATTERED}, BY_CONNECTION, CONNECTIONS * 8)
    assert (dataset.group_by, features(dataset)) == (None, ["v", "x"])


@pytest.mark.parametrize(
    ("path", "label", "count"),
    [
        ("data/unsw_nb15/UNSW_NB15_testing-set.csv", "label", 42),
        ("layouts/nf_unsw_nb15", "Attack", 8),
        ("data/bot_iot", "category", 10),
        ("data/cic_ddos2019/UDPLag-testing.parquet", "Label", 77),
    ],
)
def test_public_tables_keep_their_features(load, shared, path, label, count):
    dataset = load("custom", shared / path, label=label)
    assert (len(features(dataset)), dataset.group_by) == (count, None)
