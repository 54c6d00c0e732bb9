from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from datasets.generated import flows, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.spec_file import load_spec
from idsbench.persistence.predictor import Predictor
from idsbench.persistence.saved_model import SavedModel

PYTHON_NAMES = {"flow_packets_s": "flow_pkts_s", "total_fwd_packets": "tot_fwd_pkts"}


def metered(seed, per_second=1e6):
    """Flows whose class follows from their duration, which is whole microseconds."""
    rng = np.random.default_rng(seed)
    duration = (10 ** rng.uniform(0, 6.9, 300)).round()
    labels = np.where(duration > 3000, "DoS Hulk", "Benign")
    table = flows("cic_ids2017", "parquet", list(labels), seed)
    table[["total_fwd_packets", "total_backward_packets"]] = rng.integers(1, 30, (300, 2))
    packets = table.total_fwd_packets + table.total_backward_packets
    table["flow_duration"], table["flow_packets_s"] = duration, packets / duration * 1e6
    times = table.filter(regex="duration|_iat_|^active|^idle").columns
    table[times] = table[times].round() / (1e6 / per_second)
    return table.rename(columns=PYTHON_NAMES)


def predictor(bench, path, per_second=1e6, dataset=("dataset=cic_ids2017",)):
    save(metered(0, per_second), path)
    run = bench.run(*dataset, f"dataset.path='{path}'", "model=cart", "balancing=none")
    return Predictor(SavedModel.load(bench.files(run) / "model"))


def read(predictor, path):
    flows, notes = predictor.read(path, path.parent / ".cache", "force")
    names = [feature.name for feature in predictor.model.features]
    return flows.matrix(names, np.arange(len(flows))), " ".join(notes)


@pytest.mark.parametrize(("own", "other"), [(1e6, 1), (1, 1e6), (1e6, 1e3)])
@pytest.mark.parametrize(
    "dataset", [("dataset=cic_ids2017",), ("dataset=custom", "dataset.label=label")]
)
def test_times_are_converted_exactly_to_trainings_unit(bench, tmp_path, dataset, own, other):
    model = predictor(bench, tmp_path / "train.csv", own, dataset)
    expected, notes = read(model, save(metered(1, own), tmp_path / "new" / "same.csv"))
    assert not notes
    save(metered(1, other), tmp_path / "new" / "other.csv")
    save(pd.concat([metered(1, other), metered(1, own)]), tmp_path / "new" / "joined.csv")
    # As saved by a release that noted no unit.
    features = tuple(replace(feature, unit=None) for feature in model.model.features)
    for each in (model, Predictor(replace(model.model, features=features))):
        found, notes = read(each, tmp_path / "new")
        np.testing.assert_array_equal(found, np.tile(expected, (4, 1)))
        assert notes.count("has the times of 300 flows") == 2 and "same.csv" not in notes


def test_the_command_gives_the_same_answers_and_names_the_unit(bench, tmp_path):
    predictor(bench, tmp_path / "train.csv")
    java = bench.ok("predict", "last", save(metered(1), tmp_path / "java.csv"))
    python = bench.ok("predict", "last", save(metered(1, 1), tmp_path / "python.csv"))
    assert python.out == java.out and "seconds" not in java.err
    assert all(words in python.err for words in ("flows in seconds", "packet lengths"))


def test_flows_of_no_duration_tell_no_unit_and_need_no_rates(bench, tmp_path):
    model = predictor(bench, tmp_path / "train.csv")
    instant = metered(1).assign(flow_duration=0, flow_pkts_s=np.inf, flow_bytes_s=np.nan)
    for rows in (1, 300):
        found, notes = read(model, save(instant.head(rows), tmp_path / "new.csv"))
        assert len(found) == rows and not notes
    with pytest.raises(UserError, match="flow_packets_s is empty"):
        read(model, save(metered(1, 1).assign(flow_pkts_s=np.nan), tmp_path / "new.csv"))


@pytest.mark.parametrize(
    ("units", "problem"),
    [
        ("{duration: flow_duration}", "units.rate"),
        ("{time: flow_duration}", "unknown key time"),
        ("{duration: dur, rate: flow_packets_s, packets: [total_fwd_packets]}", "'dur' is under"),
    ],
)
def test_a_users_units_are_checked(tmp_path, units, problem):
    (tmp_path / "mine.yaml").write_text(f"{{extends: cic_ids2017, units: {units}}}")
    with pytest.raises(UserError, match=problem):
        load_spec(str(tmp_path / "mine.yaml"))
